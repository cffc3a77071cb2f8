#pragma once

// The transforms of the presets' window sizes, done by a team in its scratch memory, so that they can share a kernel
// with the stages around them. They give what cuFFT and FFTW give, which serve every other size.

#include "engine/tracking/context.h"
#include "engine/tracking/stages/butterflies.h"

namespace goshawk {

/// Unnormalised 2-D transforms of two real planes at once, as the two parts of one complex plane.
template <int Side>
class PairTransform {
public:
    static constexpr int threads = 8 * Side;
    static constexpr int scratchFloats = 4 * Side * (Side + 1);

    /// Calls `keep(frequency, ofFirst, ofSecond)` for each frequency of the half spectrum.
    template <class Team, class Keep>
    GOSHAWK_SHARED static void forward(Team& team, const float* first, const float* second, Keep keep)
    {
        const Square<Team> one{team.scratch()};
        const Square<Team> other{team.scratch() + scratchFloats / 2};
        columnsToRows(
            team, [=](int y, int x) { return Complex{first[y * Side + x], second[y * Side + x]}; }, one, other);
        columnsToRows(team, other, other, one);
        // A real plane's spectrum mirrors itself, which tells the two apart.
        const auto separate = [=](int y, int x, int mirroredX) {
            const Complex here = one(y, x) * 0.5F;
            const Complex mirrored = one(opposite(y), mirroredX).conjugate() * 0.5F;
            keep(y * columns + x, here + mirrored, timesMinusI(here - mirrored));
        };
        team.forEach(Side, Side / 2, [=](int y, int x) { separate(y, x + 1, Side - 1 - x); });
        team.scatter(Side, [=](int y) { separate(y, 0, 0); });
    }

    /// Calls `keep(y, x, ofFirst, ofSecond)` for each cell.
    template <class Team, class Keep>
    GOSHAWK_SHARED static void inverse(Team& team, const Complex* first, const Complex* second, Keep keep)
    {
        const Square<Team> one{team.scratch()};
        const Square<Team> other{team.scratch() + scratchFloats / 2};
        // The inverse is the conjugate of the forward transform of the conjugate.
        team.forEach(Side, Side / 2, [=](int y, int x) {
            const int f = y * columns + x;
            const Complex left = load(first[f]) - timesMinusI(load(second[f]));
            const Complex right = load(first[f + 1]) + timesMinusI(load(second[f + 1]));
            one.set(y, x, left.conjugate());
            one.set(opposite(y), Side - 1 - x, right);
        });
        team.sync();
        columnsToRows(team, one, one, other);
        columnsToRows(team, other, other, one);
        team.forEach(Side, Side, [=](int y, int x) { keep(y, x, one(y, x).re, -one(y, x).im); });
    }

private:
    static constexpr int columns = Side / 2 + 1;
    static constexpr int eighth = Side / 8;

    /// Real parts, then imaginary parts. A GPU needs an odd pitch to write down a column at full speed.
    template <class Team>
    struct Square {
        static constexpr int pitch = Team::isSerial ? Side : Side + 1;
        static constexpr int partFloats = Side * pitch;
        float* parts;

        GOSHAWK_SHARED Complex operator()(int y, int x) const
        {
            return {parts[y * pitch + x], parts[partFloats + y * pitch + x]};
        }
        GOSHAWK_SHARED void set(int y, int x, Complex value) const
        {
            parts[y * pitch + x] = value.re;
            parts[partFloats + y * pitch + x] = value.im;
        }
    };

    GOSHAWK_SHARED static int opposite(int index) { return index == 0 ? 0 : Side - index; }

    /// Transforms each column of `from` into that row of `to`, with one column to a thread or a vector lane. `work`
    /// may be `from`.
    template <class Team, class Source>
    GOSHAWK_SHARED static void columnsToRows(Team& team, Source from, Square<Team> work, Square<Team> to)
    {
        static constexpr Points<Side> roots = rootsOfUnity<Side>();
        team.forEach(eighth, Side, [=](int phase, int x) {
            Points<8> points;
            GOSHAWK_UNROLL
            for (int index = 0; index < 8; ++index)
                store(points[index], from(phase + index * eighth, x));
            const Points<8> done = butterfly(points);
            work.set(phase, x, load(done[0]));
            GOSHAWK_UNROLL
            for (int index = 1; index < 8; ++index)
                work.set(phase + index * eighth, x, load(done[index]) * load(roots[phase * index]));
        });
        team.sync();
        team.forEach(8, Side, [=](int phase, int x) {
            Points<eighth> points;
            GOSHAWK_UNROLL
            for (int index = 0; index < eighth; ++index)
                store(points[index], work(phase * eighth + index, x));
            const Points<eighth> done = butterfly(points);
            GOSHAWK_UNROLL
            for (int index = 0; index < eighth; ++index) {
                const int frequency = phase + 8 * index;
                to.set(Team::isSerial ? frequency : x, Team::isSerial ? x : frequency, load(done[index]));
            }
        });
        team.sync();
        // Vector lanes cannot write down a column.
        if constexpr (Team::isSerial)
            team.transpose(to.parts, Side, 2);
    }
};

/// Some planes for each window, and their spectra.
struct PlaneSet {
    float* planes;
    Complex* spectra;
    int windows;
    int planesPerWindow = 1;
    /// Skips the lanes that do not learn from their frame.
    bool isTraining = false;
};

enum class Direction { Forward, Inverse };

/// A part is two planes. With `anySide` it only stands for a call to the back end's library.
template <int Side, Direction Way>
struct TransformStage {
    static constexpr const char* name = Way == Direction::Forward ? "forward" : "inverse";
    static constexpr int threads = PairTransform<Side>::threads;
    PlaneSet set;

    Extent extent(const Context& /*context*/) const
    {
        return {set.windows, divideUp(set.planesPerWindow, 2), PairTransform<Side>::scratchFloats};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, [[maybe_unused]] const Context& context, Place place) const
    {
        GOSHAWK_ASSUME(context.grid.side == Side); // for the stages that follow in the same kernel
        if (set.isTraining && !place.lane.learns)
            return;
        constexpr Grid grid{Side};
        const int first = place.item * set.planesPerWindow + 2 * place.part;
        const int second = first + (2 * place.part + 1 < set.planesPerWindow ? 1 : 0); // an odd one pairs with itself
        float* plane = itemOf(set.planes, first, grid.cells());
        float* otherPlane = itemOf(set.planes, second, grid.cells());
        Complex* spectrum = itemOf(set.spectra, first, grid.frequencies());
        Complex* otherSpectrum = itemOf(set.spectra, second, grid.frequencies());
        if constexpr (Way == Direction::Forward) {
            PairTransform<Side>::forward(team, plane, otherPlane, [=](int f, Complex one, Complex other) {
                store(otherSpectrum[f], other);
                store(spectrum[f], one);
            });
        } else {
            PairTransform<Side>::inverse(team, spectrum, otherSpectrum, [=](int y, int x, float one, float other) {
                otherPlane[y * Side + x] = other;
                plane[y * Side + x] = one;
            });
        }
    }
};

} // namespace goshawk
