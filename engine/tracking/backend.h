#pragma once

// What a device gives the tracker: memory, scheduling and transforms. Everything else is in pipeline.h.

#include "engine/timing/timing_record.h"
#include "engine/tracking/context.h"
#include "engine/tracking/device_failure.h"
#include "engine/video/nvdec.h"

#include <functional>
#include <memory>
#include <span>

namespace goshawk {

/// The memory of one frame and its levels. Each call says how they are laid out in it.
class FrameStorage {
public:
    virtual ~FrameStorage() = default;
    /// Has `fill` write the first level into host memory, takes that to the device and makes the other levels there.
    virtual void write(const FrameView& view, const std::function<void(std::uint8_t* bytes)>& fill) = 0;
    /// The same for a picture from this device's own decoder.
    virtual void take(const FrameView& /*view*/, const GpuPlanes& /*decoded*/)
    {
        throw Error("a picture on a GPU cannot be tracked on the CPU");
    }
    virtual std::uint8_t* deviceBytes() const = 0;
};

/// A pool of runs with one set of settings. For one thread at a time.
class Backend {
public:
    /// Called after each stage has finished, for tests and debugging; it makes a step much slower.
    using Observer = std::function<void(StageName)>;

    virtual ~Backend() = default;

    /// Runs tasks that are sorted by wave, and waits once for them all. Outcomes of skipped tasks are left as they are.
    virtual void execute(std::span<const Task> tasks, std::span<Outcome> outcomes) = 0;
    /// After a call with one task, lane 0 of these buffers holds its work.
    virtual const Context& context() const = 0;
    virtual void download(void* host, const void* device, size_t bytes) const = 0;
    virtual void upload(void* device, const void* host, size_t bytes) = 0;

    TimingSink* timings = nullptr;
    Observer observer;
    /// The number that wave 0 of the next call has in the timings.
    std::int64_t firstStep = 0;
};

/// How much work makes one call to a device worth its cost, while it still returns within a few milliseconds.
struct Appetite {
    int runs = 0;
    int runFrames = 0;
};

/// A CPU or a GPU. Threads may share it; it must outlive its frames and trackers.
class Device {
public:
    virtual ~Device() = default;

    virtual bool isGpu() const = 0;
    virtual std::string name() const = 0;
    virtual size_t freeBytes() const = 0;
    virtual Appetite appetite() const = 0;
    /// How many of its own video decoders pay side by side; zero if it has none.
    virtual int videoDecoders() const { return 0; }
    virtual std::shared_ptr<const CudaHandles> makeDecoderHandles() { return nullptr; }
    virtual std::unique_ptr<FrameStorage> makeFrameStorage(size_t sizeBytes) = 0;
    virtual std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs, Transforms transforms) = 0;
};

} // namespace goshawk
