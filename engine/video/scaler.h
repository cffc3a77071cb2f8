#pragma once

// Converting and scaling pixels with libswscale, for this folder's sources only.

#include "engine/video/ffmpeg.h"

namespace goshawk {

/// What goes into a conversion, or comes out of it.
struct Side {
    int width = 0;
    int height = 0;
    int format = AV_PIX_FMT_NONE;
    bool fullRange = false;
    bool operator==(const Side&) const = default;
};

const AVPixFmtDescriptor& descriptorOf(const AVFrame& frame);
bool isRgb(const AVFrame& frame);
Side sideOf(const AVFrame& frame);
/// A stream that names no matrix is read as BT.601, as FFmpeg and so most training scripts read it.
AVColorSpace matrixOf(const AVFrame& frame);
void convert(const AVFrame& frame, const Side& to, std::array<std::uint8_t*, 4> planes, std::array<int, 4> pitches);

} // namespace goshawk
