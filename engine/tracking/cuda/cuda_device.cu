#include "engine/tracking/cuda/block_team.cuh"
#include "engine/tracking/cuda/cuda_backend.cuh"
#include "engine/tracking/cuda/cuda_module.h"
#include "engine/tracking/cuda/resources.cuh"
#include "engine/tracking/stages/pyramid.h"

#include <mutex>
#include <vector>

namespace goshawk::cuda {
namespace {

__global__ void halveLevel(std::uint8_t* bytes, FrameLevel source)
{
    const BlockTeam team;
    halveLevelRow(team, bytes, source, static_cast<int>(blockIdx.x));
}

/// What one upload needs. Each uploading thread borrows one, so uploads overlap each other and the tracking.
struct Uploader {
    Stream stream = makeStream();
    PinnedArray<std::uint8_t> staging;
    size_t stagingBytes = 0;
};

class CudaDevice final : public Device {
public:
    CudaDevice(int index, std::string name) : m_index(index), m_name(std::move(name)) {}

    bool isGpu() const override { return true; }
    std::string name() const override { return m_name; }
    Appetite appetite() const override { return {mostLanes, 16 * mostLanes}; }

    size_t freeBytes() const override
    {
        size_t freeBytes = 0;
        size_t totalBytes = 0;
        check(cudaSetDevice(m_index));
        check(cudaMemGetInfo(&freeBytes, &totalBytes));
        return freeBytes;
    }

    std::unique_ptr<FrameStorage> makeFrameStorage(const FrameView& shape) override
    {
        return std::make_unique<Storage>(*this, shape);
    }

    std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs) override
    {
        return cuda::makeBackend(m_index, settings, runs);
    }

private:
    class Storage final : public FrameStorage {
    public:
        Storage(CudaDevice& device, const FrameView& shape) : m_device(device), m_firstLevel(shape.level(0))
        {
            device.withUploader([&](Uploader& uploader) {
                m_bytes = makeDeviceArray<std::uint8_t>(shape.sizeBytes(), uploader.stream);
            });
        }

        void write(const std::function<void(std::uint8_t*)>& fill) override
        {
            m_device.withUploader([&](Uploader& uploader) {
                const size_t bytes = m_firstLevel.endBytes();
                if (uploader.stagingBytes < bytes) {
                    uploader.staging = makePinnedArray<std::uint8_t>(bytes);
                    uploader.stagingBytes = bytes;
                }
                fill(uploader.staging.get());
                check(cudaMemcpyAsync(m_bytes.get(), uploader.staging.get(), bytes, cudaMemcpyHostToDevice,
                                      uploader.stream.get()));
                FrameLevel source = m_firstLevel;
                for (int level = 1; level < FrameView::levels; ++level, source = source.halved())
                    halveLevel<<<source.halved().height, 256, 0, uploader.stream.get()>>>(m_bytes.get(), source);
                check(cudaGetLastError());
            });
        }

        std::uint8_t* deviceBytes() const override { return m_bytes.get(); }

    private:
        CudaDevice& m_device;
        FrameLevel m_firstLevel;
        DeviceArray<std::uint8_t> m_bytes;
    };

    /// Returns once what `use` queued has finished.
    void withUploader(const std::function<void(Uploader&)>& use)
    {
        check(cudaSetDevice(m_index));
        std::unique_lock lock(m_mutex);
        if (m_idleUploaders.empty())
            m_idleUploaders.emplace_back();
        Uploader uploader = std::move(m_idleUploaders.back());
        m_idleUploaders.pop_back();
        lock.unlock();
        use(uploader);
        check(cudaStreamSynchronize(uploader.stream.get()));
        lock.lock();
        m_idleUploaders.push_back(std::move(uploader));
    }

    int m_index;
    std::string m_name;
    std::mutex m_mutex;
    std::vector<Uploader> m_idleUploaders;
};

std::string versionText(int version)
{
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

void requireGpu(int index)
{
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver) {
        int driver = 0;
        cudaDriverGetVersion(&driver);
        throw Error("the NVIDIA driver serves CUDA " + versionText(driver) + " and this build needs " +
                    versionText(CUDART_VERSION) + "; update the driver, or build with an older toolkit");
    }
    if (status == cudaErrorNoDevice)
        throw Error("the NVIDIA driver finds no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES");
    check(status);
    if (index >= count)
        throw Error("this machine's GPUs are cuda:0 to cuda:" + std::to_string(count - 1));
}

} // namespace
} // namespace goshawk::cuda

goshawk::Device* goshawk::goshawkOpenCudaDevice(int index)
{
    cuda::requireGpu(index);
    cudaDeviceProp properties{};
    cuda::check(cudaGetDeviceProperties(&properties, index));
    if (10 * properties.major + properties.minor < 75)
        throw Error(std::string(properties.name) + " is too old; Goshawk needs compute capability 7.5 or higher");
    cuda::check(cudaSetDevice(index));
    cudaFuncAttributes attributes{};
    if (const cudaError_t status = cudaFuncGetAttributes(&attributes, cuda::halveLevel); status != cudaSuccess)
        throw Error(std::string("this build cannot run on ") + properties.name + " (" + cudaGetErrorString(status) +
                    "); build it again with a toolkit that knows this card");
    return new cuda::CudaDevice(index, properties.name);
}
