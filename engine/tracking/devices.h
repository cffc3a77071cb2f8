#pragma once

#include "engine/core/cpu_budget.h"
#include "engine/tracking/backend.h"

#include <thread>

namespace goshawk {

struct DeviceChoice {
    std::shared_ptr<Device> device;
    /// Why "auto" ended on the CPU; otherwise empty.
    std::string whyNotGpu;
};

/// "auto", "cpu", "cuda" or "cuda:N".
bool isDeviceRequest(std::string_view request);
/// Throws an Error if it is none.
void requireDeviceRequest(std::string_view request);

/// "auto" takes the first GPU if that works. A GPU that was asked for and cannot be used is an Error with the remedy.
DeviceChoice openDevice(std::string_view request, std::shared_ptr<CpuBudget> budget = std::make_shared<CpuBudget>());

/// Starts the GPU that `request` names, if any, so that openDevice() finds it ready while a video is still being read.
std::jthread warmUpDevice(std::string request);

} // namespace goshawk
