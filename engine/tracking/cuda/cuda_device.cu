#include "engine/tracking/cuda/cuda_backend.cuh"
#include "engine/tracking/cuda/cuda_frames.cuh"
#include "engine/tracking/cuda/cuda_module.h"

#include <cuda.h>
#include <dlfcn.h>

namespace goshawk::cuda {
namespace {

/// The runtime has no call for this. The driver is looked up, and not linked, so that building needs none.
CUcontext currentContext()
{
    static const auto getCurrent =
        reinterpret_cast<decltype(&cuCtxGetCurrent)>(dlsym(dlopen(cudaDriverFile, RTLD_LAZY), "cuCtxGetCurrent"));
    CUcontext context = nullptr;
    getCurrent(&context);
    return context;
}

class CudaDevice final : public Device {
public:
    CudaDevice(int index, const cudaDeviceProp& properties) : m_index(index), m_properties(properties), m_frames(index)
    {
    }

    bool isGpu() const override { return true; }
    std::string name() const override { return m_properties.name; }
    Appetite appetite() const override { return {mostLanes, 16 * mostLanes}; }

    size_t freeBytes() const override
    {
        check(cudaSetDevice(m_index));
        return freeDeviceBytes();
    }

    /// Two for each NVDEC engine, whose number CUDA does not tell: the data centre's chips have five to seven, and
    /// others mostly one or two.
    int videoDecoders() const override { return m_properties.minor == 0 && m_properties.major <= 10 ? 14 : 4; }

    std::shared_ptr<const CudaHandles> makeDecoderHandles() override
    {
        struct Owned : CudaHandles {
            Stream owner = makeStream(Urgency::Low);
        };
        check(cudaSetDevice(m_index));
        auto handles = std::make_shared<Owned>();
        handles->context = currentContext();
        handles->stream = handles->owner.get();
        return handles;
    }

    std::unique_ptr<FrameStorage> makeFrameStorage(size_t sizeBytes) override { return m_frames.make(sizeBytes); }

    std::unique_ptr<Backend> makeBackend(const Settings& settings, int runs, Transforms transforms) override
    {
        return cuda::makeBackend(m_index, settings, runs, transforms);
    }

private:
    int m_index;
    cudaDeviceProp m_properties;
    FrameMaker m_frames;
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
    if (const cudaError_t status = cuda::FrameMaker::probe(); status != cudaSuccess)
        throw Error(std::string("this build cannot run on ") + properties.name + " (" + cudaGetErrorString(status) +
                    "); build it again with a toolkit that knows this card");
    return new cuda::CudaDevice(index, properties);
}
