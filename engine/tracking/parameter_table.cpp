#include "engine/core/error.h"
#include "engine/tracking/settings.h"

#include <fmt/format.h>

#include <cmath>

namespace goshawk {
namespace {

using enum Parameter::Scope;

struct Range {
    double least = 0;
    double most = 0;
    int stride = 0;
};

template <auto Field>
Parameter number(std::string_view name, Parameter::Scope scope, std::string_view unit, Range range,
                 std::string_view help)
{
    using Value = std::remove_reference_t<decltype(Settings{}.*Field)>;
    using Plain = std::conditional_t<std::is_same_v<Value, float>, float, int>;
    return {.name = name,
            .unit = unit,
            .scope = scope,
            .least = range.least,
            .most = range.most,
            .stride = range.stride,
            .choices = {},
            .help = help,
            .get = [](const Settings& settings) -> double { return static_cast<Plain>(settings.*Field); },
            .set = [](Settings& settings, double value) { settings.*Field = Value(static_cast<Plain>(value)); }};
}

template <auto Field>
Parameter choice(std::string_view name, Parameter::Scope scope, const std::vector<std::string_view>& choices,
                 std::string_view help)
{
    Parameter parameter = number<Field>(name, scope, "", {0, static_cast<double>(choices.size() - 1), 1}, help);
    parameter.choices = choices;
    return parameter;
}

Settings kcfPreset()
{
    return {{.filter = FilterKind::Kernelised, .windowPx = 128}, {.windowFactor = 2.5F, .labelWidth = 0.1F}};
}

Settings fastPreset()
{
    return {{.windowPx = 128, .scaleProbes = 13, .scaleProbeStep = 1.06F, .aspectProbes = 0}, {}};
}

const std::vector<std::pair<std::string, Settings>>& presets()
{
    static const std::vector<std::pair<std::string, Settings>> all{
        {"accurate", Settings{}}, {"fast", fastPreset()}, {"kcf", kcfPreset()}};
    return all;
}

} // namespace

std::span<const Parameter> parameters()
{
    using S = Settings;
    static const std::vector<Parameter> table{
        choice<&S::filter>("filter", All, {"kernelised", "masked"}, "The kind of filter; a preset sets it"),
        number<&S::windowPx>("window", All, "px", {32, 384, 8}, "Side of the square that the window is resampled to"),
        number<&S::windowFactor>("window_factor", All, "box sides", {1.5, 8}, "Size of the search window"),
        number<&S::labelWidth>("label_width", All, "box sides", {0.02, 0.3}, "Width of the peak that is trained for"),
        number<&S::lostTimeoutSeconds>("lost_timeout", All, "s", {0, INFINITY},
                                       "A run with no keyframe ahead ends once it has been lost for this long"),

        choice<&S::kernel>("kernel", Kernelised, {"gaussian", "linear"}, "How two windows are compared"),
        number<&S::kernelSigma>("kernel_sigma", Kernelised, "", {0.1, 10}, "Width of the Gaussian kernel"),
        number<&S::regularisation>("regularisation", Kernelised, "", {1e-6, 1}, "Weight of the ridge term"),
        number<&S::learningRate>("learning_rate", Kernelised, "a frame", {0, 1}, "Share of a new look in the template"),
        number<&S::scales>("scales", Kernelised, "", {1, 9, 2}, "Scales tried in each step"),
        number<&S::scaleStep>("scale_step", Kernelised, "ratio", {1.001, 1.3}, "From one scale to the next"),
        number<&S::angles>("angles", Kernelised, "", {1, 7, 2}, "Angles tried at each scale"),
        number<&S::angleStepDeg>("angle_step", Kernelised, "degrees", {0.5, 30}, "From one angle to the next"),

        number<&S::channels>("channels", Masked, "", {4, 32, 1}, "Feature channels kept after projection"),
        number<&S::smallestWindowPx>("smallest_window", Masked, "px", {0, 1000},
                                     "A small target's window grows towards this, by up to 40%"),
        number<&S::maskFactor>("mask_factor", Masked, "box sides", {0.5, 2}, "Size of the filter's mask"),
        number<&S::temporalWeight>("temporal_weight", Masked, "", {0, 1000}, "How firmly the filter keeps its past"),
        number<&S::colourWeight>("colour_weight", Masked, "share", {0, 0.9}, "Say of the colour map in the response"),
        number<&S::colourRate>("colour_rate", Masked, "a frame", {0, 1}, "Share of a new look in the histograms"),
        number<&S::probePx>("probe_size", Masked, "px", {16, 64, 4}, "Side of the patches that measure size and angle"),
        number<&S::scaleProbes>("scale_probes", Masked, "", {0, 33, 1}, "Patches that measure scale; under 3 fixes it"),
        number<&S::scaleProbeStep>("scale_probe_step", Masked, "ratio", {1.001, 1.3}, "From one of them to the next"),
        number<&S::aspectProbes>("aspect_probes", Masked, "", {0, 33, 1},
                                 "Patches that measure aspect ratio; under 3 fixes it"),
        number<&S::aspectProbeStep>("aspect_probe_step", Masked, "ratio", {1.001, 1.5}, "From one of them to the next"),
        number<&S::angleProbes>("angle_probes", Masked, "", {0, 33, 1},
                                "Patches that measure the angle of a rotated track; under 3 fixes it"),
        number<&S::angleProbeStepDeg>("angle_probe_step", Masked, "degrees", {0.5, 30}, "From one of them to the next"),
        number<&S::probeRate>("probe_rate", Masked, "a frame", {0, 1}, "Share of a new look in the probes' filters"),
        number<&S::probeGain>("probe_gain", Masked, "share", {0, 1}, "How much of a measured change is applied"),
        number<&S::learnAbove>("learn_above", Masked, "usual peaks", {0, 1}, "A weaker frame teaches nothing"),
        number<&S::lostBelow>("lost_below", Masked, "usual peaks", {0, 1}, "A weaker frame is lost"),
        number<&S::foundAbove>("found_above", Masked, "usual peaks", {0, 2}, "What a match found elsewhere must reach"),
    };
    return table;
}

std::vector<std::string> presetNames()
{
    std::vector<std::string> names;
    for (const auto& entry : presets())
        names.push_back(entry.first);
    return names;
}

Settings preset(std::string_view name)
{
    for (const auto& [known, settings] : presets())
        if (known == name)
            return settings;
    throw Error(fmt::format("there is no preset '{}'; there are {}", name, fmt::join(presetNames(), ", ")));
}

} // namespace goshawk
