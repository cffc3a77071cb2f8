#pragma once

// The kernelised filter: comparing windows with the template, and training on the result.

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/transform.h"

namespace goshawk {

/// Sums window × conjugate template, and the energy of both, over a group of channels. It transforms the features
/// itself, so that their spectra never reach memory; with `anySide` it reads what the library made of them.
template <int Side>
struct CorrelateStage {
    static constexpr const char* name = "correlate";
    static constexpr int threads = Side == anySide ? 512 : PairTransform<Side>::threads;
    Comparison comparison;

    Extent extent(const Context& context) const
    {
        return {comparison.windows, comparison.groups(), PairTransform<Side>::scratchFloats + sumCount(context.grid)};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const Grid grid = Side == anySide ? context.grid : Grid{Side};
        const int frequencies = grid.frequencies();
        float* sums = team.scratch() + PairTransform<Side>::scratchFloats;
        team.clear(sums, sumCount(grid));
        team.sync();
        const auto add = [=](int f, Complex z, Complex m, Complex otherZ, Complex otherM) {
            const Complex product = z * m.conjugate() + otherZ * otherM.conjugate();
            sums[f] += product.re;
            sums[frequencies + f] += product.im;
            sums[2 * frequencies + f] +=
                z.squaredMagnitude() + m.squaredMagnitude() + otherZ.squaredMagnitude() + otherM.squaredMagnitude();
        };
        const float rate = learningRate(lane, lane.task.tuning.learningRate);
        const Share channels = Share::of(kernelisedChannels, comparison.groupChannels(), place.part);
        for (int channel = channels.first; channel < channels.first + channels.count; channel += 2) {
            Complex* known = itemOf(context.model(lane, context.layout.filter), channel, frequencies);
            const int plane = place.item * kernelisedChannels + channel;
            if (comparison.trains) {
                forEachFrequency(team, context, plane, [=](int f, Complex z, Complex otherZ) {
                    const Complex m = learn(load(known[f]), z, rate);
                    const Complex otherM = learn(load(known[frequencies + f]), otherZ, rate);
                    store(known[f], m);
                    store(known[frequencies + f], otherM);
                    add(f, m, m, otherM, otherM);
                });
            } else {
                forEachFrequency(team, context, plane, [=](int f, Complex z, Complex otherZ) {
                    add(f, z, load(known[f]), otherZ, load(known[frequencies + f]));
                });
            }
            team.sync();
        }

        const int group = place.item * comparison.groups() + place.part;
        Complex* products = itemOf(context.groupProducts, group, frequencies);
        const float scale = 1 / real(grid.cells() * kernelisedChannels);
        const float energy = team.sum(frequencies, [=](int f) {
            store(products[f], Complex{sums[f], sums[frequencies + f]} * scale);
            return Floats<1>{sums[2 * frequencies + f] * grid.columnWeight(f % grid.spectrumColumns())};
        })[0];
        team.once([&] { context.groupEnergies[group] = energy * scale; });
    }

private:
    GOSHAWK_SHARED static int sumCount(Grid grid) { return divideUp(3 * grid.frequencies(), 4) * 4; }

    /// Of this plane and the next.
    template <class Team, class Keep>
    GOSHAWK_SHARED static void forEachFrequency(Team& team, const Context& context, int plane, Keep keep)
    {
        if constexpr (Side == anySide) {
            const int frequencies = context.grid.frequencies();
            const Complex* seen = itemOf(context.spectra, plane, frequencies);
            team.forEach(frequencies, [=](int f) { keep(f, load(seen[f]), load(seen[frequencies + f])); });
        } else {
            const float* features = itemOf(context.windows.features, plane, Side * Side);
            PairTransform<Side>::forward(team, features, itemOf(features, 1, Side * Side), keep);
        }
    }
};

/// Adds up the groups of channels.
struct TotalStage {
    static constexpr const char* name = "total";
    static constexpr int threads = 288;
    Comparison comparison;

    Extent extent(const Context& /*context*/) const { return {.windows = comparison.windows}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const int frequencies = context.grid.frequencies();
        const Complex* groups = itemOf(context.groupProducts, place.item * comparison.groups(), frequencies);
        Complex* products = itemOf(context.products, place.item, frequencies);
        team.template sumChannels<11>(
            comparison.groups(), frequencies,
            [=](int group, int f) {
                const Complex product = load(groups[group * frequencies + f]);
                return Floats<2>{product.re, product.im};
            },
            [=](int f, Floats<2> sums) { store(products[f], {sums[0], sums[1]}); });
    }
};

/// Turns the correlation at each shift into a Gaussian of the distance.
struct GaussianStage {
    static constexpr const char* name = "gaussian";
    static constexpr int threads = 256;
    Comparison comparison;

    Extent extent(const Context& /*context*/) const { return {.windows = comparison.windows}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const int cells = context.grid.cells();
        const float* energies = itemOf(context.groupEnergies, place.item, comparison.groups());
        const float energy = team.sum(comparison.groups(), [=](int group) { return Floats<1>{energies[group]}; })[0];
        float* plane = itemOf(context.kernelPlanes, place.item, cells);
        const float scale = 1 / (real(cells) * squared(place.lane.task.tuning.kernelSigma));
        team.forEach(cells, [=](int cell) { plane[cell] = decayBy((energy - 2 * plane[cell]) * scale); });
    }
};

/// Kernel × dual weights: the spectrum of the response.
struct RespondStage {
    static constexpr const char* name = "multiply";
    static constexpr int threads = 256;

    static Extent extent(const Context& context) { return {.windows = context.hypotheses}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Complex* weights = context.model(place.lane, context.layout.dualWeights);
        Complex* products = itemOf(context.products, place.item, context.grid.frequencies());
        const float scale = 1 / real(context.grid.cells());
        team.forEach(context.grid.frequencies(),
                     [=](int f) { store(products[f], load(products[f]) * load(weights[f]) * scale); });
    }
};

/// Ridge regression: label ÷ (the template's kernel with itself + regularisation).
struct DualWeightsStage {
    static constexpr const char* name = "solve";
    static constexpr int threads = 256;

    static Extent extent(const Context& /*context*/) { return {}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const float* label = context.model(lane, context.layout.label);
        const Complex* kernel = itemOf(context.products, place.laneIndex, context.grid.frequencies());
        Complex* weights = context.model(lane, context.layout.dualWeights);
        const float regularisation = lane.task.tuning.regularisation;
        // A kernel with itself has a real spectrum that is nowhere negative; anything else is rounding.
        team.forEach(context.grid.frequencies(),
                     [=](int f) { store(weights[f], {label[f] / (greater(kernel[f].re, 0.0F) + regularisation), 0}); });
    }
};

} // namespace goshawk
