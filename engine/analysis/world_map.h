#pragma once

#include "engine/annotation/measurement.h"

#include <opencv2/core/types.hpp>

namespace goshawk {

/// From the picture's pixels to a measurement's own axes and unit.
class WorldMap {
public:
    explicit WorldMap(const Measurement& measurement);

    /// NaN beyond the horizon of a calibrated plane.
    cv::Point2d toWorld(Point pixel) const;
    Point toPicture(cv::Point2d world) const;

private:
    cv::Matx33d m_toWorld = cv::Matx33d::eye();
};

} // namespace goshawk
