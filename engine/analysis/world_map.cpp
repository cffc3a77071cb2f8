#include "engine/analysis/world_map.h"

#include <opencv2/imgproc.hpp>

namespace goshawk {

WorldMap::WorldMap(const Measurement& measurement)
{
    const Calibration& calibration = measurement.calibration;
    const std::vector<Point>& points = calibration.points;
    if (calibration.isPlane()) {
        std::vector<cv::Point2f> corners;
        corners.reserve(points.size());
        for (const Point point : points)
            corners.emplace_back(point.x, point.y);
        // This way round, since OpenCV's form has no room for a horizon through the corner of the picture.
        const cv::Matx33d toPicture =
            cv::getPerspectiveTransform(std::vector<cv::Point2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, corners);
        m_toWorld = cv::Matx33d::diag({calibration.length, calibration.depth, 1}) * toPicture.inv();
    } else {
        const double scale =
            points.empty() ? 1 : calibration.length / std::hypot(points[1].x - points[0].x, points[1].y - points[0].y);
        m_toWorld = cv::Matx33d::diag({scale, measurement.yPointsUp ? -scale : scale, 1});
    }
    const cv::Point2d origin = toWorld(measurement.origin.value_or(points.empty() ? Point{} : points.front()));
    if (std::isfinite(origin.x))
        m_toWorld = cv::Matx33d(1, 0, -origin.x, 0, 1, -origin.y, 0, 0, 1) * m_toWorld;
}

cv::Point2d WorldMap::toWorld(Point pixel) const
{
    const cv::Vec3d mapped = m_toWorld * cv::Vec3d(pixel.x, pixel.y, 1);
    return cv::Point2d(mapped[0], mapped[1]) * (mapped[2] > 0 ? 1 / mapped[2] : NAN);
}

Point WorldMap::toPicture(cv::Point2d world) const
{
    const cv::Vec3d mapped = m_toWorld.inv() * cv::Vec3d(world.x, world.y, 1);
    return {static_cast<float>(mapped[0] / mapped[2]), static_cast<float>(mapped[1] / mapped[2])};
}

} // namespace goshawk
