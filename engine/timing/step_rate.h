#pragma once

// Timing the tracker on frames that are already on its device.

#include "engine/tracking/tracker.h"
#include "engine/video/video.h"

#include <deque>

namespace goshawk {

/// The first `count`, or all if there are fewer.
std::deque<Frame> loadFrames(Device& device, const Video& video, int count);

template <class Action>
double secondsFor(const Action& action)
{
    const std::int64_t startNs = nowNs();
    action();
    return static_cast<double>(nowNs() - startNs) / 1e9;
}

double median(std::vector<double> values);

/// Copies of a box that lie up to 2 px apart.
Box nthCopy(const Box& box, int index);

struct StepTrial {
    int targets = 1;
    int stepsPerCall = 16;
    int passes = 5;
};

/// Seconds a step for copies of `box` that go through all of `frames`: the median of the passes, after one that
/// warms up.
double secondsPerStep(Tracker& tracker, const std::deque<Frame>& frames, const Box& box, StepTrial trial);

} // namespace goshawk
