#pragma once

#include "engine/schedule/frame_cache.h"
#include "engine/schedule/run.h"
#include "engine/schedule/wish_list.h"

namespace goshawk {

/// Decides which frames the cache is asked for and which runs step next, so that a sweep decodes each frame once.
/// It goes by the runs alone, never by what has arrived.
class RoundPlanner {
public:
    RoundPlanner(FrameCache& cache, Appetite appetite);

    bool sweepsBack(const Job& job) const;
    /// `running` is in order and not empty, and `waiting` in reverse order. Sets `stepsThisRound` in those it returns.
    std::span<Run* const> plan(std::span<Run> running, std::span<const Run> waiting);

private:
    /// The part of a sweep that the runs so far have asked for, in places.
    struct Stretch {
        Priority priority = Priority::Inspect;
        int wishedTo = INT_MIN;
        int neededTo = INT_MIN;
    };

    bool fitsTheCache(const Job& job) const;
    void wishFor(const Run& run, const Run& leader, Stretch& stretch);
    void wishForKeyframes(const Run& run);
    int furthestAhead(const Run& run) const;
    /// Returns the furthest frame that it asked for.
    int wishForSteps(const Run& run);
    void chooseRuns(std::span<Run> running, int soon);

    FrameCache& m_cache;
    const Appetite m_appetite;
    /// Decoders only go forward, so a backward run takes the video in these blocks.
    std::vector<int> m_blockStarts;
    WishList m_wishes;
    std::vector<Run*> m_round;
};

} // namespace goshawk
