#pragma once

#include "engine/tracking/stages/label.h"

namespace goshawk {

/// Where the parabola through three evenly spaced values is highest, in steps from the middle one.
GOSHAWK_SHARED float parabolaVertex(float before, float middle, float after)
{
    const float bend = 2 * middle - before - after;
    return bend > 0 ? clamped((after - before) / (2 * bend), -0.5F, 0.5F) : 0.0F;
}

/// The step to the top of a quadratic with this slope and these second derivatives; none if it has no top near by.
GOSHAWK_SHARED Vec2 stepToTop(Vec2 slope, float xx, float xy, float yy)
{
    const float determinant = xx * yy - xy * xy;
    if (const bool hasTop = determinant > 1e-12F && xx < 0; !hasTop)
        return {0, 0};
    const Vec2 step{(xy * slope.y - yy * slope.x) / determinant, (xy * slope.x - xx * slope.y) / determinant};
    return std::fabs(step.x) <= 1 && std::fabs(step.y) <= 1 ? step : Vec2{0, 0};
}

/// Fits a quadratic to the cyclic 3×3 neighbourhood of a cell by least squares.
GOSHAWK_SHARED Vec2 subCellOffset(const float* plane, int side, int row, int column)
{
    const auto wrapped = [=](int index) { return index < 0 ? side - 1 : index == side ? 0 : index; };
    Vec2 slope{0, 0};
    float xx = 0;
    float xy = 0;
    float yy = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            const float value = plane[wrapped(row + down) * side + wrapped(column + across)];
            slope = slope + Vec2{real(across), real(down)} * (value / 6);
            xx += real(3 * across * across - 2) * value / 3;
            yy += real(3 * down * down - 2) * value / 3;
            xy += real(across * down) * value / 4;
        }
    }
    return stepToTop(slope, xx, xy, yy);
}

/// The factors that recentre a spectrum on a shift: one for each row, then one for each column.
template <class Team>
GOSHAWK_SHARED void findShiftFactors(Team& team, Grid grid, Vec2 shiftCells, Complex* factors)
{
    const int side = grid.side;
    team.forEach(side + grid.spectrumColumns(), [=](int index) {
        const bool ofRow = index < side;
        store(factors[index], shiftFactor(ofRow ? index : index - side, side, ofRow ? shiftCells.y : shiftCells.x));
    });
    team.sync();
}

/// The colour map's say in the masked response. It scales with the filter's usual peak, which differs between targets.
GOSHAWK_SHARED float colourResponseWeight(const Lane& lane)
{
    return lane.task.tuning.colourWeight / (1 - lane.task.tuning.colourWeight) * lane.state.usualPeak;
}

/// How likely the target is at each shift, going by its velocity and by how well that has foretold its moves.
class MotionPrior {
public:
    GOSHAWK_SHARED MotionPrior(const Context& context, const RunState& state)
    {
        const Pose window = state.window();
        m_cellPx = window.size * (1 / real(context.grid.side));
        m_expectedPx = (state.expected - window.centre).turned(-window.angleRad);
        const float leastPx = 0.15F * state.pose.size.meanSide();
        m_perPx2 = 1 / (squared(leastPx) + 9 * state.surprisePx2);
    }

    /// A bell with long tails, since cameras do jerk.
    GOSHAWK_SHARED float at(Vec2 shiftCells) const
    {
        const Vec2 errorPx = shiftCells * m_cellPx - m_expectedPx;
        return 1 / squared(1 + (squared(errorPx.x) + squared(errorPx.y)) * m_perPx2 / 4);
    }

private:
    Vec2 m_cellPx{};
    Vec2 m_expectedPx{};
    float m_perPx2 = 0;
};

/// A response as it would be in the middle of the window, where the taper does not dim it.
GOSHAWK_SHARED float undimmed(float response, Vec2 shiftCells, Grid grid)
{
    const auto dimming = [=](float cells) { return greater(1 - squared(2 * cells / real(grid.side)), 0.6F); };
    return response / (dimming(shiftCells.x) * dimming(shiftCells.y));
}

/// The shift that a cell of a response stands for.
GOSHAWK_SHARED Vec2 shiftOf(int cell, Grid grid)
{
    const int row = rowOf(cell, grid.side);
    return {real(signedOffset(cell - row * grid.side, grid.side)), real(signedOffset(row, grid.side))};
}

