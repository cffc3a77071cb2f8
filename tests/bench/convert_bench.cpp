// A MOT file to each text format, at two sizes.

#include "engine/formats/format.h"
#include "engine/formats/text_writer.h"
#include "tests/bench/bench.h"

using namespace goshawk;
namespace fs = std::filesystem;

namespace {

constexpr int tracks = 100;

void writeMotFile(const fs::path& path, int rows)
{
    OutputFile file(path);
    TextWriter out(file);
    for (int row = 0; row < rows; ++row)
        out.write(row / tracks + 1, ',', row % tracks + 1, ',', real(row % 9973) / 7, ',', real(row % 7919) / 11, ',',
                  40.25F, ',', 90.5F, ",1,1,1\n");
    out.flush();
    file.commit();
}

double secondsToConvert(const fs::path& input, const Format& format)
{
    const fs::path folder = input.parent_path() / "out";
    std::vector<double> seconds;
    for (int pass = 0; pass < 3; ++pass) {
        makeFolder(folder);
        Notes notes;
        seconds.push_back(secondsFor(
            [&] { writeAnnotations({readAnnotations(input, {}, notes)}, folder / "result", format, {}, notes); }));
        fs::remove_all(folder);
    }
    return median(seconds);
}

void measure(const bench::Arguments& arguments)
{
    const int rows = arguments.empty() ? 1'000'000 : parseNumber<int>(arguments[0]).value_or(0);
    const fs::path folder = fs::temp_directory_path() / fmt::format("goshawk-convert-{}", nowNs());
    makeFolder(folder);
    writeMotFile(folder / "large.txt", rows);
    writeMotFile(folder / "small.txt", rows / 10);
    fmt::print("{:10}{:>20}{:>26}\n", "to", fmt::format("s, {} rows", rows), "times a tenth of them");
    for (const Format& format : formats()) {
        if (format.holds(Format::Images))
            continue;
        const double seconds = secondsToConvert(folder / "large.txt", format);
        fmt::print("{:10}{:20.2f}{:26.1f}\n", format.name, seconds,
                   seconds / secondsToConvert(folder / "small.txt", format));
    }
    fs::remove_all(folder);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 0, "[ROWS]", measure);
}
