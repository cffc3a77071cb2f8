#pragma once

#include "engine/tracking/tracker.h"

#include <optional>

namespace goshawk {

struct Anchor {
    int frame = 0;
    Box box;
    bool operator==(const Anchor&) const = default;
};

/// All that decides a run's estimates.
struct RunSpec {
    Anchor from;
    /// 1 or -1.
    int direction = 1;
    /// A run without one ends once it has been lost for too long.
    std::optional<Anchor> goal;
    bool rotated = false;
    Settings settings = {};

    bool operator==(const RunSpec&) const = default;
    int frameAfter(int steps) const { return from.frame + direction * steps; }
};

using JobId = std::uint64_t;

enum class Priority {
    Inspect, ///< replay up to the last step, and report what that one saw instead of estimates
    Edit,    ///< the spans beside the latest edit; those of earlier edits drop to Sweep
    Sweep,
};

struct Job {
    JobId id = 0;
    RunSpec run;
    int steps = 0;
};

struct JobUpdate {
    enum class Status { Running, Finished, TimedOut };

    JobId id = 0;
    Status status = Status::Running;
    /// These follow those of the job's last update.
    std::vector<Estimate> estimates;
    std::shared_ptr<const Inspection> inspection;
};

} // namespace goshawk
