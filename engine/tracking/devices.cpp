#include "engine/tracking/devices.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/tracking/cpu/cpu_device.h"
#include "engine/tracking/cuda/cuda_module.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

namespace goshawk {
namespace {

std::optional<int> gpuIndexOf(std::string_view request)
{
    constexpr std::string_view numbered = "cuda:";
    if (request == "auto" || request == "cuda")
        return 0;
    const std::optional<int> index =
        parseNumber<int>(request.starts_with(numbered) ? request.substr(numbered.size()) : "");
    return index >= 0 ? index : std::nullopt;
}

/// The program or the shared library that this code is linked into.
std::filesystem::path ownFile()
{
    Dl_info symbol{};
    void* found = nullptr;
    dladdr1(reinterpret_cast<void*>(&ownFile), &symbol, &found, RTLD_DL_LINKMAP);
    const std::string_view library = static_cast<const link_map*>(found)->l_name;
    return std::filesystem::weakly_canonical(library.empty() ? "/proc/self/exe" : library);
}

std::shared_ptr<Device> openGpu(int index)
{
    // The driver comes first: without it, loading the CUDA libraries would only cost time.
    if (!dlopen(cudaDriverFile, RTLD_LAZY))
        throw Error("no NVIDIA driver is installed; if this machine has an NVIDIA card, install its driver");
    const std::filesystem::path module = ownFile().parent_path().parent_path() / "lib/goshawk" / cudaModuleFile;
    if (!exists(module))
        throw Error("this build has no CUDA module; install the CUDA toolkit (12.0 or later) and build again");
    // Never unloaded: timing records point to its string literals.
    void* handle = dlopen(module.c_str(), RTLD_NOW);
    void* entry = handle ? dlsym(handle, cudaModuleEntry) : nullptr;
    if (!entry)
        throw Error(fmt::format("the CUDA module did not load ({})",
                                dlerror())); // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread
    return std::shared_ptr<Device>(reinterpret_cast<decltype(&goshawkOpenCudaDevice)>(entry)(index));
}

} // namespace

bool isDeviceRequest(std::string_view request)
{
    return request == "cpu" || gpuIndexOf(request);
}

void requireDeviceRequest(std::string_view request)
{
    if (!isDeviceRequest(request))
        throw Error(fmt::format("there is no device '{}'; there are auto, cpu, cuda and cuda:N", request));
}

DeviceChoice openDevice(std::string_view request, std::shared_ptr<CpuBudget> budget)
{
    requireDeviceRequest(request);
    std::string whyNotGpu;
    if (const std::optional<int> index = gpuIndexOf(request)) {
        try {
            return {openGpu(*index), ""};
        } catch (const std::exception& error) {
            if (request != "auto")
                throw Error(fmt::format("{} cannot be used: {}", request, error.what()));
            whyNotGpu = error.what();
        }
    }
    return {makeCpuDevice(std::move(budget)), whyNotGpu};
}

std::jthread warmUpDevice(std::string request)
{
    return std::jthread([request = std::move(request)] {
        try {
            openDevice(request);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the real opening reports it
        }
    });
}

} // namespace goshawk
