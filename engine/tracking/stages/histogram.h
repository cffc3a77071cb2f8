#pragma once

#include "engine/tracking/stages/windows.h"

namespace goshawk {

/// The nearest of 18 directions, found by comparing slopes so that no angle is computed.
GOSHAWK_SHARED int orientationOf(Vec2 gradient)
{
    const float across = std::fabs(gradient.x);
    const float down = std::fabs(gradient.y);
    const auto beyond = [=](float slope) {
        return static_cast<int>(std::bit_cast<std::uint32_t>(slope * across - down) >> 31U);
    };
    const int quarter = beyond(0.17632698F) + beyond(0.57735027F) + beyond(1.19175359F) + beyond(2.74747742F);
    const int half = gradient.x < 0 ? orientations / 2 - quarter : quarter;
    const int whole = gradient.y < 0 ? orientations - half : half;
    return whole == orientations ? 0 : whole;
}

/// Central differences, one-sided at either end, where the value beyond may be any finite one. Weights and not
/// choices, which would keep the loop from being vectorised.
struct Stencil {
    float ofAfter;
    float ofBefore;

    GOSHAWK_SHARED Stencil(int index, int count)
        : ofAfter(0.5F * real(lesser(count - 1 - index, 1) + 1 - lesser(index, 1))), ofBefore(1 - ofAfter)
    {
    }
    GOSHAWK_SHARED float slope(float before, float middle, float after) const
    {
        return ofAfter * (after - middle) + ofBefore * (middle - before);
    }
};

/// Sums gradient magnitudes by orientation into cells, with bilinear weights: first down each column of pixels, then
/// across. No two threads add to one sum, so the result has the same bits every time.
struct HistogramStage {
    static constexpr const char* name = "histogram";
    static constexpr int threads = 384;
    /// A cell hears from this many pixels each way, starting two before its own.
    static constexpr int reachPx = 2 * cellPx;
    Pass pass;

    Extent extent(const Context& /*context*/) const
    {
        return {pass.windows, divideUp(pass.grid.side, bandRows()), rowsAtOnce() * rowSums() + gradientCount() * 3 / 2};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        if (!usesWindow(context, pass, place.lane, place.window))
            return;
        const Share rows = Share::of(pass.grid.side, bandRows(), place.part);
        float* magnitudes = team.scratch();
        auto* targets = reinterpret_cast<Target<Team>*>(magnitudes + gradientCount());
        float* sums = reinterpret_cast<float*>(targets + gradientCount());
        const float* pixels = itemOf(pass.pixels, place.item, pass.pixelPlanes * pass.grid.pixels());
        if (pass.pixelPlanes == 1)
            findGradients<1>(team, pixels, rows, magnitudes, targets);
        else
            findGradients<3>(team, pixels, rows, magnitudes, targets);

        float* histograms = itemOf(pass.histograms, place.item, (orientations + 1) * pass.grid.cells());
        const int rowPixels = cellPx * pass.grid.sidePx();
        for (int row = 0; row < rows.count; row += rowsAtOnce()) {
            const Share some{rows.first + row, lesser(rowsAtOnce(), rows.count - row)};
            sumDown(team, itemOf(magnitudes, row, rowPixels), itemOf(targets, row, rowPixels), some.count, sums);
            sumAcross(team, sums, some, histograms);
        }
    }

private:
    /// Which of a row's sums a pixel adds to. A GPU is short of scratch memory, and a CPU of registers for two widths.
    template <class Team>
    using Target = std::conditional_t<Team::isSerial, std::uint32_t, std::uint16_t>;

    GOSHAWK_SHARED static float weightOf(int offsetPx) { return real(lesser(2 * offsetPx + 1, 15 - 2 * offsetPx)) / 8; }
    GOSHAWK_SHARED int bandRows() const
    {
        return clamped(pass.partition.histogramPixels / (cellPx * pass.grid.sidePx()), 1, pass.grid.side);
    }
    GOSHAWK_SHARED int rowsAtOnce() const
    {
        return clamped(pass.partition.histogramColumns / pass.grid.sidePx(), 1, bandRows());
    }
    GOSHAWK_SHARED int gradientCount() const { return (bandRows() + 1) * cellPx * pass.grid.sidePx(); }
    /// One orientation's column sums are stored by place within the cell, so that the sum across reads in order.
    GOSHAWK_SHARED int columnSums() const { return cellPx * (pass.grid.side + 1); }
    GOSHAWK_SHARED int rowSums() const { return orientations * columnSums(); }

