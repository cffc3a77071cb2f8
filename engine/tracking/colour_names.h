#pragma once

#include <span>

namespace goshawk {

/// For each of 32³ colours (red fastest), ten values that say how much it is like each of eleven basic colours.
std::span<const float> colourNameTable();

} // namespace goshawk
