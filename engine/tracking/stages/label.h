#pragma once

#include "engine/tracking/context.h"

namespace goshawk {

/// The share of a cell that lies within `halfWidth` of a point `distance` from the cell's centre.
GOSHAWK_SHARED float coverage(float distance, float halfWidth)
{
    return clamped(lesser(distance + 0.5F, halfWidth) - greater(distance - 0.5F, -halfWidth), 0.0F, 1.0F);
}

GOSHAWK_SHARED Vec2 targetCells(const Context& context, const RunState& state)
{
    return Vec2{real(context.grid.side), real(context.grid.side)} / state.windowRatio;
}

/// Multiplying a spectrum by this brings what stood at `shift` to the origin.
GOSHAWK_SHARED Complex shiftFactor(int frequency, int count, float shift)
{
    const Complex factor = Complex::unit(2 * pi * real(signedOffset(frequency, count)) * shift / real(count));
    // The highest frequency of an even count is its own opposite, so a real signal has no phase there.
    return {factor.re, 2 * frequency == count ? 0 : factor.im};
}

/// One frequency of the transform of an even function, which is real.
template <class EvenFunction>
GOSHAWK_SHARED float evenSpectrum(int frequency, int count, EvenFunction valueAt)
{
    float sum = 0;
    for (int index = 0; index < count; ++index)
        sum += valueAt(real(signedOffset(index, count))) *
               std::cos(2 * pi * real(frequency * index % count) / real(count));
    return sum;
}

GOSHAWK_SHARED float gaussianSpectrum(int frequency, int count, float sigma)
{
    return evenSpectrum(frequency, count, [=](float offset) { return std::exp(-squared(offset / sigma) / 2); });
}

/// Makes the spectra that a run keeps for life: of its label, a Gaussian at the origin, and of a mean over its box.
struct LabelStage {
    static constexpr const char* name = "label";
    static constexpr int threads = 256;

    static Extent extent(const Context& context) { return {.scratchFloats = 3 * context.grid.side}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const int side = context.grid.side;
        const Vec2 target = targetCells(context, lane.state);
        const float sigma = lane.task.tuning.labelWidth * target.meanSide();
        float* gaussian = team.scratch();
        float* across = gaussian + side;
        float* down = across + side;
        team.forEach(side, [=](int frequency) {
            const auto meanOver = [=](float width) {
                return evenSpectrum(frequency, side, [=](float offset) { return coverage(offset, width / 2) / width; });
            };
            gaussian[frequency] = gaussianSpectrum(frequency, side, sigma);
            across[frequency] = meanOver(target.x);
            down[frequency] = meanOver(target.y);
        });
        team.sync();
        const int columns = context.grid.spectrumColumns();
        float* label = context.model(lane, context.layout.label);
        team.forEach(side, columns, [=](int y, int x) { label[y * columns + x] = gaussian[y] * gaussian[x]; });
        if (!context.isMasked())
            return;
        Complex* boxMean = context.model(lane, context.layout.boxMean);
        team.forEach(side, columns, [=](int y, int x) {
            // A response counts its shifts from the middle of the window.
            const float middle = real(side - 1) / 2;
            store(boxMean[y * columns + x],
                  shiftFactor(y, side, middle) * shiftFactor(x, side, middle) * (down[y] * across[x]));
        });
    }
};

} // namespace goshawk
