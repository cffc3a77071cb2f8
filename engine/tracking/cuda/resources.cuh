#pragma once

// Error checks and owners for the CUDA runtime.

#include "engine/tracking/device_failure.h"

#include <cuda_runtime.h>

#include <memory>

namespace goshawk::cuda {

inline void check(cudaError_t status)
{
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // or the next launch would report it again
    throw DeviceFailure(cudaGetErrorString(status), status == cudaErrorMemoryAllocation);
}

template <auto Release>
struct Releaser {
    void operator()(auto* handle) const { Release(handle); }
};

template <class Element>
using DeviceArray = std::unique_ptr<Element[], Releaser<cudaFree>>;
/// Host memory that copies go to and from at full speed.
template <class Element>
using PinnedArray = std::unique_ptr<Element[], Releaser<cudaFreeHost>>;
using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using Graph = std::unique_ptr<CUgraph_st, Releaser<cudaGraphDestroy>>;
using GraphExec = std::unique_ptr<CUgraphExec_st, Releaser<cudaGraphExecDestroy>>;

enum class Urgency { Low, High };

inline Stream makeStream(Urgency urgency)
{
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, urgency == Urgency::High ? highest : lowest));
    return Stream(stream);
}

inline size_t freeDeviceBytes()
{
    size_t freeBytes = 0;
    size_t totalBytes = 0;
    check(cudaMemGetInfo(&freeBytes, &totalBytes));
    return freeBytes;
}

/// Zeroed by the time that later work on `stream` runs.
template <class Element>
DeviceArray<Element> makeDeviceArray(size_t count, const Stream& stream)
{
    Element* elements = nullptr;
    check(cudaMalloc(&elements, count * sizeof(Element)));
    DeviceArray<Element> array(elements);
    check(cudaMemsetAsync(elements, 0, count * sizeof(Element), stream.get()));
    return array;
}

template <class Element>
PinnedArray<Element> makePinnedArray(size_t count)
{
    Element* elements = nullptr;
    check(cudaHostAlloc(&elements, count * sizeof(Element), cudaHostAllocDefault));
    return PinnedArray<Element>(elements);
}

} // namespace goshawk::cuda
