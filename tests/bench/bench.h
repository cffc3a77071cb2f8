#pragma once

// What the benchmarks share.

#include "engine/core/error.h"
#include "engine/core/text.h"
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

inline Box parseBox(std::string_view text)
{
    std::vector<float> values;
    for (const std::string_view cell : split(text, ','))
        values.push_back(parseNumber<float>(cell).value_or(NAN));
    values.resize(4, NAN);
    return {values[0], values[1], values[2], values[3]};
}

} // namespace goshawk::bench
