#pragma once

#include "engine/tracking/context.h"

namespace goshawk {

/// Some rows of a frame level, and the next few levels that follow from them alone.
struct PyramidBand {
    /// Two passes make every level, and each has enough bands to keep a GPU busy.
    static constexpr int firstPassLevels = 3;

    std::uint8_t* bytes;
    FrameLevel source;
    int levels;

    /// Calls `pass(band)` for each pass in turn.
    template <class Pass>
    static void forEachPass(const FrameView& frame, Pass pass)
    {
        pass(PyramidBand{frame.bytes, frame.level(0), firstPassLevels});
        pass(PyramidBand{frame.bytes, frame.level(firstPassLevels), FrameView::levels - 1 - firstPassLevels});
    }

    /// Of the source's luma; they come down to one row of chroma.
    GOSHAWK_SHARED int rows() const { return 2 << levels; }
    GOSHAWK_SHARED int count() const { return divideUp(source.height, rows()); }

    template <class Team>
    GOSHAWK_SHARED void halve(Team& team, int band) const
    {
        FrameLevel from = source;
        for (int level = 1; level <= levels; ++level, from = from.halved()) {
            const FrameLevel to = from.halved();
            const int lumaRows = rows() >> level;
            team.sync();
            halvePlane<1>(team, {bytes + from.offsetBytes, from.pitchBytes(), from.width, from.height},
                          Share::of(to.height, lumaRows, band), bytes + to.offsetBytes, to.pitchBytes());
            halvePlane<2>(
                team, {bytes + from.chromaOffsetBytes(), from.pitchBytes(), from.chromaWidth(), from.chromaHeight()},
                Share::of(to.chromaHeight(), lumaRows / 2, band), bytes + to.chromaOffsetBytes(), to.pitchBytes());
        }
    }

private:
    struct Plane {
        const std::uint8_t* bytes;
        int pitchBytes;
        int width;
        int height;
    };

    /// Fills rows with the 2×2 means of a plane. `Channels` is 1 for luma and 2 for chroma.
    template <int Channels, class Team>
    GOSHAWK_SHARED static void halvePlane(Team& team, Plane from, Share rows, std::uint8_t* to, int toPitchBytes)
    {
        const auto mean = [=](int row, int x, int right) {
            const int y = rows.first + row;
            const std::uint8_t* upper = itemOf(from.bytes, 2 * y, from.pitchBytes);
            const std::uint8_t* lower = itemOf(from.bytes, lesser(2 * y + 1, from.height - 1), from.pitchBytes);
            for (int channel = 0; channel < Channels; ++channel) {
                const int left = 2 * x * Channels + channel;
                const int sum = upper[left] + upper[left + right] + lower[left] + lower[left + right];
                itemOf(to, y, toPitchBytes)[x * Channels + channel] = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        };
        team.forEach(rows.count, from.width / 2, [=](int row, int x) { mean(row, x, Channels); });
        if (from.width % 2 != 0)
            team.scatter(rows.count, [=](int row) { mean(row, from.width / 2, 0); });
    }
};

} // namespace goshawk