/// Finds the highest point of each response, between the cells.
struct PeakStage {
    static constexpr const char* name = "peak";
    static constexpr int threads = 256;
    int windows;

    Extent extent(const Context& context) const
    {
        return {.windows = windows, .scratchFloats = 4 * context.grid.side + 2};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Grid grid = context.grid;
        const Lane& lane = place.lane;
        const float* response = itemOf(context.responses, place.item, grid.cells());
        const bool isTracking = context.isMasked() && lane.task.program == Program::Track;
        const MotionPrior prior(context, lane.state);
        const auto weighed = [=](int cell) { return response[cell] * (0.3F + 0.7F * prior.at(shiftOf(cell, grid))); };
        const int top = (isTracking && lane.state.isInCrowd()
                             ? team.maximum(grid.cells(), weighed)
                             : team.maximum(grid.cells(), [=](int cell) { return response[cell]; }))
                            .index;
        Peak peak{};
        peak.height = response[top];
        const int topRow = rowOf(top, grid.side);
        peak.shiftCells = shiftOf(top, grid) + subCellOffset(response, grid.side, topRow, top - topRow * grid.side);
        peak.plausibility = prior.at(peak.shiftCells);
        if (isTracking && !lane.state.hasRival)
            findRival(team, grid, response, targetCells(context, lane.state) * 0.75F, peak);
        if (context.isMasked() && lane.task.program != Program::Sweep)
            refine(team, context, place, peak);
        team.once([&] { context.peaks[place.item] = peak; });
    }

private:
    template <class Team>
    GOSHAWK_SHARED static void findRival(Team& team, Grid grid, const float* response, Vec2 reachCells, Peak& peak)
    {
        const Maximum rival = team.maximum(grid.cells(), [=, found = peak.shiftCells](int cell) {
            const Vec2 shift = shiftOf(cell, grid);
            const float beyond =
                greater(std::fabs(shift.x - found.x) - reachCells.x, std::fabs(shift.y - found.y) - reachCells.y);
            return undimmed(response[cell], shift, grid) * (beyond > 0 ? 1.0F : 0.0F);
        });
        peak.rivalShiftCells = shiftOf(rival.index, grid);
        peak.rivalShare = rival.value / greater(peak.height, 1e-6F);
    }

    /// The masked filter's peak is too sharp for a quadratic, so Newton's method climbs its Fourier series.
    template <class Team>
    GOSHAWK_SHARED static void refine(Team& team, const Context& context, Place place, Peak& peak)
    {
        const Grid grid = context.grid;
        const int side = grid.side;
        const int columns = grid.spectrumColumns();
        const int frequencies = grid.frequencies();
        const Complex* parts = itemOf(context.partialResponses, place.item, 3 * frequencies);
        auto* factors = reinterpret_cast<Complex*>(team.scratch());
        const float colourWeight = colourResponseWeight(place.lane);
        const float radiansPerCell = 2 * pi / real(side);
        constexpr int steps = 2;
        for (int step = 0; step < steps; ++step) {
            findShiftFactors(team, grid, peak.shiftCells, factors);
            const Floats<7> sums = team.sum(frequencies, [=](int f) {
                const int y = rowOf(f, columns);
                const int x = f - y * columns;
                const Complex factor = load(factors[y]) * load(factors[side + x]) * grid.columnWeight(x);
                const Complex filter = load(parts[f]) * factor;
                const Complex memory = load(parts[frequencies + f]) * factor;
                const Complex colour = load(parts[2 * frequencies + f]) * factor;
                const Complex term = filter + colour * colourWeight;
                const float u = real(x) * radiansPerCell;
                const float v = real(signedOffset(y, side)) * radiansPerCell;
                return Floats<7>{-u * term.im,     -v * term.im, -u * u * term.re, -u * v * term.re,
                                 -v * v * term.re, filter.re,    memory.re};
            });
            peak.shiftCells = peak.shiftCells + stepToTop({sums[0], sums[1]}, sums[2], sums[3], sums[4]);
            peak.filterHeight = sums[5];
            peak.memoryHeight = sums[6];
        }
    }
};

} // namespace goshawk
