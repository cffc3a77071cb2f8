#pragma once

#include "engine/tracking/backend.h"
#include "engine/tracking/cuda/resources.cuh"

#include <mutex>
#include <vector>

namespace goshawk::cuda {

/// Makes frames on one GPU, and outlives them. Threads may share it.
class FrameMaker {
public:
    explicit FrameMaker(int deviceIndex) : m_deviceIndex(deviceIndex) {}

    std::unique_ptr<FrameStorage> make(size_t sizeBytes);
    /// Why this build's kernels cannot run on the present GPU, if they cannot.
    static cudaError_t probe();

private:
    class Storage;

    /// What one upload needs. Each uploading thread borrows one, so uploads overlap each other and the tracking.
    struct Uploader {
        Stream stream = makeStream(Urgency::Low);
        PinnedArray<std::uint8_t> staging;
        size_t stagingBytes = 0;
    };

    /// Returns once what `use` queued has finished.
    void withUploader(const std::function<void(Uploader&)>& use);
    std::shared_ptr<std::uint8_t> allocate(size_t bytes);

    int m_deviceIndex;
    std::mutex m_mutex;
    std::vector<Uploader> m_idleUploaders;
    /// Allocating and freeing stall every thread's GPU work, so frames are cut from slabs.
    std::weak_ptr<std::uint8_t[]> m_slab;
    size_t m_slabLeftBytes = 0;
};

} // namespace goshawk::cuda
