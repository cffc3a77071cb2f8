#pragma once

#include <array>
#include <optional>
#include <span>

namespace goshawk {

struct Point {
    float x = 0;
    float y = 0;

    bool operator==(const Point&) const = default;
};

/// In pixels of the displayed picture, from its top-left corner, before turning clockwise about the centre.
struct Box {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;
    float angleDeg = 0;

    static Box about(Point centre, float w, float h, float angleDeg = 0)
    {
        return {centre.x - w / 2, centre.y - h / 2, w, h, angleDeg};
    }
    Point centre() const { return {x + w / 2, y + h / 2}; }
    bool operator==(const Box&) const = default;

    /// Finite, with both sides positive.
    bool isValid() const;
    /// Valid, and not so large that arithmetic on it would overflow.
    bool isWithinLimits() const;
    /// Clockwise from the top-left one, after turning.
    std::array<Point, 4> corners() const;
    /// The smallest upright box around this one.
    Box hull() const;
};

/// The turned box with these corners, in any order round it, as near to `nearDeg` as its symmetry allows. Nothing if
/// they are not those of a rectangle.
std::optional<Box> rectangleOf(std::span<const Point> corners, float nearDeg);

Box hullOf(std::span<const Point> points);

/// Intersection over union of the two hulls.
double overlap(const Box& a, const Box& b);
double centreDistancePx(const Box& a, const Box& b);

/// Throws an Error that says why `box` cannot be tracked in a picture of this size.
void requireTrackable(const Box& box, int pictureWidth, int pictureHeight);

} // namespace goshawk
