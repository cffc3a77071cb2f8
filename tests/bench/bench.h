#pragma once

// What the benchmarks share.

#include "engine/core/box_text.h"
#include "engine/core/error.h"
#include "engine/timing/step_rate.h"
#include "engine/tracking/devices.h"

#include <fmt/format.h>

namespace goshawk::bench {

using Arguments = std::vector<std::string>;

/// Runs `body` with the program's arguments, of which there must be at least `least`.
inline int run(int argc, char** argv, int least, const char* usage, void (*body)(const Arguments&))
{
    try {
        if (argc <= least)
            throw Error(fmt::format("usage: {} {}", argv[0], usage));
        body({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

inline Box boxOf(std::string_view argument)
{
    if (const std::optional<Box> box = parseBox(argument))
        return *box;
    throw Error(fmt::format("{} is not X,Y,W,H", argument));
}

/// The optional argument at `index`.
inline std::string deviceOf(const Arguments& arguments, size_t index)
{
    return index < arguments.size() ? arguments[index] : "auto";
}

} // namespace goshawk::bench
