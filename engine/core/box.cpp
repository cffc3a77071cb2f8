#include "engine/core/box.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <fmt/format.h>
#include <opencv2/core/types.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace goshawk {
namespace {

constexpr float largestSideInPictures = 4;

double intersectionArea(const Box& a, const Box& b)
{
    const double w = std::min(double{a.x} + a.w, double{b.x} + b.w) - std::max(a.x, b.x);
    const double h = std::min(double{a.y} + a.h, double{b.y} + b.h) - std::max(a.y, b.y);
    return w > 0 && h > 0 ? w * h : 0;
}

} // namespace

bool Box::isValid() const
{
    return std::isfinite(x + y + w + h + angleDeg) && w > 0 && h > 0;
}

bool Box::isWithinLimits() const
{
    return isValid() && std::max({std::abs(x), std::abs(y), w, h, std::abs(angleDeg)}) <= largestCoordinatePx;
}

std::array<Point, 4> Box::corners() const
{
    const float angleRad = angleDeg * std::numbers::pi_v<float> / 180;
    const auto corner = [middle = centre(), cos = std::cos(angleRad), sin = std::sin(angleRad)](float dx, float dy) {
        return Point{middle.x + dx * cos - dy * sin, middle.y + dx * sin + dy * cos};
    };
    return {corner(-w / 2, -h / 2), corner(w / 2, -h / 2), corner(w / 2, h / 2), corner(-w / 2, h / 2)};
}

Box Box::hull() const
{
    return angleDeg == 0 ? *this : hullOf(corners());
}

std::optional<Box> rectangleOf(std::span<const Point> corners, float nearDeg)
{
    if (corners.size() != 4)
        return std::nullopt;
    const auto at = [&](size_t corner) { return cv::Point2d(corners[corner].x, corners[corner].y); };
    const cv::Point2d along = (at(1) - at(0) + at(2) - at(3)) / 2;
    const cv::Point2d across = (at(3) - at(0) + at(2) - at(1)) / 2;
    const double diagonal = cv::norm(along + across);
    const double faultPx = cv::norm(at(0) + at(2) - at(1) - at(3)) + std::abs(diagonal - cv::norm(along - across));
    if (const bool isRectangle = faultPx <= 0.03 * diagonal && along.cross(across) != 0; !isRectangle)
        return std::nullopt;
    const double angleDeg = std::atan2(along.y, along.x) * 180 / std::numbers::pi;
    const long quarterTurns = std::lround((nearDeg - angleDeg) / 90);
    const auto w = static_cast<float>(cv::norm(quarterTurns % 2 == 0 ? along : across));
    const auto h = static_cast<float>(cv::norm(quarterTurns % 2 == 0 ? across : along));
    const cv::Point2f centre = (at(0) + at(1) + at(2) + at(3)) / 4;
    return Box::about({centre.x, centre.y}, w, h,
                      static_cast<float>(angleDeg + 90.0 * static_cast<double>(quarterTurns)));
}

Box hullOf(std::span<const Point> points)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

double overlap(const Box& a, const Box& b)
{
    const Box first = a.hull();
    const Box second = b.hull();
    const double shared = intersectionArea(first, second);
    return shared > 0 ? shared / (double{first.w} * first.h + double{second.w} * second.h - shared) : 0;
}

double centreDistancePx(const Box& a, const Box& b)
{
    return std::hypot(double{a.centre().x} - b.centre().x, double{a.centre().y} - b.centre().y);
}

void requireTrackable(const Box& box, int pictureWidth, int pictureHeight)
{
    const auto refuse = [&](const std::string& cause) {
        throw Error(fmt::format("the box {},{},{},{} {}", box.x, box.y, box.w, box.h, cause));
    };
    const Box picture{0, 0, static_cast<float>(pictureWidth), static_cast<float>(pictureHeight)};
    if (!std::isfinite(box.x + box.y + box.w + box.h + box.angleDeg))
        refuse("is not made of finite numbers");
    if (std::min(box.w, box.h) < smallestSidePx)
        refuse("is empty");
    if (intersectionArea(box.hull(), picture) == 0)
        refuse(fmt::format("lies wholly outside the {}x{} picture", pictureWidth, pictureHeight));
    if (std::max(box.w, box.h) > largestSideInPictures * std::max(picture.w, picture.h))
        refuse(fmt::format("is over {} times the size of the picture", largestSideInPictures));
}

} // namespace goshawk
