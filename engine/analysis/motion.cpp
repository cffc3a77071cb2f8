#include "engine/analysis/motion.h"

#include "engine/analysis/world_map.h"
#include "engine/core/error.h"

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include <numbers>

namespace goshawk {
namespace {

enum Channel { X, Y, Width, Height, Angle, channels };
using Values = cv::Matx<double, 1, channels>;

struct Reading {
    int frame = 0;
    double seconds = 0;
    Values values;
};

Values measure(const Box& box, const WorldMap& map, bool isAtBottom)
{
    const std::array<Point, 4> corners = box.corners();
    const auto middleOfSide = [&](size_t side) {
        const Point next = corners[(side + 1) % 4];
        return map.toWorld({(corners[side].x + next.x) / 2, (corners[side].y + next.y) / 2});
    };
    const Box hull = box.hull();
    const cv::Point2d place = map.toWorld(isAtBottom ? Point{box.centre().x, hull.y + hull.h} : box.centre());
    // A side may lie beyond a plane's horizon while the place does not.
    const auto finite = [](double value) { return std::isfinite(value) ? value : 0; };
    const cv::Point2d across = middleOfSide(1) - middleOfSide(3);
    return {place.x, place.y, finite(cv::norm(across)), finite(cv::norm(middleOfSide(2) - middleOfSide(0))),
            finite(std::atan2(across.y, across.x) * 180 / std::numbers::pi)};
}

/// The sums for a least-squares parabola through some consecutive readings. They are kept about a reading near by,
/// so that they lose no digits, and slide along, so that a long window costs no more than a short one.
class ParabolaFit {
public:
    explicit ParabolaFit(std::span<const Reading> readings) : m_readings(readings) {}

    /// Neither end may go back.
    void cover(size_t first, size_t end)
    {
        if (first > m_anchor || m_end == 0) {
            m_anchor = end - 1;
            m_unitSeconds = m_readings[end - 1].seconds - m_readings[first].seconds;
            m_normal = {};
            m_moments = {};
            m_first = m_end = first;
        }
        for (; m_end < end; ++m_end)
            add(m_readings[m_end], 1);
        for (; m_first < first; ++m_first)
            add(m_readings[m_first], -1);
    }

    /// The values, and their first and second derivatives, a row each.
    cv::Matx<double, 3, channels> at(double seconds) const
    {
        const double t = (seconds - m_readings[m_anchor].seconds) / m_unitSeconds;
        const double perSecond = 1 / m_unitSeconds;
        const cv::Matx33d derivatives(1, t, t * t, 0, perSecond, 2 * t * perSecond, 0, 0, 2 * perSecond * perSecond);
        return derivatives * m_normal.inv() * m_moments + cv::Matx31d(1, 0, 0) * m_readings[m_anchor].values;
    }

private:
    void add(const Reading& reading, double sign)
    {
        const double t = (reading.seconds - m_readings[m_anchor].seconds) / m_unitSeconds;
        const cv::Matx31d powers(1, t, t * t);
        m_normal += powers * sign * powers.t();
        m_moments += powers * sign * (reading.values - m_readings[m_anchor].values);
    }

