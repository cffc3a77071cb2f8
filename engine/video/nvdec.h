#pragma once

// What a GPU and its video decoder need to know of each other, without CUDA's or FFmpeg's headers.

#include <cstdint>

namespace goshawk {

/// The driver's CUcontext, and a CUstream for one decoder.
struct CudaHandles {
    void* context = nullptr;
    void* stream = nullptr;
};

/// A decoded picture in a GPU's memory: luma, and interleaved chroma at half its size.
struct GpuPlanes {
    const std::uint8_t* luma = nullptr;
    const std::uint8_t* chroma = nullptr;
    int pitchBytes = 0;
    /// 1, or 2 for samples that fill the high bits of 16.
    int sampleBytes = 1;
    /// The pixels are ready for work that is queued on this CUstream.
    void* stream = nullptr;
};

} // namespace goshawk
