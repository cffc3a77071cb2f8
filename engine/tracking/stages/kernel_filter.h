#pragma once

// The kernelised filter: comparing windows with the template, and training on the result.

#include "engine/tracking/stages/begin.h"

namespace goshawk {

inline Extent frequencyExtent(const Context& context, int windows, int scratchPerFrequency = 0)
{
    const int perPart = lesser(context.partition.frequencies, context.grid.frequencies());
    return {.windows = windows,
            .parts = divideUp(context.grid.frequencies(), perPart),
            .scratchFloats = scratchPerFrequency * perPart};
}

GOSHAWK_SHARED Share frequencyShare(const Context& context, Place place)
{
    return Share::of(context.grid.frequencies(), context.partition.frequencies, place.part);
}

/// Blends the training window's spectra into the template.
struct TemplateStage {
    static constexpr const char* name = "template";

    static Extent extent(const Context& context) { return {.parts = context.channels}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = context.lanes[place.lane];
        const int frequencies = context.grid.frequencies();
        const Complex* fresh = itemOf(context.spectra, place.lane * context.channels + place.part, frequencies);
        Complex* known = itemOf(context.model(lane, context.layout.filter), place.part, frequencies);
        const float rate = learningRate(lane, context.settings.learningRate);
        team.forEach(frequencies, [=](int f) { store(known[f], learn(load(known[f]), load(fresh[f]), rate)); });
    }
};

/// Sums window × conjugate template over the channels, and the energy of both, as means over cells and channels.
struct CorrelateStage {
    static constexpr const char* name = "correlate";
    int windows;
    /// Compare the template with itself.
    bool ofTemplate;

    Extent extent(const Context& context) const { return frequencyExtent(context, windows); }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const int frequencies = context.grid.frequencies();
        const Share share = frequencyShare(context, place);
        const Complex* known = context.model(context.lanes[place.lane], context.layout.filter) + share.first;
        const Complex* seen =
            ofTemplate ? known : itemOf(context.spectra, place.item, context.channels * frequencies) + share.first;
        Complex* products = itemOf(context.products, place.item, frequencies) + share.first;
        float* energies = itemOf(context.energies, place.item, frequencies) + share.first;
        const float scale = 1 / real(context.grid.cells() * context.channels);
        team.sumChannels(
            context.channels, share.count,
            [=](int channel, int f) {
                const Complex z = load(seen[channel * frequencies + f]);
                const Complex m = load(known[channel * frequencies + f]);
                const Complex product = z * m.conjugate();
                return Floats<3>{product.re, product.im, z.squaredMagnitude() + m.squaredMagnitude()};
            },
            [=](int f, Floats<3> sums) {
                store(products[f], Complex{sums[0], sums[1]} * scale);
                energies[f] = sums[2] * scale;
            });
    }
};

/// Turns the correlation at each shift into a Gaussian of the distance.
struct GaussianStage {
    static constexpr const char* name = "gaussian";
    int windows;

    Extent extent(const Context& /*context*/) const { return {.windows = windows, .threads = 512}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Grid grid = context.grid;
        const int columns = grid.spectrumColumns();
        const float* energies = itemOf(context.energies, place.item, grid.frequencies());
        const float energy = team.sum(
            grid.frequencies(), [=](int f) { return Floats<1>{energies[f] * grid.columnWeight(f % columns)}; })[0];
        float* plane = itemOf(context.kernelPlanes, place.item, grid.cells());
        const float scale = -1 / (real(grid.cells()) * squared(context.settings.kernelSigma));
        team.forEach(grid.cells(),
                     [=](int cell) { plane[cell] = std::exp(greater(energy - 2 * plane[cell], 0.0F) * scale); });
    }
};

/// Kernel × dual weights: the spectrum of the response.
struct RespondStage {
    static constexpr const char* name = "multiply";

    static Extent extent(const Context& context) { return {.windows = context.hypotheses}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Complex* weights = context.model(context.lanes[place.lane], context.layout.dualWeights);
        Complex* products = itemOf(context.products, place.item, context.grid.frequencies());
        const float scale = 1 / real(context.grid.cells());
        team.forEach(context.grid.frequencies(),
                     [=](int f) { store(products[f], load(products[f]) * load(weights[f]) * scale); });
    }
};

/// Ridge regression: label ÷ (the template's kernel with itself + regularisation).
struct DualWeightsStage {
    static constexpr const char* name = "solve";

    static Extent extent(const Context& /*context*/) { return {}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = context.lanes[place.lane];
        const float* label = context.model(lane, context.layout.label);
        const Complex* kernel = itemOf(context.products, place.lane, context.grid.frequencies());
        Complex* weights = context.model(lane, context.layout.dualWeights);
        const float regularisation = context.settings.regularisation;
        // A kernel with itself has a real spectrum that is nowhere negative; anything else is rounding.
        team.forEach(context.grid.frequencies(),
                     [=](int f) { store(weights[f], {label[f] / (greater(kernel[f].re, 0.0F) + regularisation), 0}); });
    }
};

} // namespace goshawk
