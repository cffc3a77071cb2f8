#pragma once

#include "engine/tracking/stages/window_reader.h"
#include "engine/tracking/stages/windows.h"

namespace goshawk {

/// Cuts each window out of its frame: scaled, turned, and padded at the border.
struct SampleStage {
    static constexpr const char* name = "sample";
    static constexpr int threads = 256;
    Pass pass;

    Extent extent(const Context& /*context*/) const
    {
        return {.windows = pass.windows,
                .parts = bands(pass.grid.sidePx()) + (pass.cellColours ? bands(pass.grid.side) : 0)};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (!usesWindow(context, pass, lane, place.window))
            return;
        const Pose window = windowOf(context, pass.purpose, lane, place.window);
        const int pixelBands = bands(pass.grid.sidePx());
        const auto fill = [&](float* buffer, int side, int planes, int band) {
            const int area = side * side;
            const Share rows = Share::of(side, bandRows(side), band);
            float* out = itemOf(itemOf(buffer, place.item, planes * area), rows.first, side);
            const WindowReader reader(lane.task.frame, window, side);
            if (planes == 1) {
                reader.read<float>(team, rows, side, [=](int index, float grey) { out[index] = grey; });
                return;
            }
            reader.read<Rgb>(team, rows, side, [=](int index, Rgb colour) {
                out[index] = colour.red;
                out[area + index] = colour.green;
                out[2 * area + index] = colour.blue;
            });
        };
        if (pass.cellColours && place.part >= pixelBands)
            fill(pass.cellColours, pass.grid.side, 3, place.part - pixelBands);
        else
            fill(pass.pixels, pass.grid.sidePx(), pass.pixelPlanes, place.part);
    }

private:
    GOSHAWK_SHARED int bandRows(int side) const { return clamped(pass.partition.pixels / side, 1, side); }
    GOSHAWK_SHARED int bands(int side) const { return divideUp(side, bandRows(side)); }
};

} // namespace goshawk
