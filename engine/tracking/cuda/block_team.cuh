#pragma once

#include "engine/tracking/portable.h"

namespace goshawk::cuda {

constexpr int warpThreads = 32;

/// A thread block as a Team; cpu/serial_team.h says what each call does. Unlike CUB's, its reductions give
/// every thread the result.
template <int Threads>
class BlockTeam {
public:
    static_assert(Threads % warpThreads == 0);
    static constexpr bool isSerial = false;

    __device__ float* scratch() const
    {
        extern __shared__ float4 dynamicShared[];
        return reinterpret_cast<float*>(dynamicShared);
    }

    __device__ void sync() const { __syncthreads(); }

    template <class Body>
    __device__ __forceinline__ void once(Body body) const
    {
        if (threadIdx.x == 0)
            body();
    }

    template <class Body>
    __device__ __forceinline__ void forEach(int count, Body body) const
    {
        for (int first = 0; first < count; first += Threads)
            if (const int index = first + member(); index < count)
                body(index);
    }

    template <class Body>
    __device__ __forceinline__ void forEach(int rows, int columns, Body body) const
    {
        forEach(rows * columns, [&](int index) { atPlace(index, columns, body); });
    }

    template <int Together, class ValueAt, class Keep>
    __device__ __forceinline__ void map(int rows, int columns, ValueAt valueAt, Keep keep) const
    {
        const int count = rows * columns;
        for (int first = member(); first < count; first += Together * Threads) {
            decltype(valueAt(0, 0)) values[Together];
#pragma unroll
            for (int pass = 0; pass < Together; ++pass)
                values[pass] = atPlace(lesser(first + pass * Threads, count - 1), columns, valueAt);
#pragma unroll
            for (int pass = 0; pass < Together; ++pass)
                if (first + pass * Threads < count)
                    keep(first + pass * Threads, values[pass]);
        }
    }

    __device__ __forceinline__ void clear(void* words, int count) const
    {
        forEach(count / 4, [=](int index) { static_cast<int4*>(words)[index] = {}; });
    }

    template <class Body>
    __device__ __forceinline__ void scatter(int count, Body body) const
    {
        forEach(count, body);
    }

    template <int Votes, class VoteAt>
    __device__ __forceinline__ void vote(int rows, int columns, float* sums, VoteAt voteAt) const
    {
        forEach(rows, columns, [&](int row, int column) {
            Vote votes[Votes];
#pragma unroll
            for (int turn = 0; turn < Votes; ++turn)
                votes[turn] = voteAt(row, column, turn);
#pragma unroll
            for (const Vote& one : votes)
                sums[one.place] += one.amount;
        });
    }

    template <class BinAt>
    __device__ __forceinline__ void count(int rows, int columns, int* counters, BinAt binAt) const
    {
        map<4>(rows, columns, binAt, [&](int /*index*/, int bin) {
            if (bin >= 0)
                atomicAdd(counters + bin, 1);
        });
    }

    template <class Term>
    __device__ __forceinline__ auto sum(int count, Term term) const
    {
        using Sums = decltype(term(0));
        Sums sums{};
        forEach(count, [&](int index) { sums = add(sums, term(index)); });
        return reduce(sums, Sums{}, [](Sums a, Sums b) { return add(a, b); });
    }

    template <int Together = 8, class Term, class Keep>
    __device__ __forceinline__ void sumChannels(int channels, int count, Term term, Keep keep) const
    {
        using Sums = decltype(term(0, 0));
        forEach(count, [&](int index) {
            Sums sums{};
#pragma unroll 1
            for (int first = 0; first < channels; first += Together) {
                Sums terms[Together];
#pragma unroll
                for (int channel = 0; channel < Together; ++channel)
                    terms[channel] = term(lesser(first + channel, channels - 1), index);
#pragma unroll
                for (int channel = 0; channel < Together; ++channel)
                    sums = add(sums, terms[channel], first + channel < channels ? 1.0F : 0.0F);
            }
            keep(index, sums);
        });
    }

    template <class ValueAt>
    __device__ __forceinline__ Maximum maximum(int count, ValueAt valueAt) const
    {
        const auto higher = [](Maximum a, Maximum b) {
            return b.value > a.value || (b.value == a.value && b.index < a.index) ? b : a;
        };
        const Maximum none{-INFINITY, 0};
        Maximum top = none;
        forEach(count, [&](int index) { top = higher(top, Maximum{valueAt(index), index}); });
        return reduce(top, none, higher);
    }

private:
    __device__ __forceinline__ static int member()
    {
        __builtin_assume(threadIdx.x < Threads);
        return static_cast<int>(threadIdx.x);
    }

    template <class Body>
    __device__ __forceinline__ static auto atPlace(int index, int columns, Body body)
    {
        const auto row = static_cast<int>(static_cast<unsigned>(index) / static_cast<unsigned>(columns));
        return body(row, index - row * columns);
    }

    template <size_t Count>
    __device__ __forceinline__ static std::array<float, Count> add(std::array<float, Count> a,
                                                                   std::array<float, Count> b, float weight = 1)
    {
#pragma unroll
        for (size_t part = 0; part < Count; ++part)
            a[part] += b[part] * weight;
        return a;
    }

    /// Every thread of the warp gets the same bits, since `combine` commutes.
    template <class Value, class Combine>
    __device__ __forceinline__ static Value reduceWarp(Value value, Combine combine)
    {
#pragma unroll
        for (int distance = warpThreads / 2; distance > 0; distance /= 2) {
            int words[sizeof(Value) / sizeof(int)];
            memcpy(words, &value, sizeof value);
#pragma unroll
            for (int& word : words)
                word = __shfl_xor_sync(~0U, word, distance);
            Value other;
            memcpy(&other, words, sizeof other);
            value = combine(value, other);
        }
        return value;
    }

    template <class Value, class Combine>
    __device__ __forceinline__ static Value reduce(Value value, Value identity, Combine combine)
    {
        __shared__ Value ofWarps[warpThreads];
        const unsigned inWarp = threadIdx.x % warpThreads;
        value = reduceWarp(value, combine);
        if (inWarp == 0)
            ofWarps[threadIdx.x / warpThreads] = value;
        __syncthreads();
        value = inWarp < Threads / warpThreads ? ofWarps[inWarp] : identity;
        __syncthreads();
        return reduceWarp(value, combine);
    }
};

} // namespace goshawk::cuda
