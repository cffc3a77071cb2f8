#pragma once

#include "engine/tracking/portable.h"

namespace goshawk::cuda {

constexpr int warpThreads = 32;

/// A thread block as a Team; cpu/serial_team.h says what each call does. The block is a whole number of warps, and
/// its size differs from stage to stage, which is why the reductions are not CUB's.
class BlockTeam {
public:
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
        for (int index = threadIdx.x; index < count; index += blockDim.x)
            body(index);
    }

    template <class Body>
    __device__ __forceinline__ void forEach(int rows, int columns, Body body) const
    {
        forEach(rows * columns, [&](int index) {
            const int row = rowOf(index, columns);
            body(row, index - row * columns);
        });
    }

    template <class Body>
    __device__ __forceinline__ void scatter(int count, Body body) const
    {
        forEach(count, body);
    }

    template <class BinAt>
    __device__ __forceinline__ void count(int rows, int columns, int* counters, BinAt binAt) const
    {
        forEach(rows, columns, [&](int row, int column) {
            if (const int bin = binAt(row, column); bin >= 0)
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

    template <class Term, class Keep>
    __device__ __forceinline__ void sumChannels(int channels, int count, Term term, Keep keep) const
    {
        forEach(count, [&](int index) {
            decltype(term(0, 0)) sums{};
#pragma unroll 8
            for (int channel = 0; channel < channels; ++channel)
                sums = add(sums, term(channel, index));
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
    template <size_t Count>
    __device__ __forceinline__ static std::array<float, Count> add(std::array<float, Count> a,
                                                                   std::array<float, Count> b)
    {
#pragma unroll
        for (size_t part = 0; part < Count; ++part)
            a[part] += b[part];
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
        value = inWarp < blockDim.x / warpThreads ? ofWarps[inWarp] : identity;
        __syncthreads();
        return reduceWarp(value, combine);
    }
};

} // namespace goshawk::cuda
