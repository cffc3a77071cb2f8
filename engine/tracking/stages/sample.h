#pragma once

#include "engine/tracking/stages/windows.h"

namespace goshawk {

/// Four consecutive bytes, the first one lowest.
GOSHAWK_SHARED std::uint32_t loadFourBytes(const std::uint8_t* bytes, int offset)
{
#ifdef __CUDA_ARCH__
    // A GPU cannot load an unaligned word. Loads of bytes that go unused are dropped.
    const std::uint8_t* at = bytes + offset;
    return __ldg(at) | __ldg(at + 1) << 8U | __ldg(at + 2) << 16U | __ldg(at + 3) << 24U;
#else
    using UnalignedWord [[gnu::aligned(1), gnu::may_alias]] = std::uint32_t;
    return *reinterpret_cast<const UnalignedWord*>(bytes + offset);
#endif
}

/// Reads one plane of a frame bilinearly, repeating its edge.
struct PlaneReader {
    const std::uint8_t* bytes;
    int pitchBytes;
    Vec2 last;

    /// `at` counts from the centre of the first pixel. Of a luma plane (one channel) only x means something.
    template <int Channels>
    GOSHAWK_SHARED Vec2 read(Vec2 at) const
    {
        const float x = clamped(at.x, 0.0F, last.x);
        const float y = clamped(at.y, 0.0F, last.y);
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(y);
        const int offset = row * pitchBytes + column * Channels;
        const std::uint32_t upper = loadFourBytes(bytes, offset);
        const std::uint32_t lower = loadFourBytes(bytes, offset + pitchBytes);
        const auto along = [=](std::uint32_t word) {
            const auto byteAt = [=](unsigned index) { return real(static_cast<int>(word >> 8 * index & 255U)); };
            return blend(byteAt(0), byteAt(Channels), x - real(column));
        };
        return {blend(along(upper), along(lower), y - real(row)),
                blend(along(upper >> 8U), along(lower >> 8U), y - real(row))};
    }
};

/// A square of samples laid over a window, read from the first level where they lie close enough not to alias.
class WindowReader {
public:
    GOSHAWK_SHARED WindowReader(const FrameView& frame, const Pose& window, int samplesAcross)
        : m_colours(frame.colours)
    {
        const Vec2 stepPx = window.size * (1 / real(samplesAcross));
        const Vec2 along = Vec2{1, 0}.turned(window.angleRad);
        m_perColumn = frame.storedStep(along * stepPx.x);
        m_perRow = frame.storedStep(Vec2{-along.y, along.x} * stepPx.y);
        m_first = frame.storedOrigin + frame.storedStep(window.centre) -
                  (m_perColumn + m_perRow) * (real(samplesAcross - 1) / 2);

        constexpr float widestStepPx = 1.5F;
        const float meanStepPx = std::sqrt(m_perColumn.length() * m_perRow.length());
        float shrink = 1;
        int index = 0;
        for (; index + 1 < FrameView::levels && meanStepPx * shrink > widestStepPx; ++index)
            shrink /= 2;
        m_perColumn = m_perColumn * shrink;
        m_perRow = m_perRow * shrink;
        m_first = m_first * shrink;
        const FrameLevel level = frame.level(index);
        m_luma = {frame.bytes + level.offsetBytes, level.pitchBytes(), {real(level.width - 1), real(level.height - 1)}};
        m_chroma = {frame.bytes + level.chromaOffsetBytes(),
                    level.pitchBytes(),
                    {real(level.chromaWidth() - 1), real(level.chromaHeight() - 1)}};
    }

    GOSHAWK_SHARED float grey(int row, int column) const { return m_colours.grey(luma(point(row, column))); }
    GOSHAWK_SHARED Rgb rgb(int row, int column) const
    {
        const Vec2 at = point(row, column);
        return m_colours.rgb(luma(at), m_chroma.read<2>(at * 0.5F - Vec2{0.5F, 0.5F}));
    }

private:
    GOSHAWK_SHARED Vec2 point(int row, int column) const
    {
        return m_first + m_perRow * real(row) + m_perColumn * real(column);
    }
    GOSHAWK_SHARED float luma(Vec2 at) const { return m_luma.read<1>(at - Vec2{0.5F, 0.5F}).x; }

    YuvDecoding m_colours;
    Vec2 m_first{};
    Vec2 m_perColumn{};
    Vec2 m_perRow{};
    PlaneReader m_luma{};
    PlaneReader m_chroma{};
};

/// Cuts each window out of its frame: scaled, turned, and padded at the border.
struct SampleStage {
    static constexpr const char* name = "sample";
    Pass pass;

    GOSHAWK_SHARED int bandRows(const Context& context, int side) const
    {
        return clamped(context.partition.pixels / side, 1, side);
    }
    GOSHAWK_SHARED int bands(const Context& context, int side) const { return divideUp(side, bandRows(context, side)); }

    Extent extent(const Context& context) const
    {
        const int colourBands = pass.cellColours ? bands(context, pass.grid.side) : 0;
        return {.windows = pass.windows, .parts = bands(context, pass.grid.sidePx()) + colourBands};
    }

    template <class Team>
    GOSHAWK_SHARED void operator()(Team& team, const Context& context, Place place) const
    {
        const Lane& lane = context.lanes[place.lane];
        if (!usesWindow(context, pass, lane, place.window))
            return;
        const int pixelBands = bands(context, pass.grid.sidePx());
        const bool ofCells = place.part >= pixelBands;
        const int side = ofCells ? pass.grid.side : pass.grid.sidePx();
        const int planes = ofCells ? 3 : pass.pixelPlanes;
        const int area = side * side;
        const Share rows = Share::of(side, bandRows(context, side), ofCells ? place.part - pixelBands : place.part);
        float* out =
            itemOf(itemOf(ofCells ? pass.cellColours : pass.pixels, place.item, planes * area), rows.first, side);

        const WindowReader reader(lane.task.frame, windowOf(context, pass.purpose, lane, place.window), side);
        if (planes == 1) {
            team.forEach(rows.count, side, [=](int row, int column) {
                out[row * side + column] = reader.grey(rows.first + row, column);
            });
            return;
        }
        team.forEach(rows.count, side, [=](int row, int column) {
            const Rgb colour = reader.rgb(rows.first + row, column);
            out[row * side + column] = colour.red;
            out[area + row * side + column] = colour.green;
            out[2 * area + row * side + column] = colour.blue;
        });
    }
};

} // namespace goshawk
