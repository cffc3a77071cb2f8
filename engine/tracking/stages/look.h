#pragma once

// The target's remembered look: the colours of its top, middle and bottom. The filter goes mostly by outline, which
// all people or all cars share; this tells one of them from the next.

#include "engine/tracking/stages/colour_model.h"

namespace goshawk {

/// Takes the look at the peak, and compares it with the remembered one.
struct LookStage {
    static constexpr const char* name = "look";
    static constexpr int threads = 1024;

    /// 2 to look at the rival as well.
    int places = 1;

    Extent extent(const Context& /*context*/) const { return {.windows = places, .scratchFloats = lookBins}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (place.window == 1 && lane.state.hasRival)
            return;
        const bool isGiven = lane.task.program == Program::Start || lane.task.program == Program::AddLook;
        const int side = context.grid.sidePx();
        const int area = context.grid.pixels();
        const float* pixels = itemOf(context.windows.pixels, place.laneIndex, 3 * area);
        Peak& peak = context.peaks[place.laneIndex];
        const bool isRival = place.window == 1;
        const Vec2 centre = pixelInWindow(context.grid, isGiven   ? Vec2{0, 0}
                                                        : isRival ? peak.rivalShiftCells
                                                                  : peak.shiftCells);
        // The middle of the box, where there is least background.
        const Vec2 reach = Vec2{real(side), real(side)} / lane.state.windowRatio * Vec2{0.3F, 0.42F};
        const Share columns = pixelsWithin(centre.x, reach.x, side);
        const Share rows = pixelsWithin(centre.y, reach.y, side);

        int* counts = reinterpret_cast<int*>(team.scratch());
        team.clear(counts, lookBins);
        team.sync();
        const float stripesPerRow = real(lookStripes) / real(greater(rows.count, 1));
        team.count(rows.count, columns.count, counts, [=](int row, int column) {
            const Rgb colour = colourAt(pixels, area, (rows.first + row) * side + columns.first + column);
            const int stripe = static_cast<int>((real(row) + 0.5F) * stripesPerRow);
            return stripe * (lookBins / lookStripes) + binOf(colour, lookLevels);
        });
        team.sync();

        const float perPixel = 1 / real(greater(rows.count * columns.count, 1));
        const float* known = context.model(lane, context.layout.look);
        float* seen = itemOf(context.looks, place.laneIndex, lookBins);
        const float likeness = team.sum(
            lookBins, [=](int bin) { return Floats<1>{std::sqrt(real(counts[bin]) * perPixel * known[bin])}; })[0];
        if (!isRival)
            team.forEach(lookBins, [=](int bin) { seen[bin] = real(counts[bin]) * perPixel; });
        team.once([&] { (isRival ? peak.rivalLikeness : peak.likeness) = likeness; });
    }
};

} // namespace goshawk
