#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

/// A track at one frame, in a measurement's unit and in seconds. What too few frames leave open is NaN.
struct Motion {
    int frame = 0;
    double x = 0;
    double y = 0;
    double velocityX = 0;
    double velocityY = 0;
    double speed = 0;
    double accelerationX = 0;
    double accelerationY = 0;
    double acceleration = 0;
    /// Along the path so far; a gap adds nothing.
    double distance = 0;
    double width = 0;
    double height = 0;
    /// From the x axis towards the y axis. It goes on counting past a full turn.
    double angleDeg = 0;
};

/// One row of the table that the CSV and the plots share.
struct MotionQuantity {
    enum class Dimension { Length, Speed, Acceleration, Angle };

    const char* name;
    Dimension dimension;
    double Motion::* value;

    /// Such as "m/s²".
    std::string unitText(std::string_view lengthUnit) const;
    /// Such as "acceleration_m_per_s2".
    std::string columnName(std::string_view lengthUnit) const;
};

std::span<const MotionQuantity> motionQuantities();

using FrameSamples = std::vector<std::pair<int, Sample>>;
/// A copy that another thread may read.
FrameSamples samplesOf(const Track& track);

/// For each frame in which the target is seen. Each value comes from the parabola that best fits the frames within
/// half the smoothing time each way, and at least three. The fit never reaches across a gap; beside one it slides
/// inward. Throws an Error if the time of such a frame is unknown.
std::vector<Motion> motionOf(const FrameSamples& samples, const Measurement& measurement,
                             std::span<const double> recordedSeconds);

} // namespace goshawk
