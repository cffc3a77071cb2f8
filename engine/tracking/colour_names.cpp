#include "engine/tracking/colour_names.h"

#include "engine/tracking/context.h"

#include <vector>

namespace goshawk {
namespace {

constexpr std::array<Rgb, colourNameChannels + 1> prototypes{{
    {0, 0, 0},       // black
    {128, 128, 128}, // grey
    {255, 255, 255}, // white
    {200, 30, 30},   // red
    {255, 140, 0},   // orange
    {240, 230, 40},  // yellow
    {50, 160, 50},   // green
    {40, 90, 220},   // blue
    {130, 50, 170},  // purple
    {255, 130, 190}, // pink
    {120, 75, 35},   // brown
}};
constexpr float nameWidthLab = 20;

float linearLight(float srgbByte)
{
    const float value = srgbByte / 255;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

/// CIE Lab under D65.
Floats<3> labOf(Rgb linear)
{
    const auto compress = [](float t) { return t > 0.008856F ? std::cbrt(t) : 7.787F * t + 16.0F / 116; };
    const auto [r, g, b] = linear;
    const float x = compress((0.412453F * r + 0.357580F * g + 0.180423F * b) / 0.950456F);
    const float y = compress(0.212671F * r + 0.715160F * g + 0.072169F * b);
    const float z = compress((0.019334F * r + 0.119193F * g + 0.950227F * b) / 1.088754F);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

void appendNames(std::vector<float>& table, const Floats<3>& lab, std::span<const Floats<3>> names)
{
    Floats<prototypes.size()> likeness{};
    float total = 0;
    for (size_t name = 0; name < names.size(); ++name) {
        const Floats<3>& other = names[name];
        const float distance = squared(lab[0] - other[0]) + squared(lab[1] - other[1]) + squared(lab[2] - other[2]);
        likeness[name] = std::exp(-distance / (2 * squared(nameWidthLab)));
        total += likeness[name];
    }
    // The eleven shares sum to one, so ten Helmert contrasts hold them exactly.
    float before = 0;
    for (size_t channel = 1; channel < names.size(); ++channel) {
        const auto count = static_cast<float>(channel);
        before += likeness[channel - 1];
        table.push_back((before - count * likeness[channel]) / (total * std::sqrt(count * (count + 1))));
    }
}

std::vector<float> makeTable()
{
    std::vector<Floats<3>> names;
    names.reserve(prototypes.size());
    for (const auto [red, green, blue] : prototypes)
        names.push_back(labOf({linearLight(red), linearLight(green), linearLight(blue)}));
    Floats<colourNameLevels> levels{};
    for (int level = 0; float& light : levels)
        light = linearLight((real(level++) + 0.5F) * 255 / colourNameLevels);

    std::vector<float> table;
    for (const float blue : levels)
        for (const float green : levels)
            for (const float red : levels)
                appendNames(table, labOf({red, green, blue}), names);
    return table;
}

} // namespace

std::span<const float> colourNameTable()
{
    static const std::vector<float> table = makeTable();
    return table;
}

} // namespace goshawk
