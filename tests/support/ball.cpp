#include "tests/support/ball.h"

#include <cmath>

namespace goshawk::test {

Box filmThrownBall(const fs::path& file)
{
    const auto ballAt = [](int frame) {
        const double seconds = frame / 100.0;
        const double heightMetres = 7 * seconds - gravity / 2 * seconds * seconds;
        return Box::about(
            {static_cast<float>(80 + 100 * ballSpeedAcross * seconds), static_cast<float>(380 - 100 * heightMetres)},
            56, 56);
    };
    // Every frame on the way up, and every third on the way down.
    encode(*film({640, 480, 140, 100, {{ballAt}}}), file,
           "-vf select='lt(n,60)+not(mod(n,3))' -fps_mode vfr -c:v libx264 -crf 14 -pix_fmt yuv420p");
    return ballAt(0);
}

double meanOfColumn(std::string_view csv, std::string_view name)
{
    const std::vector<std::string> lines = linesOf(csv);
    const std::vector<std::string_view> header = split(csv.substr(0, csv.find('\n')), ',');
    const auto column = static_cast<size_t>(std::ranges::find(header, name) - header.begin());
    double sum = 0;
    int count = 0;
    for (const std::string& line : lines) {
        if (const auto value =
                column < header.size() ? parseNumber<double>(split(line, ',').at(column)) : std::nullopt) {
            sum += *value;
            ++count;
        }
    }
    return count > 0 ? sum / count : NAN;
}

} // namespace goshawk::test
