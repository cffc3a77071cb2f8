#pragma once

#include "tests/support/support.h"

namespace goshawk::test {

// In metres and seconds.
constexpr double gravity = 9.81;
constexpr double ballSpeedAcross = 3;

/// Films a throw at 100 px a metre, with frames 10 or 30 ms apart. Returns the ball's first box.
Box filmThrownBall(const fs::path& file);

/// Over its filled cells; NaN if the CSV has no such column.
double meanOfColumn(std::string_view csv, std::string_view name);

} // namespace goshawk::test
