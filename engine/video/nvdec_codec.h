#pragma once

// NVDEC through FFmpeg's CUDA acceleration, whose parser is the CPU decoder's and so numbers frames alike.

#include "engine/video/ffmpeg.h"
#include "engine/video/video.h"

namespace goshawk {

/// Whether NVDEC is worth trying on such footage; a given card may still refuse it.
bool suitsNvdec(const VideoInfo& info);

/// Null if FFmpeg has none for this codec.
const AVCodec* findNvdecCodec(AVCodecID id);
/// Before the decoder is opened. It then fails where it would have fallen back on the CPU.
void attachNvdec(AVCodecContext& decoder, const CudaHandles& handles);

/// Whether this is an IDR picture of H.264, which makes the decoder forget all that came before.
bool isInstantRefresh(const AVCodecContext& decoder, const AVPacket& packet);

/// The layout of a frame's pixels, wherever they lie.
AVPixelFormat layoutOf(const AVFrame& frame);
/// Nothing for a frame in the host's memory.
std::optional<GpuPlanes> gpuPlanesOf(const AVFrame& frame);

} // namespace goshawk
