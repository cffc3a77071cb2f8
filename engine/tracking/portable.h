#pragma once

// Small types and maths that both the C++ and the CUDA compiler read.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>

#ifdef __CUDACC__
#define GOSHAWK_SHARED __host__ __device__ __forceinline__
#else
#define GOSHAWK_SHARED inline
#endif

#if defined(__CUDA_ARCH__)
#define GOSHAWK_UNROLL _Pragma("unroll")
#define GOSHAWK_ASSUME(condition) __builtin_assume(condition)
#elif defined(__CUDACC__)
#define GOSHAWK_UNROLL
#define GOSHAWK_ASSUME(condition)
#else
#define GOSHAWK_UNROLL _Pragma("GCC unroll 64")
#define GOSHAWK_ASSUME(condition)
#endif

namespace goshawk {

constexpr float pi = 3.14159265358979F;

template <int Count>
using Floats = std::array<float, static_cast<size_t>(Count)>;

// By value, unlike std::min and std::clamp, so that they vectorise and may take constants in device code.
template <class Number>
GOSHAWK_SHARED Number lesser(Number a, Number b)
{
    return a < b ? a : b;
}

template <class Number>
GOSHAWK_SHARED Number greater(Number a, Number b)
{
    return a > b ? a : b;
}

/// NaN becomes `low`.
template <class Number>
GOSHAWK_SHARED Number clamped(Number value, Number low, Number high)
{
    return lesser(greater(value, low), high);
}

GOSHAWK_SHARED float real(int value)
{
    return static_cast<float>(value);
}

GOSHAWK_SHARED float squared(float value)
{
    return value * value;
}

GOSHAWK_SHARED int divideUp(int total, int share)
{
    return (total + share - 1) / share;
}

/// `index / columns`: exact at the sizes of a window, and far cheaper than dividing integers.
GOSHAWK_SHARED int rowOf(int index, int columns)
{
    return static_cast<int>((real(index) + 0.5F) * (1 / real(columns)));
}

/// exp(−amount), and 1 for a negative amount. Unlike std::exp it vectorises.
GOSHAWK_SHARED float decayBy(float amount)
{
    const float halvings = clamped(amount, 0.0F, 80.0F) * std::numbers::log2e_v<float>;
    const int whole = static_cast<int>(halvings + 0.5F); // NOLINT(bugprone-incorrect-roundings): never negative
    const float rest = (real(whole) - halvings) * std::numbers::ln2_v<float>;
    float series = 1;
    GOSHAWK_UNROLL
    for (int power = 7; power > 0; --power)
        series = 1 + series * rest * (1 / real(power));
    return series * std::bit_cast<float>((127 - whole) << 23);
}

/// `rate` of the way from `from` to `to`.
template <class Value>
GOSHAWK_SHARED Value blend(Value from, Value to, float rate)
{
    return from + (to - from) * rate;
}

/// The signed offset that a cyclic index stands for.
GOSHAWK_SHARED int signedOffset(int index, int count)
{
    return index > count / 2 ? index - count : index;
}

struct Vec2 {
    float x;
    float y;

    GOSHAWK_SHARED Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    GOSHAWK_SHARED Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    GOSHAWK_SHARED Vec2 operator*(Vec2 other) const { return {x * other.x, y * other.y}; }
    GOSHAWK_SHARED Vec2 operator/(Vec2 other) const { return {x / other.x, y / other.y}; }
    GOSHAWK_SHARED Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
    GOSHAWK_SHARED float length() const { return std::sqrt(x * x + y * y); }
    /// Of a size: the side of the square with the same area.
    GOSHAWK_SHARED float meanSide() const { return std::sqrt(x * y); }
    /// Clockwise on screen, where y points down.
    GOSHAWK_SHARED Vec2 turned(float angleRad) const
    {
        const float cos = std::cos(angleRad);
        const float sin = std::sin(angleRad);
        return {x * cos - y * sin, x * sin + y * cos};
    }
};

/// Laid out as FFTW and cuFFT lay out their complex numbers.
struct alignas(8) Complex {
    float re;
    float im;

    GOSHAWK_SHARED Complex operator+(Complex other) const { return {re + other.re, im + other.im}; }
    GOSHAWK_SHARED Complex operator-(Complex other) const { return {re - other.re, im - other.im}; }
    GOSHAWK_SHARED Complex operator*(float factor) const { return {re * factor, im * factor}; }
    GOSHAWK_SHARED Complex operator*(Complex other) const
    {
        return {re * other.re - im * other.im, re * other.im + im * other.re};
    }
    GOSHAWK_SHARED Complex conjugate() const { return {re, -im}; }
    GOSHAWK_SHARED float squaredMagnitude() const { return re * re + im * im; }
    GOSHAWK_SHARED static Complex unit(float angleRad) { return {std::cos(angleRad), std::sin(angleRad)}; }
};

// GCC copies a whole Complex as one 64-bit integer, which stops a loop from being vectorised.
GOSHAWK_SHARED Complex load(const Complex& from)
{
    return {from.re, from.im};
}

GOSHAWK_SHARED void store(Complex& to, Complex value)
{
    to.re = value.re;
    to.im = value.im;
}

/// Something to add to one of some sums.
struct Vote {
    std::ptrdiff_t place;
    float amount;
};

/// The largest of some values, and the first place where it stands.
struct Maximum {
    float value;
    int index;
};

} // namespace goshawk
