#include "engine/annotation/measurement.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace goshawk {
namespace {

constexpr size_t longestUnitBytes = 16;

bool isPartOfUnit(char letter)
{
    return static_cast<unsigned char>(letter) > 127 || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

double lengthOf(std::string_view text)
{
    std::string number(trimmed(text));
    // A decimal comma, unless it could stand between thousands.
    if (const size_t comma = number.find(',');
        comma != std::string::npos && (number.size() - comma != 4 || number.starts_with('0')))
        number[comma] = '.';
    const double length = parseNumber<double>(number).value_or(0);
    if (length >= 1e-9 && length <= 1e9)
        return length;
    throw Error(fmt::format("'{}' is not a length above zero, such as 1.5", trimmed(text)));
}

void requireShape(std::span<const Point> points)
{
    const auto side = [&](size_t index) {
        const Point from = points[index % points.size()];
        const Point to = points[(index + 1) % points.size()];
        return std::pair<double, double>{to.x - from.x, to.y - from.y};
    };
    if (points.size() != 2 && points.size() != 4)
        throw Error("a line has two points, and a rectangle four");
    int turns = 0;
    for (size_t index = 0; index < points.size(); ++index) {
        const auto [x, y] = side(index);
        const auto [nextX, nextY] = side(index + 1);
        if (std::hypot(x, y) < 1)
            throw Error("the points must be at least a pixel apart");
        const double turn = x * nextY - y * nextX;
        turns += turn > 1 ? 1 : turn < -1 ? -1 : 0;
    }
    if (points.size() == 4 && std::abs(turns) != 4)
        throw Error("the four corners must go in order round the rectangle, and no three may lie on a line");
}

} // namespace

std::string Calibration::sizeText() const
{
    return isPlane() ? fmt::format("{} x {} {}", length, depth, unit) : fmt::format("{} {}", length, unit);
}

std::string Calibration::text() const
{
    return points.empty() ? "" : textOf(points) + "=" + sizeText();
}

Calibration makeCalibration(std::vector<Point> points, std::string_view size)
{
    requireShape(points);
    Calibration made{.points = std::move(points)};
    size = trimmed(size);
    const auto unitBytes =
        static_cast<size_t>(std::find_if_not(size.rbegin(), size.rend(), isPartOfUnit) - size.rbegin());
    made.unit = size.substr(size.size() - unitBytes);
    std::string numbers = lowerCase(size.substr(0, size.size() - unitBytes));
    if (const size_t times = numbers.find("×"); times != std::string::npos)
        numbers.replace(times, std::string_view("×").size(), "x");
    const std::vector<std::string_view> lengths = split(numbers, 'x');
    if (unitBytes == 0 || numbers.empty() || unitBytes > longestUnitBytes ||
        lengths.size() != (made.isPlane() ? 2U : 1U))
        throw Error(
            fmt::format("'{}' is not a size with its unit, such as {}", size, made.isPlane() ? "2 x 1 m" : "1.5 m"));
    made.length = lengthOf(lengths.front());
    made.depth = lengthOf(lengths.back());
    return made;
}

Calibration parseCalibration(std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, '=');
    if (parts.size() != 2)
        throw Error(fmt::format("'{}' is not points, then = and their size", text));
    return makeCalibration(parsePoints(parts.front()), parts.back());
}

std::vector<Point> parsePoints(std::string_view text)
{
    const std::vector<std::string_view> cells = split(text, ',');
    const auto coordinate = [&](size_t index) {
        const float value = index < cells.size() ? parseNumber<float>(cells[index]).value_or(NAN) : NAN;
        if (!(std::abs(value) <= largestCoordinatePx))
            throw Error(fmt::format("'{}' is not a list of X,Y in pixels", text));
        return value;
    };
    std::vector<Point> points;
    for (size_t index = 0; index < std::max<size_t>(cells.size(), 1); index += 2)
        points.push_back({coordinate(index), coordinate(index + 1)});
    return points;
}

std::string textOf(std::span<const Point> points)
{
    std::string text;
    for (const Point point : points)
        text += fmt::format("{}{},{}", text.empty() ? "" : ",", point.x, point.y);
    return text;
}

double Measurement::secondsAt(int frame, std::span<const double> recorded) const
{
    if (framesPerSecond > 0)
        return frame / framesPerSecond;
    return frame < std::ssize(recorded) ? recorded[static_cast<size_t>(frame)] : NAN;
}

void requireValid(const Measurement& measurement)
{
    const auto isWithin = [](double value, double least, double most) { return value >= least && value <= most; };
    if (measurement.framesPerSecond != 0 &&
        !isWithin(measurement.framesPerSecond, Measurement::leastFramesPerSecond, Measurement::mostFramesPerSecond))
        throw Error(fmt::format("the frame rate must be from {} to {}", Measurement::leastFramesPerSecond,
                                Measurement::mostFramesPerSecond));
    if (!isWithin(measurement.smoothingSeconds, 0, Measurement::longestSmoothingSeconds))
        throw Error(fmt::format("the smoothing must be from 0 to {} s", Measurement::longestSmoothingSeconds));
}

} // namespace goshawk
