#pragma once

#include "engine/core/error.h"

namespace goshawk {

/// A GPU has stopped working or has no memory left. Its frames and trackers are then of no further use.
class DeviceFailure : public Error {
public:
    DeviceFailure(const std::string& cause, bool outOfMemory)
        : Error("the GPU failed: " + cause), isOutOfMemory(outOfMemory)
    {
    }

    bool isOutOfMemory;
};

} // namespace goshawk
