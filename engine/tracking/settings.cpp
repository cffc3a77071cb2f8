#include "engine/tracking/settings.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace goshawk {
namespace {

constexpr std::string_view endless = "off";

std::optional<double> parseValue(const Parameter& parameter, std::string_view text)
{
    if (parameter.choices.empty())
        return text == endless ? INFINITY : parseNumber<double>(text);
    return static_cast<double>(std::ranges::find(parameter.choices, text) - parameter.choices.begin());
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view value)
{
    throw Error(fmt::format("{} cannot be '{}'; it takes {}", parameter.name, value, parameter.rangeText()));
}

} // namespace

const Parameter& parameterNamed(std::string_view name)
{
    const auto found = std::ranges::find(parameters(), name, &Parameter::name);
    if (found == parameters().end())
        throw Error(fmt::format("there is no setting '{}'; `goshawk settings` lists them", name));
    return *found;
}

bool Parameter::appliesTo(const Settings& settings) const
{
    return scope == Scope::All || (scope == Scope::Masked) == (settings.filter == FilterKind::Masked);
}

std::string Parameter::valueText(const Settings& settings) const
{
    const double value = get(settings);
    if (!choices.empty() && allows(value))
        return std::string(choices[static_cast<size_t>(value)]);
    return std::isinf(value) ? std::string(endless) : fmt::format("{}", static_cast<float>(value));
}

std::string Parameter::rangeText() const
{
    if (!choices.empty())
        return fmt::format("{}", fmt::join(choices, " or "));
    if (std::isinf(most))
        return fmt::format("{} or more, or {}", least, endless);
    return fmt::format("{} to {}", least, most) + (stride > 1 ? fmt::format(" in steps of {}", stride) : "");
}

bool Parameter::allows(double value) const
{
    // Compared as stored, or a limit such as 1.001 would be out of its own range.
    const auto stored = static_cast<float>(value);
    return stored >= static_cast<float>(least) && stored <= static_cast<float>(most) &&
           (stride == 0 || std::fmod(value - least, stride) == 0);
}

void assign(Settings& settings, std::string_view assignment)
{
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw Error(fmt::format("'{}' is not of the form NAME=VALUE", assignment));
    const std::string name = lowerCase(trimmed(assignment.substr(0, equals)));
    const std::string text = lowerCase(trimmed(assignment.substr(equals + 1)));
    if (name == "preset") {
        settings = preset(text);
        return;
    }
    const Parameter& parameter = parameterNamed(name);
    if (!parameter.appliesTo(settings))
        throw Error(fmt::format("{} has no effect on this preset; `goshawk settings` lists what has", name));
    const std::optional<double> value = parseValue(parameter, text);
    if (!value || !parameter.allows(*value))
        refuse(parameter, text);
    parameter.set(settings, *value);
}

void assignLines(Settings& settings, std::string_view text)
{
    text = withoutByteOrderMark(text);
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = takeLine(text);
        try {
            if (const std::string_view assignment = trimmed(line.substr(0, line.find('#'))); !assignment.empty())
                assign(settings, assignment);
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", number, error.what()));
        }
    }
}

void assignFile(Settings& settings, const std::filesystem::path& path)
{
    constexpr size_t mostBytes = size_t{1} << 20U;
    const std::string lines = readFile(path, mostBytes + 1);
    if (lines.size() > mostBytes)
        throw Error(path, "is too large to be a file of settings");
    inFile(path, [&] { assignLines(settings, lines); });
}

std::string toLines(const Settings& settings)
{
    std::string lines;
    for (const Parameter& parameter : parameters())
        if (parameter.appliesTo(settings))
            lines += fmt::format("{}={}\n", parameter.name, parameter.valueText(settings));
    return lines;
}

void requireValid(const Settings& settings)
{
    for (const Parameter& parameter : parameters())
        if (!parameter.allows(parameter.get(settings)))
            refuse(parameter, parameter.valueText(settings));
}

} // namespace goshawk
