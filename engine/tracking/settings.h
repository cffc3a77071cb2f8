#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goshawk {

enum class FilterKind { Kernelised, Masked };
enum class KernelKind { Gaussian, Linear };

/// The settings that decide a tracker's memory and kernels; runs that differ in these cannot share a batch.
struct TrackerShape {
    FilterKind filter = FilterKind::Masked;
    int windowPx = 192;

    KernelKind kernel = KernelKind::Gaussian;
    int scales = 5;
    float scaleStep = 1.03F;
    int angles = 3;
    float angleStepDeg = 10;

    int channels = 16;
    int probePx = 32;
    int scaleProbes = 17;
    float scaleProbeStep = 1.05F;
    int aspectProbes = 9;
    float aspectProbeStep = 1.08F;
    int angleProbes = 9;
    float angleProbeStepDeg = 5;

    bool operator==(const TrackerShape&) const = default;
};

/// The settings in which the runs of one batch may differ.
struct Tuning {
    float windowFactor = 5;
    float labelWidth = 0.08F;
    float lostTimeoutSeconds = 5;

    float kernelSigma = 0.5F;
    float regularisation = 1e-4F;
    float learningRate = 0.02F;

    float smallestWindowPx = 160;
    float maskFactor = 1.2F;
    float temporalWeight = 15;
    float colourWeight = 0.3F;
    float colourRate = 0.02F;
    float probeRate = 0.025F;
    float probeGain = 0.8F;
    float learnAbove = 0.55F;
    float lostBelow = 0.4F;
    float foundAbove = 0.7F;

    bool operator==(const Tuning&) const = default;
};

/// All that shapes a tracking result; `parameters()` explains each field. Plain data, since the GPU gets a copy.
struct Settings : TrackerShape, Tuning {
    const TrackerShape& shape() const { return *this; }
    bool operator==(const Settings&) const = default;
};

/// One row of the table that serves `--set`, the docs and the project file.
struct Parameter {
    enum class Scope { All, Kernelised, Masked };

    std::string_view name;
    std::string_view unit;
    Scope scope = Scope::All;
    double least = 0;
    double most = 0;
    /// Whole numbers go from `least` in these steps; zero allows any value.
    int stride = 0;
    /// The words for the values 0, 1, …; empty for a number.
    std::vector<std::string_view> choices;
    std::string_view help;
    double (*get)(const Settings&) = nullptr;
    void (*set)(Settings&, double) = nullptr;

    bool appliesTo(const Settings& settings) const;
    std::string valueText(const Settings& settings) const;
    std::string rangeText() const;
    bool allows(double value) const;
};

std::span<const Parameter> parameters();
/// Throws an Error if there is none.
const Parameter& parameterNamed(std::string_view name);

/// The first is the default.
std::vector<std::string> presetNames();
Settings preset(std::string_view name);

/// Applies "NAME=VALUE", or throws an Error that says what is allowed.
void assign(Settings& settings, std::string_view assignment);
/// Applies one NAME=VALUE a line. `#` begins a comment, and `preset=NAME` starts again from that preset.
void assignLines(Settings& settings, std::string_view text);
/// assignLines() from a file, which errors name.
void assignFile(Settings& settings, const std::filesystem::path& path);
/// Every parameter that applies, as assignLines() reads them.
std::string toLines(const Settings& settings);
/// Throws an Error for a value out of range.
void requireValid(const Settings& settings);

} // namespace goshawk
