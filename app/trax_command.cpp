#include "app/arguments.h"
#include "engine/formats/trax.h"
#include "engine/tracking/devices.h"

#include <csignal>
#include <iostream>

namespace goshawk::app {

void runTrax(const TraxArguments& arguments)
{
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, SIG_DFL); // it writes no file, and mostly waits for a line
    const Settings settings = settingsOf(arguments.tracker);
    const EngineOptions options = engineOptionsOf(arguments.tracker);
    const DeviceChoice choice = openDevice(options.device, std::make_shared<CpuBudget>(options.threads));
    serveTrax(std::cin, std::cout, *choice.device, settings, arguments.rotated);
}

} // namespace goshawk::app
