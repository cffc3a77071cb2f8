#pragma once

#include "engine/tracking/backend.h"
#include "engine/video/video.h"

namespace goshawk {

enum class Decoding {
    /// On the GPU if the video is long enough to repay starting its decoders.
    Auto,
    Cpu,
    /// Wherever the GPU has a decoder for the footage.
    Gpu,
};

struct CacheOptions {
    /// Zero takes a share of the device's free memory.
    size_t budgetBytes = 0;
    /// Keep frames that nobody wishes for, while there is room; worth it where edits will come back to them.
    bool keepsUsedFrames = false;
    Decoding decoding = Decoding::Auto;
    /// Zero takes as many as pay.
    int mostDecoders = 0;
};

/// How many frames a cache holds, and how many decoders fill it.
struct DecoderPlan {
    int capacity = 0;
    /// How far ahead a run must wish in order to keep all decoders busy.
    int readAhead = 0;
    int decoders = 1;
    int threadsPerDecoder = 1;
    bool onGpu = false;

    DecoderPlan(const VideoInfo& info, const Device& device, int threads, const CacheOptions& options,
                bool decodesOnGpu);
    /// Such as "4 NVDEC decoders".
    std::string text() const;
};

bool wantsGpuDecoding(const VideoInfo& info, const Device& device, int threads, Decoding decoding);

} // namespace goshawk
