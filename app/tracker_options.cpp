#include "app/tracker_options.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/tracking/devices.h"

namespace goshawk::app {

Settings settingsOf(const TrackerArguments& arguments, Settings base)
{
    if (!arguments.preset.empty())
        asUsage([&] { base = preset(arguments.preset); });
    if (!arguments.settingsFile.empty()) {
        const std::string lines = readFile(arguments.settingsFile);
        inFile(arguments.settingsFile, [&] { assignLines(base, lines); });
    }
    for (const std::string& assignment : arguments.assignments)
        asUsage([&] { assign(base, assignment); });
    return base;
}

EngineOptions engineOptionsOf(const TrackerArguments& arguments)
{
    asUsage([&] { requireDeviceRequest(arguments.device); });
    const Decoding decoding = arguments.decodeOn == "cpu"   ? Decoding::Cpu
                              : arguments.decodeOn == "gpu" ? Decoding::Gpu
                                                            : Decoding::Auto;
    return {.device = arguments.device,
            .threads = arguments.threads,
            .cache = {.budgetBytes = arguments.cacheBytes, .decoding = decoding, .mostDecoders = arguments.decoders}};
}

} // namespace goshawk::app
