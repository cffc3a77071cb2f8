#include "engine/tracking/cpu/fftw_transforms.h"

#include "engine/tracking/cpu/host_memory.h"

#include <fftw3.h>

#include <mutex>

namespace goshawk {
namespace {

/// Of all FFTW's calls, only executing a plan is safe on several threads.
std::mutex plannerMutex;

} // namespace

FftwTransforms::FftwTransforms(Grid grid)
{
    const HostMemory plane(sizeof(float) * static_cast<size_t>(grid.cells()));
    const HostMemory spectrum(sizeof(Complex) * static_cast<size_t>(grid.frequencies()));
    const std::scoped_lock lock(plannerMutex);
    // A measured plan could differ from run to run, and the last bits of every result with it.
    m_forward =
        fftwf_plan_dft_r2c_2d(grid.side, grid.side, plane.data<float>(), spectrum.data<fftwf_complex>(), FFTW_ESTIMATE);
    m_inverse =
        fftwf_plan_dft_c2r_2d(grid.side, grid.side, spectrum.data<fftwf_complex>(), plane.data<float>(), FFTW_ESTIMATE);
}

FftwTransforms::~FftwTransforms()
{
    const std::scoped_lock lock(plannerMutex);
    fftwf_destroy_plan(m_forward);
    fftwf_destroy_plan(m_inverse);
}

void FftwTransforms::forward(float* plane, Complex* spectrum) const
{
    fftwf_execute_dft_r2c(m_forward, plane, reinterpret_cast<fftwf_complex*>(spectrum));
}

void FftwTransforms::inverse(Complex* spectrum, float* plane) const
{
    fftwf_execute_dft_c2r(m_inverse, reinterpret_cast<fftwf_complex*>(spectrum), plane);
}

} // namespace goshawk
