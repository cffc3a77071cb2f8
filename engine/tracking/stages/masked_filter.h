#pragma once

// The masked filter: a linear one that is held to the target's box and to its own past.

#include "engine/tracking/stages/begin.h"
#include "engine/tracking/stages/peak.h"

namespace goshawk {

/// The spectra of the responses of the filter, the remembered look and the colour map, and of their mix.
struct MaskedResponseStage {
    static constexpr const char* name = "correlate";
    static constexpr int threads = 128;
    int windows;
    int partFrequencies;

    Extent extent(const Context& context) const
    {
        return {windows, divideUp(context.grid.frequencies(), partFrequencies)};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        const int frequencies = context.grid.frequencies();
        const Share share = Share::of(frequencies, partFrequencies, place.part);
        const Complex* seen = itemOf(context.spectra, place.item, (context.channels + 1) * frequencies) + share.first;
        const Complex* colourMap = itemOf(seen, context.channels, frequencies);
        const Complex* filter = context.model(lane, context.layout.filter) + share.first;
        const Complex* memory = context.model(lane, context.layout.memory) + share.first;
        const Complex* boxMean = context.model(lane, context.layout.boxMean) + share.first;
        Complex* parts = itemOf(context.partialResponses, place.item, 3 * frequencies) + share.first;
        Complex* mix = itemOf(context.products, place.item, frequencies) + share.first;
        const float scale = 1 / real(context.grid.cells());
        const float colourWeight = colourResponseWeight(lane);
        team.sumChannels(
            context.channels, share.count,
            [=](int channel, int f) {
                const Complex z = load(seen[channel * frequencies + f]);
                const Complex ofFilter = z * load(filter[channel * frequencies + f]).conjugate();
                const Complex ofMemory = z * load(memory[channel * frequencies + f]).conjugate();
                return Floats<4>{ofFilter.re, ofFilter.im, ofMemory.re, ofMemory.im};
            },
            [=](int f, Floats<4> sums) {
                const Complex ofFilter = Complex{sums[0], sums[1]} * scale;
                const Complex ofColour = load(colourMap[f]) * load(boxMean[f]) * scale;
                store(parts[f], ofFilter);
                store(parts[frequencies + f], Complex{sums[2], sums[3]} * scale);
                store(parts[2 * frequencies + f], ofColour);
                store(mix[f], ofFilter + ofColour * colourWeight);
            });
    }
};

/// Where the filter may differ from zero: the target's box, enlarged, in the middle of the window.
class Mask {
public:
    GOSHAWK_SHARED Mask(const Context& context, const Lane& lane)
        : m_halfCells(targetCells(context, lane.state) * (lane.task.tuning.maskFactor / 2)),
          m_middle(real(context.grid.side - 1) / 2)
    {
    }

    GOSHAWK_SHARED float at(int row, int column) const
    {
        return coverage(real(column) - m_middle, m_halfCells.x) * coverage(real(row) - m_middle, m_halfCells.y);
    }

private:
    Vec2 m_halfCells;
    float m_middle;
};

/// Clears the draft filter outside the target's box. A part is two channels, as it is for a transform.
struct MaskStage {
    static constexpr const char* name = "mask";
    static constexpr int threads = 256;

    static Extent extent(const Context& context) { return {.parts = divideUp(context.channels, 2)}; }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (!lane.learns)
            return;
        const int side = context.grid.side;
        float* plane = itemOf(context.kernelPlanes, place.laneIndex * context.channels + 2 * place.part, side * side);
        float* other = itemOf(plane, 2 * place.part + 1 < context.channels ? 1 : 0, side * side);
        const Mask mask(context, lane);
        const float scale = 1 / real(side * side);
        team.forEach(side, side, [=](int row, int column) {
            const int cell = row * side + column;
            const Vec2 masked = Vec2{plane[cell], other[cell]} * (mask.at(row, column) * scale);
            plane[cell] = masked.x;
            other[cell] = masked.y;
        });
    }
};

