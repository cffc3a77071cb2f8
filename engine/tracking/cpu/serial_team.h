#pragma once

#include "engine/tracking/cpu/transpose.h"
#include "engine/tracking/portable.h"

#include <cstring>

#ifdef __clang__
#define GOSHAWK_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define GOSHAWK_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace goshawk {

/// A Team does one share of a stage. On the GPU it is a thread block; here it is one thread, whose loops the compiler
/// vectorises. Every member makes every call, and the passes of a loop must not depend on each other.
class SerialTeam {
public:
    static constexpr bool isSerial = true;

    explicit SerialTeam(float* scratch) : m_scratch(scratch) {}

    /// At least as many floats as the stage's extent asks for, shared by the team.
    float* scratch() const { return m_scratch; }
    /// After this, each member sees what the others wrote before it.
    void sync() const {}

    template <class Body>
    void once(Body body) const
    {
        body();
    }

    template <class Body>
    void forEach(int count, Body body) const
    {
        GOSHAWK_INDEPENDENT
        for (int index = 0; index < count; ++index)
            body(index);
    }

    template <class Body>
    void forEach(int rows, int columns, Body body) const
    {
        for (int row = 0; row < rows; ++row)
            forEach(columns, [=](int column) { body(row, column); });
    }

    /// forEach(), as `keep(row * columns + column, valueAt(row, column))`. A GPU finds `Together` values before it
    /// keeps any, so that their loads overlap.
    template <int Together, class ValueAt, class Keep>
    void map(int rows, int columns, ValueAt valueAt, Keep keep) const
    {
        forEach(rows, columns, [=](int row, int column) { keep(row * columns + column, valueAt(row, column)); });
    }

    /// Of floats or ints in the scratch memory; their number and their place are multiples of 4.
    static void clear(void* words, int count) { std::memset(words, 0, sizeof(float) * static_cast<size_t>(count)); }

    /// forEach(), for a body that writes to computed places, which vectors would only slow down.
    template <class Body>
    void scatter(int count, Body body) const
    {
        for (int index = 0; index < count; ++index)
            body(index);
    }

    /// Adds each `voteAt(row, column, turn)` to `sums`, turn by turn. No two places may vote for one sum.
    template <int Votes, class VoteAt>
    void vote(int rows, int columns, float* sums, VoteAt voteAt) const
    {
        // A place's votes often go to the same sum, and would wait for each other if they came together.
        for (int row = 0; row < rows; ++row) {
            for (int turn = 0; turn < Votes; ++turn) {
#pragma GCC unroll 8
                for (int column = 0; column < columns; ++column) {
                    const Vote one = voteAt(row, column, turn);
                    sums[one.place] += one.amount;
                }
            }
        }
    }

    /// Of some squares whose side is a multiple of 8. Only a serial team has this.
    static void transpose(float* squares, int side, int count)
    {
        for (int square = 0; square < count; ++square)
            transposeInPlace(squares + static_cast<std::ptrdiff_t>(square) * side * side, side);
    }

    /// Adds one to `counters[binAt(row, column)]`, unless that is negative.
    template <class BinAt>
    void count(int rows, int columns, int* counters, BinAt binAt) const
    {
        std::array<int, blockSize> bins;
        for (int row = 0; row < rows; ++row) {
            for (int first = 0; first < columns; first += blockSize) {
                const int length = lesser(blockSize, columns - first);
                forEach(length, [&](int index) { bins[index] = binAt(row, first + index); });
                for (int index = 0; index < length; ++index)
                    counters[greater(bins[index], 0)] += bins[index] >= 0 ? 1 : 0;
            }
        }
    }

    /// Sums each of the Floats that `term(index)` gives, always in the same order. All members get the result.
    template <class Term>
    auto sum(int count, Term term) const
    {
        using Sums = decltype(term(0));
        Partials<Sums> partials{};
        for (int first = 0; first < count; first += blockSize)
            accumulate(partials, lesser(blockSize, count - first), [=](int index) { return term(first + index); });
        Sums sums{};
        for (size_t part = 0; part < sums.size(); ++part) {
            for (int half = blockSize / 2; half > 0; half /= 2)
                forEach(half, [&](int index) { partials[part][index] += partials[part][half + index]; });
            sums[part] = partials[part][0];
        }
        return sums;
    }

    /// For each index, sums the Floats of `term(channel, index)` over the channels and calls `keep(index, sums)`. A GPU
    /// loads `Together` channels at a time.
    template <int Together = 8, class Term, class Keep>
    void sumChannels(int channels, int count, Term term, Keep keep) const
    {
        using Sums = decltype(term(0, 0));
        for (int first = 0; first < count; first += blockSize) {
            const int length = lesser(blockSize, count - first);
            Partials<Sums> partials{};
            for (int channel = 0; channel < channels; ++channel)
                accumulate(partials, length, [=](int index) { return term(channel, first + index); });
            forEach(length, [&](int index) {
                keep(first + index, [&]<size_t... Part>(std::index_sequence<Part...>) {
                    return Sums{partials[Part][index]...};
                }(std::make_index_sequence<std::tuple_size_v<Sums>>{}));
            });
        }
    }

    template <class ValueAt>
    Maximum maximum(int count, ValueAt valueAt) const
    {
        Maximum top{-INFINITY, 0};
        Floats<blockSize> values;
        for (int first = 0; first < count; first += blockSize) {
            const int length = lesser(blockSize, count - first);
            int higher = 0;
            forEach(length, [&](int index) {
                values[index] = valueAt(first + index);
                higher += values[index] > top.value ? 1 : 0;
            });
            for (int index = 0; index < length && higher > 0; ++index)
                top = values[index] > top.value ? Maximum{values[index], first + index} : top;
        }
        return top;
    }

private:
    static constexpr int blockSize = 256;

    template <class Sums>
    using Partials = std::array<Floats<blockSize>, std::tuple_size_v<Sums>>;

    template <size_t Parts, class Term>
    void accumulate(std::array<Floats<blockSize>, Parts>& partials, int length, Term term) const
    {
        forEach(length, [&](int index) {
            const auto terms = term(index);
            [&]<size_t... Part>(std::index_sequence<Part...>) {
                ((partials[Part][index] += std::get<Part>(terms)), ...);
            }(std::make_index_sequence<Parts>{});
        });
    }

    float* m_scratch;
};

} // namespace goshawk
