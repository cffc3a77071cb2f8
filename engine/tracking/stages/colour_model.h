#pragma once

#include "engine/tracking/stages/begin.h"

namespace goshawk {

GOSHAWK_SHARED Rgb colourAt(const float* planes, int planeSize, int index)
{
    return {planes[index], planes[planeSize + index], planes[2 * planeSize + index]};
}

/// Red runs fastest.
GOSHAWK_SHARED int binOf(Rgb colour, int levels)
{
    const auto levelOf = [=](float value) { return lesser(static_cast<int>(value * real(levels)), levels - 1); };
    return levelOf(colour.red) + levels * (levelOf(colour.green) + levels * levelOf(colour.blue));
}

/// For each colour, how likely a pixel of it is to be the target's.
GOSHAWK_SHARED float* colourScores(const Context& context, const Lane& lane)
{
    return itemOf(context.model(lane, context.layout.colours), 2, histogramBins);
}

/// Counted from the centre of the window's first pixel.
GOSHAWK_SHARED Vec2 pixelInWindow(Grid grid, Vec2 shiftCells)
{
    return Vec2{real(grid.sidePx() - 1), real(grid.sidePx() - 1)} * 0.5F + shiftCells * cellPx;
}

GOSHAWK_SHARED Share pixelsWithin(float middle, float reach, int side)
{
    const int first = clamped(static_cast<int>(std::ceil(middle - reach)), 0, side);
    return {first, clamped(static_cast<int>(middle + reach) + 1, first, side) - first};
}

/// learn(), for shares: those of colours long unseen would decay into denormals, which are slow.
GOSHAWK_SHARED float learnShare(float old, float fresh, float rate)
{
    const float share = learn(old, fresh, rate);
    return share > 1e-15F ? share : 0.0F;
}

/// Learns the colours of the target and of the ring around it.
struct ColourModelStage {
    static constexpr const char* name = "colours";
    static constexpr int threads = 1024;

    static Extent extent(const Context& /*context*/) { return {.scratchFloats = 2 * histogramBins}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (!lane.learns)
            return;
        int* counts = reinterpret_cast<int*>(team.scratch());
        team.clear(counts, 2 * histogramBins);
        team.sync();
        countColours(team, context, place, counts);
        team.sync();

        const Floats<2> totals = team.sum(
            histogramBins, [=](int bin) { return Floats<2>{real(counts[bin]), real(counts[histogramBins + bin])}; });
        const float perInner = 1 / greater(totals[0], 1.0F);
        const float perOuter = 1 / greater(totals[1], 1.0F);
        const float rate = learningRate(lane, lane.task.tuning.colourRate);
        float* inner = context.model(lane, context.layout.colours);
        float* outer = inner + histogramBins;
        float* scores = colourScores(context, lane);
        const auto sharesOf = [=](int /*row*/, int bin) {
            return Vec2{learnShare(inner[bin], real(counts[bin]) * perInner, rate),
                        learnShare(outer[bin], real(counts[histogramBins + bin]) * perOuter, rate)};
        };
        team.template map<4>(1, histogramBins, sharesOf, [=](int bin, Vec2 shares) {
            inner[bin] = shares.x;
            outer[bin] = shares.y;
            scores[bin] = shares.x / (shares.x + shares.y + 1e-6F);
        });
        float* known = context.model(lane, context.layout.look);
        const float* seen = itemOf(context.looks, place.laneIndex, lookBins);
        team.template map<6>(
            1, lookBins, [=](int /*row*/, int bin) { return learnShare(known[bin], seen[bin], rate); },
            [=](int bin, float share) { known[bin] = share; });
    }

private:
    template <class Team>
    GOSHAWK_SHARED static void countColours(Team& team, const Context& context, Place place, int* counts)
    {
        const Lane& lane = place.lane;
        const int side = context.grid.sidePx();
        const int area = context.grid.pixels();
        const float* pixels = itemOf(context.windows.pixels, place.laneIndex, 3 * area);
        const Vec2 half = Vec2{real(side), real(side)} / lane.state.windowRatio * 0.5F;
        const float padding = (half.x + half.y) / 2;
        const Vec2 core{greater(half.x - 0.2F * padding, half.x / 2), greater(half.y - 0.2F * padding, half.y / 2)};
        const Vec2 centre = pixelInWindow(context.grid, lane.outcome.peak.shiftCells);
        const Share columns = pixelsWithin(centre.x, half.x + padding, side);
        const Share rows = pixelsWithin(centre.y, half.y + padding, side);
        team.count(rows.count, columns.count, counts, [=](int row, int column) {
            const float across = std::fabs(real(columns.first + column) - centre.x);
            const float down = std::fabs(real(rows.first + row) - centre.y);
            const int bin =
                binOf(colourAt(pixels, area, (rows.first + row) * side + columns.first + column), histogramLevels);
            const bool inRing = greater(across - half.x, down - half.y) > 0;
            const bool inCore = greater(across - core.x, down - core.y) <= 0;
            return inRing ? histogramBins + bin : inCore ? bin : -1;
        });
    }
};

} // namespace goshawk
