#pragma once

// The face of the CUDA module, which is loaded at run time so that Goshawk starts without NVIDIA's libraries.

#include "engine/tracking/backend.h"

namespace goshawk {

constexpr const char* cudaDriverFile = "libcuda.so.1";
constexpr const char* cudaModuleFile = "libgoshawk-cuda.so";
constexpr const char* cudaModuleEntry = "goshawkOpenCudaDevice";

/// The caller owns the result. Throws an Error with the remedy if that GPU cannot be used.
extern "C" [[gnu::visibility("default")]] Device* goshawkOpenCudaDevice(int index);

} // namespace goshawk
