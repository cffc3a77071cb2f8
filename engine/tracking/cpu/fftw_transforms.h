#pragma once

#include "engine/tracking/context.h"

struct fftwf_plan_s;

namespace goshawk {

/// Unnormalised real 2-D transforms of one size. Threads may share it.
class FftwTransforms {
public:
    explicit FftwTransforms(Grid grid);
    ~FftwTransforms();
    FftwTransforms(const FftwTransforms&) = delete;
    FftwTransforms& operator=(const FftwTransforms&) = delete;

    void forward(float* plane, Complex* spectrum) const;
    /// Spoils `spectrum`.
    void inverse(Complex* spectrum, float* plane) const;

private:
    fftwf_plan_s* m_forward = nullptr;
    fftwf_plan_s* m_inverse = nullptr;
};

} // namespace goshawk
