#pragma once

// Input beyond these is refused. All are well above real use.

#include <cstddef>
#include <cstdint>

namespace goshawk {

/// Over three days at 30 frames a second.
constexpr int mostFrames = 10'000'000;
constexpr std::int64_t mostPixels = std::int64_t{8192} * 8192;
/// Of a box's corner and sides.
constexpr float largestCoordinatePx = 1e6F;
constexpr float smallestSidePx = 0.01F;
/// This leaves room to number new tracks after any.
constexpr int mostTrackIds = 2'000'000'000;
/// Of an annotation file, after unpacking.
constexpr size_t mostInputBytes = size_t{1} << 31U;
/// Of XML and JSON.
constexpr int deepestNesting = 64;
/// Labels, and attributes.
constexpr size_t mostNames = 10'000;

} // namespace goshawk
