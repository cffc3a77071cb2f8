#pragma once

#include "engine/formats/format.h"

#include <deque>

namespace goshawk {

/// Throws an Error if a file has more labels or attributes than the limit; `kind` says which they are.
void requireFewNames(size_t count, std::string_view kind);

/// Gathers boxes in any order into tracks. Every reader ends here, so gaps and states mean the same in all formats.
class TrackBuilder {
public:
    /// For a box that belongs to no track: it gets one of its own.
    static constexpr int untracked = -1;

    explicit TrackBuilder(const ReadOptions& options) : m_options(options) {}

    /// Between two boxes of a track, frames without one are interpolated, and not absent. The file speaks of every
    /// `frameStep`-th frame only, so a target that is gone by the next of those was last seen in this one.
    void interpolateGaps(int frameStep) { m_frameStep = frameStep; }

    /// An invalid box means that the target is absent. `state` is what the file says, if anything.
    void add(int track, int frame, const Box& box, std::optional<BoxState> state = {}, float confidence = 1,
             bool occluded = false);
    /// Both are for the box that was added last. A track keeps its first label.
    void setLabel(std::string_view label);
    void setAttribute(const std::string& name, std::string_view value);
    Vocabulary& vocabulary() { return m_vocabulary; }

    /// Throws an Error if a track has two boxes in one frame.
    Project finish(Notes& notes);

private:
    struct Row {
        int frame = 0;
        Sample sample;
        bool occluded = false;
    };

    struct Draft {
        std::string label;
        bool changesLabel = false;
        std::vector<Row> rows;
        std::map<std::string, std::vector<std::pair<int, std::string>>> attributes;
    };

    std::vector<Keyframe> keysOf(std::span<const Row> rows) const;
    void finishAttributes(Draft& draft, Track& track);

    ReadOptions m_options;
    Vocabulary m_vocabulary;
    std::map<int, Draft> m_drafts;
    std::deque<Draft> m_untracked;
    Draft* m_last = nullptr;
    int m_frameStep = 0; ///< 0 where a gap means absence
};

} // namespace goshawk
