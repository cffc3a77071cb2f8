#pragma once

#include "engine/schedule/job.h"

#include <list>
#include <map>

namespace goshawk {

/// States along recent runs, within a memory budget, so that any step can be replayed from near by.
class Checkpoints {
public:
    struct Saved {
        int steps = 0;
        const Tracker::Checkpoint* state = nullptr;
    };

    explicit Checkpoints(size_t budgetBytes) : m_budgetBytes(budgetBytes) {}

    /// Whether a state after this many steps would fill a gap.
    bool wants(const RunSpec& run, int steps);
    void add(const RunSpec& run, int steps, Tracker::Checkpoint state);
    /// Keeps one more state, wherever it lies: the next step to be replayed is usually the one after.
    void setLatest(const RunSpec& run, int steps, Tracker::Checkpoint state);
    /// The last state at or before `steps`; null if there is none. Valid until the next call.
    Saved nearest(const RunSpec& run, int steps);
    size_t sizeBytes() const { return m_sizeBytes; }

private:
    struct Trail {
        RunSpec run;
        int spacingSteps = 0;
        std::map<int, Tracker::Checkpoint> states;
        int latestSteps = -1;
    };

    Trail* find(const RunSpec& run);
    void erase(Trail& trail, int steps);
    void shrinkToBudget();

    size_t m_budgetBytes;
    size_t m_sizeBytes = 0;
    std::list<Trail> m_trails; ///< the most recently used first
};

} // namespace goshawk
