#pragma once

#include "engine/tracking/backend.h"

namespace goshawk::cuda {

constexpr int mostLanes = 64;

std::unique_ptr<Backend> makeBackend(int deviceIndex, const Settings& settings, int runs, Transforms transforms);

} // namespace goshawk::cuda
