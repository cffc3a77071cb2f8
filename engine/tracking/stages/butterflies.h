#pragma once

// Forward transforms of a few points that stay in registers.

#include "engine/tracking/portable.h"

namespace goshawk {

template <int Count>
using Points = std::array<Complex, static_cast<size_t>(Count)>;

GOSHAWK_SHARED Complex timesMinusI(Complex value)
{
    return {value.im, -value.re};
}

GOSHAWK_SHARED Points<3> butterfly(Points<3> x)
{
    constexpr float sin60 = 0.86602540F;
    const Complex sum = x[1] + x[2];
    const Complex middle = x[0] - sum * 0.5F;
    const Complex turn = timesMinusI(x[1] - x[2]) * sin60;
    return {x[0] + sum, middle + turn, middle - turn};
}

GOSHAWK_SHARED Points<4> butterfly(Points<4> x)
{
    const Complex evenSum = x[0] + x[2];
    const Complex evenGap = x[0] - x[2];
    const Complex oddSum = x[1] + x[3];
    const Complex oddGap = timesMinusI(x[1] - x[3]);
    return {evenSum + oddSum, evenGap + oddGap, evenSum - oddSum, evenGap - oddGap};
}

/// 2 and 3 share no factor, so in this order no point needs turning.
GOSHAWK_SHARED Points<6> butterfly(Points<6> x)
{
    const Points<3> even = butterfly(Points<3>{load(x[0]), load(x[2]), load(x[4])});
    const Points<3> odd = butterfly(Points<3>{load(x[3]), load(x[5]), load(x[1])});
    return {even[0] + odd[0], even[1] - odd[1], even[2] + odd[2], even[0] - odd[0], even[1] + odd[1], even[2] - odd[2]};
}

GOSHAWK_SHARED Points<8> butterfly(Points<8> x)
{
    constexpr float sin45 = 0.70710678F;
    const Points<4> even = butterfly(Points<4>{load(x[0]), load(x[2]), load(x[4]), load(x[6])});
    const Points<4> odd = butterfly(Points<4>{load(x[1]), load(x[3]), load(x[5]), load(x[7])});
    const Complex first = (timesMinusI(odd[1]) + odd[1]) * sin45;
    const Complex second = timesMinusI(odd[2]);
    const Complex third = (timesMinusI(odd[3]) - odd[3]) * sin45;
    return {even[0] + odd[0], even[1] + first, even[2] + second, even[3] + third,
            even[0] - odd[0], even[1] - first, even[2] - second, even[3] - third};
}

/// exp(−2πi·k/Count) for each k, from the power series, since std::cos cannot run while compiling.
template <int Count>
constexpr Points<Count> rootsOfUnity()
{
    Points<Count> roots{};
    for (int k = 0; k < Count; ++k) {
        const double angleRad = -2 * std::numbers::pi * k / Count;
        std::array<double, 4> byPowerOfI{};
        double term = 1;
        for (size_t power = 0; power < 48; ++power) {
            byPowerOfI[power % 4] += term;
            term *= angleRad / static_cast<double>(power + 1);
        }
        roots[k] = {static_cast<float>(byPowerOfI[0] - byPowerOfI[2]),
                    static_cast<float>(byPowerOfI[1] - byPowerOfI[3])};
    }
    return roots;
}

} // namespace goshawk
