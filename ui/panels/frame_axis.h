#pragma once

#include "engine/annotation/project.h"

#include <cmath>

namespace goshawk::ui {

/// Where frames lie along a plot: at their numbers, or at their real times.
struct FrameAxis {
    const VideoInfo& video;
    const Measurement& measurement;
    bool isInSeconds = false;

    double keyOf(double frame) const
    {
        if (!isInSeconds || video.frames() < 2)
            return frame;
        const int before = std::clamp(static_cast<int>(frame), 0, video.frames() - 2);
        return std::lerp(secondsAt(before), secondsAt(before + 1), frame - before);
    }

    double frameOf(double key) const
    {
        if (!isInSeconds || video.frames() < 2)
            return key;
        if (measurement.framesPerSecond > 0)
            return key * measurement.framesPerSecond;
        const int before = std::min(video.frameAt(key), video.frames() - 2);
        return before + (key - secondsAt(before)) / (secondsAt(before + 1) - secondsAt(before));
    }

private:
    double secondsAt(int frame) const { return measurement.secondsAt(frame, video.timesSeconds); }
};

} // namespace goshawk::ui
