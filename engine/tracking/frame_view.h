#pragma once

#include "engine/tracking/portable.h"

namespace goshawk {

/// One level of a frame: 8-bit luma, then interleaved chroma at half its size.
struct FrameLevel {
    int width;
    int height;
    size_t offsetBytes;

    // Each plane has spare columns and a spare row, so that a bilinear tap at the edge needs no test.
    GOSHAWK_SHARED int pitchBytes() const { return divideUp(width + 4, 32) * 32; }
    GOSHAWK_SHARED int chromaWidth() const { return (width + 1) / 2; }
    GOSHAWK_SHARED int chromaHeight() const { return (height + 1) / 2; }
    GOSHAWK_SHARED size_t chromaOffsetBytes() const { return offsetBytes + planeBytes(height); }
    GOSHAWK_SHARED size_t endBytes() const { return chromaOffsetBytes() + planeBytes(chromaHeight()); }
    GOSHAWK_SHARED FrameLevel halved() const { return {chromaWidth(), chromaHeight(), endBytes()}; }

private:
    GOSHAWK_SHARED size_t planeBytes(int rows) const
    {
        return static_cast<size_t>(pitchBytes()) * static_cast<size_t>(rows + 1);
    }
};

struct Rgb {
    float red;
    float green;
    float blue;
};

/// Turns a frame's bytes into colours from 0 to 1.
struct YuvDecoding {
    float lumaZero;
    float lumaScale;
    float redPerV;
    float greenPerU;
    float greenPerV;
    float bluePerU;

    GOSHAWK_SHARED float grey(float luma) const { return (luma - lumaZero) * lumaScale; }
    GOSHAWK_SHARED Rgb rgb(float luma, Vec2 chroma) const
    {
        const float base = grey(luma);
        const float u = chroma.x - 128;
        const float v = chroma.y - 128;
        return {clamped(base + redPerV * v, 0.0F, 1.0F), clamped(base + greenPerU * u + greenPerV * v, 0.0F, 1.0F),
                clamped(base + bluePerU * u, 0.0F, 1.0F)};
    }
};

/// A frame in a device's memory, in its stored orientation, with levels that each halve the one before.
struct FrameView {
    static constexpr int levels = 8;

    std::uint8_t* bytes;
    int storedWidth;
    int storedHeight;
    Vec2 displayedSizePx;
    /// Where the displayed picture's corner and unit steps lie in the stored one.
    Vec2 storedOrigin;
    Vec2 storedPerX;
    Vec2 storedPerY;
    YuvDecoding colours;

    GOSHAWK_SHARED Vec2 storedStep(Vec2 displayed) const { return storedPerX * displayed.x + storedPerY * displayed.y; }
    GOSHAWK_SHARED FrameLevel level(int index) const
    {
        FrameLevel found{storedWidth, storedHeight, 0};
        for (int step = 0; step < index; ++step)
            found = found.halved();
        return found;
    }
    GOSHAWK_SHARED size_t sizeBytes() const { return level(levels - 1).endBytes(); }
};

} // namespace goshawk
