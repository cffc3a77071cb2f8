#pragma once

#include "engine/tracking/context.h"

namespace goshawk {

/// Two neighbouring samples of `Channels` bytes each, the first byte lowest; above them may stand anything.
template <int Channels>
GOSHAWK_SHARED std::uint32_t loadTwoSamples(const std::uint8_t* bytes, int offset)
{
#ifdef __CUDA_ARCH__
    // A GPU cannot load an unaligned word.
    using Sample = std::conditional_t<Channels == 1, std::uint8_t, std::uint16_t>;
    const auto* at = reinterpret_cast<const Sample*>(bytes + offset);
    return __ldg(at) | static_cast<std::uint32_t>(__ldg(at + 1)) << 8U * Channels;
#else
    using UnalignedWord [[gnu::aligned(1), gnu::may_alias]] = std::uint32_t;
    return *reinterpret_cast<const UnalignedWord*>(bytes + offset);
#endif
}

/// A coordinate, as the pixel at or before it and the share of the one after. The plane repeats its edge.
struct Tap {
    int pixel;
    float share;

    /// `at` counts from the centre of the first pixel.
    GOSHAWK_SHARED Tap(float at, float last)
        : pixel(static_cast<int>(clamped(at, 0.0F, last))), share(clamped(at, 0.0F, last) - real(pixel))
    {
    }
};

/// Reads one plane of a frame bilinearly. Of a luma plane, which has one channel, only x means something.
template <int Channels>
struct PlaneReader {
    const std::uint8_t* bytes;
    int pitchBytes;
    Vec2 last;

    GOSHAWK_SHARED Vec2 readRow(int row, Tap x) const
    {
        const std::uint32_t word = loadTwoSamples<Channels>(bytes, row * pitchBytes + x.pixel * Channels);
        const auto byteAt = [=](unsigned index) { return real(static_cast<int>(word >> 8 * index & 255U)); };
        return {blend(byteAt(0), byteAt(Channels), x.share), blend(byteAt(1), byteAt(Channels + 1), x.share)};
    }

    GOSHAWK_SHARED Vec2 read(Vec2 at) const
    {
        const Tap x(at.x, last.x);
        const Tap y(at.y, last.y);
        return blend(readRow(y.pixel, x), readRow(y.pixel + 1, x), y.share);
    }
};

/// For one thread that goes down an upright window: the last two rows of a plane, read at the window's columns.
/// Neighbouring rows of samples share them, and such scattered reads are most of a CPU's cost.
template <int Channels>
class RowPair {
public:
    /// What lies between the two rows at each column.
    struct Between {
        const float* upper;
        const float* lower;
        int columns;
        float share;

        Vec2 operator[](int column) const
        {
            const int other = (Channels - 1) * columns + column;
            return blend(Vec2{upper[column], upper[other]}, Vec2{lower[column], lower[other]}, share);
        }
    };

    /// `memory` holds 2 × Channels × `columns` floats.
    RowPair(PlaneReader<Channels> plane, int columns, float* memory)
        : m_plane(plane), m_columns(columns), m_memory(memory)
    {
    }

    template <class Team, class PointAt>
    Between along(Team& team, PointAt pointAt)
    {
        const Tap y(pointAt(0).y, m_plane.last.y);
        for (int row = y.pixel; row <= y.pixel + 1; ++row) {
            if (std::exchange(m_held[row % 2], row) == row)
                continue;
            team.forEach(m_columns, [=, plane = m_plane, out = placeOf(row), columns = m_columns](int column) {
                const Vec2 value = plane.readRow(row, Tap(pointAt(column).x, plane.last.x));
                out[(Channels - 1) * columns + column] = value.y;
                out[column] = value.x;
            });
        }
        return {placeOf(y.pixel), placeOf(y.pixel + 1), m_columns, y.share};
    }

private:
    float* placeOf(int row) const { return itemOf(m_memory, row % 2, Channels * m_columns); }

    PlaneReader<Channels> m_plane;
    int m_columns;
    float* m_memory;
    std::array<int, 2> m_held{-1, -1};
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

    GOSHAWK_SHARED float grey(int row, int column) const
    {
        return m_colours.grey(m_luma.read(lumaPoint(row, column)).x);
    }
    GOSHAWK_SHARED Rgb rgb(int row, int column) const
    {
        return m_colours.rgb(m_luma.read(lumaPoint(row, column)).x, m_chroma.read(chromaPoint(row, column)));
    }

    /// Calls `keep(index, sample)` for the samples of some rows, which are Rgb or, as a float, grey.
    template <class Sample, class Team, class Keep>
    GOSHAWK_SHARED void read(Team& team, Share rows, int columns, Keep keep) const
    {
        constexpr bool isGrey = std::is_same_v<Sample, float>;
        if constexpr (Team::isSerial)
            if (m_perColumn.y == 0 && m_perRow.x == 0)
                return readUpright<isGrey>(team, rows, columns, keep);
        const auto sampleAt = [*this, rows](int row, int column) {
            if constexpr (isGrey)
                return grey(rows.first + row, column);
            else
                return rgb(rows.first + row, column);
        };
        team.template map<isGrey ? 4 : 2>(rows.count, columns, sampleAt, keep);
    }

private:
    GOSHAWK_SHARED Vec2 point(int row, int column) const
    {
        return m_first + m_perRow * real(row) + m_perColumn * real(column);
    }
    GOSHAWK_SHARED Vec2 lumaPoint(int row, int column) const { return point(row, column) - Vec2{0.5F, 0.5F}; }
    GOSHAWK_SHARED Vec2 chromaPoint(int row, int column) const { return point(row, column) * 0.5F - Vec2{0.5F, 0.5F}; }

    template <bool IsGrey, class Team, class Keep>
    void readUpright(Team& team, Share rows, int columns, Keep keep) const
    {
        RowPair<1> lumaRows(m_luma, columns, team.scratch());
        RowPair<2> chromaRows(m_chroma, columns, itemOf(team.scratch(), 2, columns));
        const YuvDecoding colours = m_colours;
        for (int row = rows.first; row < rows.first + rows.count; ++row) {
            const int first = (row - rows.first) * columns;
            const auto luma = lumaRows.along(team, [*this, row](int column) { return lumaPoint(row, column); });
            if constexpr (IsGrey) {
                team.forEach(columns, [=](int column) { keep(first + column, colours.grey(luma[column].x)); });
            } else {
                const auto chroma =
                    chromaRows.along(team, [*this, row](int column) { return chromaPoint(row, column); });
                team.forEach(columns,
                             [=](int column) { keep(first + column, colours.rgb(luma[column].x, chroma[column])); });
            }
        }
    }

    YuvDecoding m_colours;
    Vec2 m_first{};
    Vec2 m_perColumn{};
    Vec2 m_perRow{};
    PlaneReader<1> m_luma{};
    PlaneReader<2> m_chroma{};
};

} // namespace goshawk
