#include "app/arguments.h"

#include "engine/core/error.h"
#include "engine/tracking/devices.h"

namespace goshawk::app {

Settings settingsOf(const TrackerArguments& arguments, Settings base)
{
    if (!arguments.preset.empty())
        asUsage([&] { base = preset(arguments.preset); });
    if (!arguments.settingsFile.empty())
        assignFile(base, arguments.settingsFile);
    for (const std::string& assignment : arguments.assignments)
        asUsage([&] { assign(base, assignment); });
    return base;
}

Measurement measurementOf(const MotionArguments& arguments, Measurement base)
{
    const Measurement before = base;
    asUsage([&] {
        if (!arguments.calibration.empty())
            base.calibration = parseCalibration(arguments.calibration);
        if (!arguments.origin.empty()) {
            const std::vector<Point> points = parsePoints(arguments.origin);
            if (points.size() != 1)
                throw Error("--zero takes one point, X,Y");
            base.origin = points.front();
        }
        base.framesPerSecond = arguments.framesPerSecond.value_or(base.framesPerSecond);
        base.smoothingSeconds = arguments.smoothingSeconds.value_or(base.smoothingSeconds);
        requireValid(base);
    });
    base.yPointsUp = base.yPointsUp || arguments.yPointsUp;
    base.isAtBottom = base.isAtBottom || arguments.isAtBottom;
    base.isExported = base.isExported || arguments.addsColumns || arguments.smoothingSeconds || base != before;
    return base;
}

EngineOptions engineOptionsOf(const TrackerArguments& arguments)
{
    const std::string device = arguments.device.empty() ? "auto" : arguments.device;
    asUsage([&] { requireDeviceRequest(device); });
    const Decoding decoding = arguments.decodeOn == "cpu"   ? Decoding::Cpu
                              : arguments.decodeOn == "gpu" ? Decoding::Gpu
                                                            : Decoding::Auto;
    return {.device = device,
            .threads = arguments.threads,
            .cache = {.budgetBytes = arguments.cacheBytes, .decoding = decoding, .mostDecoders = arguments.decoders}};
}

} // namespace goshawk::app
