#pragma once

#include "engine/tracking/stages/windows.h"

namespace goshawk {

/// The nearest of 18 directions, found by comparing slopes so that no angle is computed.
GOSHAWK_SHARED int orientationOf(Vec2 gradient)
{
    const float across = std::fabs(gradient.x);
    const float down = std::fabs(gradient.y);
    const auto beyond = [=](float slope) { return down > slope * across ? 1 : 0; };
    const int quarter = beyond(0.17632698F) + beyond(0.57735027F) + beyond(1.19175359F) + beyond(2.74747742F);
    const int half = gradient.x < 0 ? orientations / 2 - quarter : quarter;
    const int whole = gradient.y < 0 ? orientations - half : half;
    return whole == orientations ? 0 : whole;
}

/// Central differences, one-sided at the border. It reads, and ignores, one value before and after the row.
GOSHAWK_SHARED Vec2 gradientAt(const float* plane, int side, int y, int x)
{
    const int above = greater(y - 1, 0);
    const int below = lesser(y + 1, side - 1);
    const float middle = plane[y * side + x];
    const float left = plane[y * side + x - 1];
    const float right = plane[y * side + x + 1];
    const float across = x == 0 ? right - middle : x == side - 1 ? middle - left : (right - left) / 2;
    return {across, (plane[below * side + x] - plane[above * side + x]) * (below - above == 2 ? 0.5F : 1.0F)};
}

/// Sums gradient magnitudes by orientation into cells, with bilinear weights: first down each column of pixels, then
/// across. No two threads add to one sum, so the result has the same bits every time.
struct HistogramStage {
    static constexpr const char* name = "histogram";
    /// A cell hears from this many pixels each way, starting two before its own.
    static constexpr int reachPx = 2 * cellPx;
    Pass pass;

    GOSHAWK_SHARED static float weightOf(int offsetPx) { return real(lesser(2 * offsetPx + 1, 15 - 2 * offsetPx)) / 8; }
    GOSHAWK_SHARED int bandRows(const Context& context) const
    {
        return lesser(context.partition.histogramRows, pass.grid.side);
    }
    GOSHAWK_SHARED int gradientCount(const Context& context) const
    {
        return (bandRows(context) + 1) * cellPx * pass.grid.sidePx();
    }
    /// One orientation's column sums are stored by place within the cell, so that the sum across reads in order.
    GOSHAWK_SHARED int columnSums() const { return cellPx * (pass.grid.side + 1); }

    Extent extent(const Context& context) const
    {
        return {.windows = pass.windows,
                .parts = divideUp(pass.grid.side, bandRows(context)),
                .scratchFloats = 2 * gradientCount(context) + orientations * columnSums(),
                .threads = 2 * pass.grid.sidePx()};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        if (!usesWindow(context, pass, context.lanes[place.lane], place.window))
            return;
        const Share rows = Share::of(pass.grid.side, bandRows(context), place.part);
        float* magnitudes = team.scratch();
        int* targets = reinterpret_cast<int*>(magnitudes + gradientCount(context));
        float* sums = itemOf(magnitudes, 2, gradientCount(context));
        const float* pixels = itemOf(pass.pixels, place.item, pass.pixelPlanes * pass.grid.pixels());
        if (pass.pixelPlanes == 1)
            findGradients<1>(team, pixels, rows, magnitudes, targets);
        else
            findGradients<3>(team, pixels, rows, magnitudes, targets);

        float* histograms = itemOf(pass.histograms, place.item, (orientations + 1) * pass.grid.cells());
        for (int row = 0; row < rows.count; ++row) {
            const int rowPixels = cellPx * pass.grid.sidePx();
            sumDown(team, itemOf(magnitudes, row, rowPixels), itemOf(targets, row, rowPixels), sums);
            sumAcross(team, sums, rows.first + row, itemOf(histograms, rows.first + row, pass.grid.side));
        }
    }

private:
    /// Each pixel takes its strongest plane's gradient.
    template <int Planes, class Team>
    GOSHAWK_SHARED void findGradients(Team& team, const float* pixels, Share rows, float* magnitudes,
                                      int* targets) const
    {
        const int side = pass.grid.sidePx();
        const int phaseStride = pass.grid.side + 1;
        const int orientationStride = columnSums();
        team.forEach((rows.count + 1) * cellPx, side, [=](int row, int x) {
            const int wanted = rows.first * cellPx - 2 + row;
            const int y = clamped(wanted, 0, side - 1);
            Vec2 strongest = gradientAt(pixels, side, y, x);
            float energy = squared(strongest.x) + squared(strongest.y);
            GOSHAWK_UNROLL
            for (int plane = 1; plane < Planes; ++plane) {
                const Vec2 other = gradientAt(itemOf(pixels, plane, side * side), side, y, x);
                const float otherEnergy = squared(other.x) + squared(other.y);
                strongest.x = otherEnergy > energy ? other.x : strongest.x;
                strongest.y = otherEnergy > energy ? other.y : strongest.y;
                energy = greater(otherEnergy, energy);
            }
            magnitudes[row * side + x] = std::sqrt(energy) * (wanted == y ? 1.0F : 0.0F);
            targets[row * side + x] =
                orientationOf(strongest) * orientationStride + ((x + 2) & 3) * phaseStride + ((x + 2) >> 2);
        });
    }

    template <class Team>
    GOSHAWK_SHARED void sumDown(Team& team, const float* magnitudes, const int* targets, float* sums) const
    {
        const int side = pass.grid.sidePx();
        team.forEach(orientations * columnSums(), [=](int index) { sums[index] = 0; });
        team.sync();
        team.scatter(side, [=](int x) {
            GOSHAWK_UNROLL
            for (int row = 0; row < reachPx; ++row)
                sums[targets[row * side + x]] += weightOf(row) * magnitudes[row * side + x];
        });
        team.sync();
    }

    template <class Team>
    GOSHAWK_SHARED void sumAcross(Team& team, const float* sums, int row, float* out) const
    {
        const int side = pass.grid.side;
        const int cells = pass.grid.cells();
        const int orientationStride = columnSums();
        // Cells at the border miss an eighth of their weight.
        const auto makeUp = [=](int index) { return lesser(index, side - 1 - index) == 0 ? 8.0F / 7 : 1.0F; };
        const float rowScale = makeUp(row) / (cellPx * cellPx);
        team.forEach(orientations, side, [=](int orientation, int x) {
            float sum = 0;
            GOSHAWK_UNROLL
            for (int offset = 0; offset < reachPx; ++offset)
                sum += weightOf(offset) *
                       sums[orientation * orientationStride + offset % cellPx * (side + 1) + offset / cellPx + x];
            out[orientation * cells + x] = sum * rowScale * makeUp(x);
        });
        team.sync();
        team.forEach(side, [=](int x) {
            float energy = 0;
            GOSHAWK_UNROLL
            for (int orientation = 0; orientation < orientations / 2; ++orientation)
                energy += squared(out[orientation * cells + x] + out[(orientation + orientations / 2) * cells + x]);
            out[orientations * cells + x] = energy;
        });
    }
};

} // namespace goshawk
