#pragma once

#include "engine/core/box.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goshawk {

/// Points in the picture whose real distances are known.
struct Calibration {
    /// None, the two ends of a line, or the four corners of a rectangle in order round it.
    std::vector<Point> points = {};
    /// From the first point to the second, and in a rectangle from the first to the last.
    double length = 1;
    double depth = 1;
    std::string unit = "px";

    bool isPlane() const { return points.size() == 4; }
    /// Such as "1.5 m" or "2 x 1 m".
    std::string sizeText() const;
    /// As parseCalibration() reads it; empty if there are no points.
    std::string text() const;
    bool operator==(const Calibration&) const = default;
};

/// Throws an Error that says what is wrong with the points, or with a `size` such as "1.5 m" or "2 x 1 m".
Calibration makeCalibration(std::vector<Point> points, std::string_view size);
/// "X1,Y1,X2,Y2=LENGTH UNIT", or four points and "=WIDTH x DEPTH UNIT".
Calibration parseCalibration(std::string_view text);
/// "X,Y" or several such pairs, with commas between.
std::vector<Point> parsePoints(std::string_view text);
std::string textOf(std::span<const Point> points);

/// How a project's pixels and frames become lengths and seconds.
struct Measurement {
    static constexpr double longestSmoothingSeconds = 3600;
    static constexpr double leastFramesPerSecond = 1e-6;
    static constexpr double mostFramesPerSecond = 1e8;

    Calibration calibration = {};
    /// In the picture; else it is the calibration's first point, or the picture's corner.
    std::optional<Point> origin = {};
    /// A rectangle's axes run along its sides instead.
    bool yPointsUp = false;
    /// For things that stand on the calibrated plane.
    bool isAtBottom = false;
    /// Replaces the video's own times, unless it is zero.
    double framesPerSecond = 0;
    double smoothingSeconds = 0.4;
    /// Whether the CSV has columns for the motion.
    bool isExported = false;

    /// NaN if neither `recorded` nor the frame rate tells.
    double secondsAt(int frame, std::span<const double> recorded) const;
    bool operator==(const Measurement&) const = default;
};

/// Throws an Error for a value out of range.
void requireValid(const Measurement& measurement);

} // namespace goshawk