/// One of the two solves that surround the mask. Each finds the filter that best gives the label on the recentred
/// window while staying near a guess: first the old filter, then the old filter and the masked draft together.
struct SolveStage {
    static constexpr const char* name = "solve";
    static constexpr int threads = 256;
    bool isDraft;
    int partFrequencies;

    Extent extent(const Context& context) const
    {
        const int frequencies = context.grid.frequencies();
        return {1, divideUp(frequencies, partFrequencies),
                4 * lesser(partFrequencies, frequencies) + 4 * context.grid.side + 2};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = place.lane;
        if (!lane.learns)
            return;
        const int frequencies = context.grid.frequencies();
        const int channels = context.channels;
        const Share share = Share::of(frequencies, partFrequencies, place.part);
        const Complex* seen = itemOf(context.spectra, place.laneIndex, (channels + 1) * frequencies) + share.first;
        Complex* draft = itemOf(context.draftFilters, place.laneIndex, channels * frequencies) + share.first;
        Complex* masked = itemOf(context.maskedFilters, place.laneIndex, channels * frequencies) + share.first;
        Complex* filter = context.model(lane, context.layout.filter) + share.first;
        Complex* memory = context.model(lane, context.layout.memory) + share.first;
        auto* labels = reinterpret_cast<Complex*>(team.scratch());
        Complex* gains = labels + share.count;
        moveLabel(team, context, lane, share, gains + share.count, labels);

        const bool tracking = lane.task.program == Program::Track;
        const float temporal = tracking ? lane.task.tuning.temporalWeight : 0;
        const float penalty = isDraft ? 1.0F : 0.1F;
        const float stiffness = real(context.grid.cells()) * (temporal + penalty);
        const float perGuess = 1 / (temporal + penalty);
        const auto solve = [&](auto pull, auto keep) {
            const auto guess = [=](int index) {
                const Complex old = load(filter[index]);
                return (pull(index) + Complex{tracking ? old.re : 0, tracking ? old.im : 0} * temporal) * perGuess;
            };
            team.sumChannels(
                channels, share.count,
                [=](int channel, int f) {
                    const Complex z = load(seen[channel * frequencies + f]);
                    const Complex fit = z.conjugate() * guess(channel * frequencies + f);
                    return Floats<3>{fit.re, fit.im, z.squaredMagnitude()};
                },
                [=](int f, Floats<3> sums) {
                    store(gains[f], (load(labels[f]) - Complex{sums[0], sums[1]}) * (1 / (sums[2] + stiffness)));
                });
            team.sync();
            team.forEach(channels, share.count, [=](int channel, int f) {
                const int index = channel * frequencies + f;
                keep(index, guess(index) + load(seen[index]) * load(gains[f]));
            });
        };
        if (isDraft) {
            // The inverse transform spoils its input, so it gets a copy.
            solve([](int) { return Complex{0, 0}; },
                  [=](int index, Complex value) {
                      store(draft[index], value);
                      store(masked[index], value);
                  });
            return;
        }
        const float filterRate = learningRate(lane, 1);
        solve([=](int index) { return load(masked[index]) * (1 + penalty) - load(draft[index]); },
              [=](int index, Complex value) { store(filter[index], learn(load(filter[index]), value, filterRate)); });
        if (!tracking)
            team.forEach(channels, share.count, [=](int channel, int f) {
                store(memory[channel * frequencies + f], load(filter[channel * frequencies + f]));
            });
    }

private:
    /// Moving the label to the target gives the same filter as moving all the window's channels to the label.
    template <class Team>
    GOSHAWK_SHARED static void moveLabel(Team& team, const Context& context, const Lane& lane, Share share,
                                         Complex* factors, Complex* labels)
    {
        const int side = context.grid.side;
        const int columns = context.grid.spectrumColumns();
        const float* label = context.model(lane, context.layout.label);
        findShiftFactors(team, context.grid, lane.outcome.peak.shiftCells, factors);
        team.forEach(share.count, [=](int index) {
            const int f = share.first + index;
            const int y = rowOf(f, columns);
            store(labels[index], load(factors[y]) * load(factors[side + f - y * columns]) * label[f]);
        });
        team.sync();
    }
};

} // namespace goshawk