    std::span<const Reading> m_readings;
    size_t m_first = 0;
    size_t m_end = 0;
    size_t m_anchor = 0;
    double m_unitSeconds = 1;
    cv::Matx33d m_normal;
    cv::Matx<double, 3, channels> m_moments;
};

/// For one or two readings.
cv::Matx<double, 3, channels> lineThrough(std::span<const Reading> stretch, const Reading& reading)
{
    const Values slope = (stretch.back().values - stretch.front().values) *
                         (stretch.size() > 1 ? 1 / (stretch.back().seconds - stretch.front().seconds) : NAN);
    cv::Matx<double, 3, channels> rows = cv::Matx<double, 3, channels>::all(NAN);
    for (int channel = 0; channel < channels; ++channel) {
        rows(0, channel) = reading.values(channel);
        rows(1, channel) = slope(channel);
    }
    return rows;
}

/// `stretch` has no gap in it.
void appendMotion(std::span<const Reading> stretch, double smoothingSeconds, std::vector<Motion>& motions)
{
    const double reachSeconds = smoothingSeconds / 2 * (1 + 1e-9); // so that rounding does not decide on a frame
    ParabolaFit fit(stretch);
    size_t first = 0;
    size_t end = 0;
    for (size_t index = 0; index < stretch.size(); ++index) {
        const Reading& reading = stretch[index];
        const double middle = std::min(std::max(reading.seconds, stretch.front().seconds + smoothingSeconds / 2),
                                       stretch.back().seconds - smoothingSeconds / 2);
        while (first + 1 < index && first + 3 < stretch.size() && stretch[first].seconds < middle - reachSeconds)
            ++first;
        while (end < stretch.size() &&
               (end < std::max(index + 2, first + 3) || stretch[end].seconds <= middle + reachSeconds))
            ++end;
        if (stretch.size() >= 3)
            fit.cover(first, end);
        const auto found = stretch.size() >= 3 ? fit.at(reading.seconds) : lineThrough(stretch, reading);
        const double before = motions.empty() ? 0 : motions.back().distance;
        const double step = index == 0 ? 0 : std::hypot(found(0, X) - motions.back().x, found(0, Y) - motions.back().y);
        motions.push_back({reading.frame, found(0, X), found(0, Y), found(1, X), found(1, Y),
                           std::hypot(found(1, X), found(1, Y)), found(2, X), found(2, Y),
                           std::hypot(found(2, X), found(2, Y)), before + step, found(0, Width), found(0, Height),
                           found(0, Angle)});
    }
}

} // namespace

std::string MotionQuantity::unitText(std::string_view lengthUnit) const
{
    constexpr std::array endings{"", "/s", "/s²"};
    return dimension == Dimension::Angle ? "°"
                                         : fmt::format("{}{}", lengthUnit, endings[static_cast<size_t>(dimension)]);
}

std::string MotionQuantity::columnName(std::string_view lengthUnit) const
{
    constexpr std::array endings{"", "_per_s", "_per_s2", ""};
    std::string column = fmt::format("{}_{}{}", name, dimension == Dimension::Angle ? "deg" : lengthUnit,
                                     endings[static_cast<size_t>(dimension)]);
    std::ranges::replace(column, ' ', '_');
    return column;
}

std::span<const MotionQuantity> motionQuantities()
{
    using enum MotionQuantity::Dimension;
    static constexpr std::array<MotionQuantity, 12> table{{
        {"position x", Length, &Motion::x},
        {"position y", Length, &Motion::y},
        {"velocity x", Speed, &Motion::velocityX},
        {"velocity y", Speed, &Motion::velocityY},
        {"speed", Speed, &Motion::speed},
        {"acceleration x", Acceleration, &Motion::accelerationX},
        {"acceleration y", Acceleration, &Motion::accelerationY},
        {"acceleration", Acceleration, &Motion::acceleration},
        {"distance", Length, &Motion::distance},
        {"width", Length, &Motion::width},
        {"height", Length, &Motion::height},
        {"angle", Angle, &Motion::angleDeg},
    }};
    return table;
}

FrameSamples samplesOf(const Track& track)
{
    FrameSamples samples;
    samples.reserve(static_cast<size_t>(track.keyCount()));
    track.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) { samples.emplace_back(frame, sample); });
    return samples;
}

std::vector<Motion> motionOf(const FrameSamples& samples, const Measurement& measurement,
                             std::span<const double> recordedSeconds)
{
    const WorldMap map(measurement);
    std::vector<Motion> motions;
    motions.reserve(samples.size());
    std::vector<Reading> stretch;
    for (const auto& [frame, sample] : samples) {
        if (!sample.isVisible())
            continue;
        Reading reading{frame, measurement.secondsAt(frame, recordedSeconds),
                        measure(sample.box, map, measurement.isAtBottom)};
        if (!std::isfinite(reading.seconds))
            throw Error(fmt::format("the time of frame {} is unknown; give the video or a frame rate", frame));
        if (std::isnan(reading.values(X)))
            continue;
        if (!stretch.empty() && (stretch.back().frame + 1 != frame || stretch.back().seconds >= reading.seconds))
            appendMotion(std::exchange(stretch, {}), measurement.smoothingSeconds, motions);
        if (!stretch.empty())
            reading.values(Angle) = stretch.back().values(Angle) +
                                    std::remainder(reading.values(Angle) - stretch.back().values(Angle), 360);
        stretch.push_back(reading);
    }
    appendMotion(stretch, measurement.smoothingSeconds, motions);
    return motions;
}

} // namespace goshawk
