#pragma once

// Where each window of a pass lies in the frame.

#include "engine/tracking/context.h"

namespace goshawk {

/// A hypothesis's change to the pose, at any place on or between the grid's points. Scale runs fastest.
struct Hypothesis {
    float scale;
    float turnRad;

    GOSHAWK_SHARED static Hypothesis at(const TrackerShape& shape, float scaleIndex, float angleIndex)
    {
        return {std::pow(shape.scaleStep, scaleIndex - real(shape.scales / 2)),
                (angleIndex - real(shape.angles / 2)) * shape.angleStepDeg * pi / 180};
    }
    GOSHAWK_SHARED static Hypothesis at(const TrackerShape& shape, int index)
    {
        return at(shape, real(index % shape.scales), real(index / shape.scales));
    }
};

/// `pose` moved along a probe axis by a logarithm or by radians.
GOSHAWK_SHARED Pose movedAlong(Pose pose, int axis, float amount)
{
    if (axis == ScaleAxis)
        pose.size = pose.size * std::exp(amount);
    else if (axis == AspectAxis)
        pose.size = pose.size * Vec2{std::exp(amount / 2), std::exp(-amount / 2)};
    else
        pose.angleRad += amount;
    return pose;
}

GOSHAWK_SHARED int axisOfProbe(const Context& context, int probe)
{
    return probe >= context.probeRanges[AngleAxis].first    ? AngleAxis
           : probe >= context.probeRanges[AspectAxis].first ? AspectAxis
                                                            : ScaleAxis;
}

GOSHAWK_SHARED bool usesAxis(const Context& context, const Lane& lane, int axis)
{
    // Between two keyframes, growing evenly from one shape to the other beats measuring it.
    return lane.learns && context.probeRanges[axis].count > 0 && (axis != AngleAxis || lane.state.rotated) &&
           (axis != AspectAxis || !lane.state.hasGoal);
}

GOSHAWK_SHARED bool usesWindow(const Context& context, const Pass& pass, const Lane& lane, int window)
{
    return pass.purpose != Purpose::Probes || usesAxis(context, lane, axisOfProbe(context, window));
}

/// The frame unwrapped into windows that overlap by half, numbered in rings outward from where the target was lost.
class TileGrid {
public:
    static constexpr int mostRounds = 8;
    /// Unless the target is so tiny that this would take more rounds.
    static constexpr int stepsToCover = 8;

    GOSHAWK_SHARED TileGrid(const RunState& state, Vec2 frameSizePx)
    {
        const Vec2 windowPx = state.window().size;
        m_stridePx = (state.rotated ? lesser(windowPx.x, windowPx.y) : windowPx.meanSide()) / 2;
        m_origin = {clamped(state.lostAt.x, 0.0F, frameSizePx.x), clamped(state.lostAt.y, 0.0F, frameSizePx.y)};
        const auto tilesIn = [&](float lengthPx) { return static_cast<int>(std::round(lengthPx / m_stridePx)); };
        m_left = tilesIn(m_origin.x);
        m_right = tilesIn(frameSizePx.x - m_origin.x);
        m_up = tilesIn(m_origin.y);
        m_down = tilesIn(frameSizePx.y - m_origin.y);
    }

    GOSHAWK_SHARED int count() const { return (m_left + m_right + 1) * (m_up + m_down + 1); }

    GOSHAWK_SHARED int roundsPerStep() const
    {
        return lesser(divideUp(count(), stepsToCover * sweepWindows), mostRounds);
    }

    /// How many of the first `stepsLost` steps search. After a while every other one does, if that covers the frame in
    /// time.
    GOSHAWK_SHARED int searchesIn(int stepsLost) const
    {
        const bool relaxes = stepsLost > stepsToCover && 2 * count() <= stepsToCover * sweepWindows;
        return relaxes ? (stepsLost + stepsToCover) / 2 : stepsLost;
    }

    GOSHAWK_SHARED Vec2 centreOf(int tile) const
    {
        int ring = 0;
        while (countWithin(ring) <= tile)
            ++ring;
        int skip = tile - (ring > 0 ? countWithin(ring - 1) : 0);
        for (int row = -lesser(ring, m_up); row <= lesser(ring, m_down); ++row) {
            const int step = row == ring || row == -ring ? 1 : 2 * ring;
            for (int column = -ring; column <= ring; column += step)
                if (column >= -m_left && column <= m_right && skip-- == 0)
                    return m_origin + Vec2{real(column), real(row)} * m_stridePx;
        }
        return m_origin;
    }

private:
    GOSHAWK_SHARED int countWithin(int ring) const
    {
        return (lesser(ring, m_left) + lesser(ring, m_right) + 1) * (lesser(ring, m_up) + lesser(ring, m_down) + 1);
    }

    Vec2 m_origin{};
    float m_stridePx = 0;
    int m_left = 0;
    int m_right = 0;
    int m_up = 0;
    int m_down = 0;
};

GOSHAWK_SHARED int roundsNeeded(const Lane& lane)
{
    const RunState& state = lane.state;
    if (state.stepsLost == 0 || state.isGoneForGood())
        return 0;
    const TileGrid tiles(state, lane.task.frame.displayedSizePx);
    return tiles.searchesIn(state.stepsLost) > tiles.searchesIn(state.stepsLost - 1) ? tiles.roundsPerStep() : 0;
}

GOSHAWK_SHARED Pose windowOf(const Context& context, Purpose purpose, const Lane& lane, int index)
{
    const RunState& state = lane.state;
    Pose window = state.window();
    if (purpose == Purpose::Hypotheses) {
        const Hypothesis hypothesis = Hypothesis::at(context.shape, index);
        window.size = window.size * hypothesis.scale;
        window.angleRad += hypothesis.turnRad;
    } else if (purpose == Purpose::Tiles) {
        const TileGrid tiles(state, lane.task.frame.displayedSizePx);
        const int roundsBefore =
            (tiles.searchesIn(state.stepsLost - 1) * tiles.roundsPerStep() + lane.task.round) % tiles.count();
        window.centre = tiles.centreOf((roundsBefore * sweepWindows + index) % tiles.count());
    } else if (purpose == Purpose::AtCandidate) {
        window.centre = state.candidate;
    } else if (purpose == Purpose::Probes) {
        const int axis = axisOfProbe(context, index);
        const ProbeRange range = context.probeRanges[axis];
        window = movedAlong(state.pose, axis, real(index - range.first - range.count / 2) * range.step);
    }
    return window;
}

/// The point of the frame that lies `shiftCells` from the centre of a window.
GOSHAWK_SHARED Vec2 pointIn(const Pose& window, Grid grid, Vec2 shiftCells)
{
    return window.centre + (shiftCells * window.size * (1 / real(grid.side))).turned(window.angleRad);
}

} // namespace goshawk
