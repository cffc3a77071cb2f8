#pragma once

#include "engine/core/cpu_budget.h"
#include "engine/tracking/backend.h"

namespace goshawk {

std::shared_ptr<Device> makeCpuDevice(std::shared_ptr<CpuBudget> budget);
std::unique_ptr<Backend> makeCpuBackend(CpuBudget& budget, const Settings& settings, int runs, Transforms transforms);

} // namespace goshawk
