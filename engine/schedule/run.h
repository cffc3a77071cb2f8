#pragma once

#include "engine/schedule/job.h"

namespace goshawk {

/// A job, and how far it has come.
struct Run {
    Job job;
    Priority priority = Priority::Sweep;
    /// Steps whose estimates have gone out; after a device has failed, they are taken again in silence.
    int stepsReported = 0;
    /// A backward run too long for the cache. Those share a sweep of their own, from the end of the video.
    bool sweepsBack = false;
    int slot = -1;
    bool started = false;
    int steps = 0;
    /// The first frame of the lost stretch that it is in.
    std::optional<int> lostSince = {};
    int stepsThisRound = 0;
    JobUpdate::Status status = JobUpdate::Status::Running;

    int nextFrame() const { return job.run.frameAfter(steps + 1); }
    int lastFrame() const { return job.run.frameAfter(job.steps); }
    /// How far along its sweep a frame lies.
    int placeOf(int frame) const { return sweepsBack ? -frame : frame; }
    int firstPlace() const { return std::min(placeOf(nextFrame()), placeOf(lastFrame())); }
    int lastPlace() const { return std::max(placeOf(nextFrame()), placeOf(lastFrame())); }
    auto order() const { return std::tuple{priority, sweepsBack, firstPlace(), job.id}; }
};

} // namespace goshawk
