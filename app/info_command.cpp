#include "app/commands.h"
#include "app/facts.h"
#include "engine/video/video.h"

namespace goshawk::app {

void runInfo(const InfoArguments& arguments)
{
    const VideoInfo info = openInterruptibly(arguments.video)->info();
    const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6; };
    printFacts({{"frames", info.frames()},
                {"width", info.geometry.width},
                {"height", info.geometry.height},
                {"fps", rounded(info.framesPerSecond())},
                {"duration", rounded(info.frames() / info.framesPerSecond())},
                {"codec", info.codec},
                {"pixel_format", info.pixelFormat}},
               arguments.json);
}

} // namespace goshawk::app
