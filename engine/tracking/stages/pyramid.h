#pragma once

#include "engine/tracking/frame_view.h"

namespace goshawk {

/// Fills one row of a plane with the 2×2 means of the plane above. `Channels` is 1 for luma and 2 for chroma.
template <int Channels, class Team>
GOSHAWK_SHARED void halveRow(Team& team, const std::uint8_t* plane, int pitchBytes, int width, int height, int row,
                             std::uint8_t* out)
{
    const std::uint8_t* upper = plane + static_cast<std::ptrdiff_t>(2 * row) * pitchBytes;
    const std::uint8_t* lower = 2 * row + 1 < height ? upper + pitchBytes : upper;
    const auto mean = [=](int x, int right) {
        for (int channel = 0; channel < Channels; ++channel) {
            const int left = 2 * x * Channels + channel;
            const int sum = upper[left] + upper[left + right] + lower[left] + lower[left + right];
            out[x * Channels + channel] = static_cast<std::uint8_t>((sum + 2) / 4);
        }
    };
    team.forEach(width / 2, [=](int x) { mean(x, Channels); });
    if (width % 2 != 0)
        team.once([=] { mean(width / 2, 0); });
}

/// Makes one row of the level after `source`, with its chroma.
template <class Team>
GOSHAWK_SHARED void halveLevelRow(Team& team, std::uint8_t* bytes, FrameLevel source, int row)
{
    const FrameLevel target = source.halved();
    std::uint8_t* targetRow = bytes + static_cast<std::ptrdiff_t>(row) * target.pitchBytes();
    halveRow<1>(team, bytes + source.offsetBytes, source.pitchBytes(), source.width, source.height, row,
                targetRow + target.offsetBytes);
    if (row < target.chromaHeight())
        halveRow<2>(team, bytes + source.chromaOffsetBytes(), source.pitchBytes(), source.chromaWidth(),
                    source.chromaHeight(), row, targetRow + target.chromaOffsetBytes());
}

} // namespace goshawk
