#include "app/arguments.h"
#include "app/terminal.h"

#include <fmt/format.h>

namespace goshawk::app {

void runSettings(const TrackerArguments& arguments)
{
    const Settings settings = settingsOf(arguments);
    std::string text;
    for (const Parameter& parameter : parameters())
        if (parameter.appliesTo(settings))
            text += fmt::format("{:24} # {} ({}{}{})\n",
                                fmt::format("{}={}", parameter.name, parameter.valueText(settings)), parameter.help,
                                parameter.unit, parameter.unit.empty() ? "" : ": ", parameter.rangeText());
    printResult(text);
}

} // namespace goshawk::app
