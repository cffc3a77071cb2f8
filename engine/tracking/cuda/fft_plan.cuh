#pragma once

#include "engine/tracking/cuda/resources.cuh"

#include <cufft.h>
#include <dlfcn.h>

namespace goshawk::cuda {

/// Unnormalised real 2-D transforms of a batch of squares.
class FftPlan {
public:
    FftPlan(int side, int batch, bool isForward, const Stream& stream) : m_isForward(isForward)
    {
        int sizes[] = {side, side};
        require(m_cufft.planMany(&m_handle, 2, sizes, nullptr, 1, 0, nullptr, 1, 0, isForward ? CUFFT_R2C : CUFFT_C2R,
                                 batch));
        require(m_cufft.setStream(m_handle, stream.get()));
    }
    ~FftPlan() { m_cufft.destroy(m_handle); }
    FftPlan(const FftPlan&) = delete;
    FftPlan& operator=(const FftPlan&) = delete;

    void run(float* planes, cufftComplex* spectra) const
    {
        require(m_isForward ? m_cufft.forward(m_handle, planes, spectra) : m_cufft.inverse(m_handle, spectra, planes));
    }

private:
    /// Loaded on first use: the presets have transforms of their own, and so need only NVIDIA's driver.
    struct Library {
        template <class Function>
        Function find(const char* name) const
        {
            void* address = handle ? dlsym(handle, name) : nullptr;
            if (!address)
                throw DeviceFailure("on the GPU, these window sizes need cuFFT, and " + file + " was not found", false);
            return reinterpret_cast<Function>(address);
        }

        std::string file = "libcufft.so." + std::to_string(CUFFT_VER_MAJOR);
        void* handle = dlopen(file.c_str(), RTLD_LAZY);
        decltype(&cufftPlanMany) planMany = find<decltype(planMany)>("cufftPlanMany");
        decltype(&cufftSetStream) setStream = find<decltype(setStream)>("cufftSetStream");
        decltype(&cufftDestroy) destroy = find<decltype(destroy)>("cufftDestroy");
        decltype(&cufftExecR2C) forward = find<decltype(forward)>("cufftExecR2C");
        decltype(&cufftExecC2R) inverse = find<decltype(inverse)>("cufftExecC2R");
    };

    static void require(cufftResult status)
    {
        if (status == CUFFT_ALLOC_FAILED)
            check(cudaErrorMemoryAllocation);
        if (status != CUFFT_SUCCESS)
            throw DeviceFailure("cuFFT error " + std::to_string(status), false);
    }

    Library m_cufft;
    bool m_isForward;
    cufftHandle m_handle = 0;
};

} // namespace goshawk::cuda