    /// In strips as high as a cell. Each pixel takes its strongest plane's gradient.
    template <int Planes, class Team>
    GOSHAWK_SHARED void findGradients(Team& team, const float* pixels, Share rows, float* magnitudes,
                                      Target<Team>* targets) const
    {
        const int side = pass.grid.sidePx();
        const int phaseStride = pass.grid.side + 1;
        const int orientationStride = columnSums();
        team.forEach(rows.count + 1, side, [=](int strip, int x) {
            const int top = (rows.first + strip) * cellPx - 2;
            Floats<cellPx> across{};
            Floats<cellPx> down{};
            Floats<cellPx> energies{};
            GOSHAWK_UNROLL
            for (int plane = 0; plane < Planes; ++plane) {
                GOSHAWK_UNROLL
                for (int row = 0; row < cellPx; ++row) {
                    const float* at = itemOf(itemOf(pixels + (top * side + x), plane, side * side), row, side);
                    const Vec2 gradient{Stencil(x, side).slope(at[-1], at[0], at[1]),
                                        Stencil(top + row, side).slope(at[-side], at[0], at[side])};
                    const float energy = squared(gradient.x) + squared(gradient.y);
                    const bool isStrongest = plane == 0 || energy > energies[row];
                    across[row] = isStrongest ? gradient.x : across[row];
                    down[row] = isStrongest ? gradient.y : down[row];
                    energies[row] = isStrongest ? energy : energies[row];
                }
            }
            const int column = ((x + 2) & 3) * phaseStride + ((x + 2) >> 2);
            GOSHAWK_UNROLL
            for (int row = 0; row < cellPx; ++row) {
                const int pixel = (strip * cellPx + row) * side + x;
                const int isInside = clamped(lesser(top + row + 1, side - top - row), 0, 1);
                magnitudes[pixel] = std::sqrt(energies[row]) * real(isInside);
                targets[pixel] =
                    static_cast<Target<Team>>(orientationOf({across[row], down[row]}) * orientationStride + column);
            }
        });
    }

    template <class Team>
    GOSHAWK_SHARED void sumDown(Team& team, const float* magnitudes, const Target<Team>* targets, int rows,
                                float* sums) const
    {
        const int side = pass.grid.sidePx();
        const int rowStride = rowSums();
        team.clear(sums, rows * rowStride);
        team.sync();
        team.template vote<reachPx>(rows, side, sums, [=](int row, int x, int down) {
            const int line = row * cellPx + down;
            return Vote{std::ptrdiff_t{row * rowStride} + itemOf(targets, line, side)[x],
                        weightOf(down) * itemOf(magnitudes, line, side)[x]};
        });
        team.sync();
    }

    template <class Team>
    GOSHAWK_SHARED void sumAcross(Team& team, const float* sums, Share rows, float* histograms) const
    {
        const int side = pass.grid.side;
        const int cells = pass.grid.cells();
        const int orientationStride = columnSums();
        // Cells at the border miss an eighth of their weight.
        const auto makeUp = [=](int index) { return lesser(index, side - 1 - index) == 0 ? 8.0F / 7 : 1.0F; };
        team.forEach(rows.count, side, [=](int row, int x) {
            const float* ofCell = itemOf(sums, row, orientations * orientationStride) + x;
            float* out = itemOf(histograms, rows.first + row, side) + x;
            const float scale = makeUp(rows.first + row) / (cellPx * cellPx) * makeUp(x);
            const auto keep = [=](int orientation) {
                float sum = -0.0F;
                GOSHAWK_UNROLL
                for (int offset = 0; offset < reachPx; ++offset)
                    sum += weightOf(offset) *
                           ofCell[orientation * orientationStride + offset % cellPx * (side + 1) + offset / cellPx];
                out[orientation * cells] = sum * scale;
                return sum * scale;
            };
            float energy = 0;
            GOSHAWK_UNROLL
            for (int orientation = 0; orientation < orientations / 2; ++orientation)
                energy += squared(keep(orientation) + keep(orientation + orientations / 2));
            out[orientations * cells] = energy;
        });
        team.sync();
    }
};

} // namespace goshawk
