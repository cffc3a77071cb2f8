// For libFuzzer. GOSHAWK_FUZZ_FORMAT names the reader; what it accepts must also survive being written.

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "engine/formats/format.h"
#include "engine/formats/label_file.h"

#include <unistd.h>

#include <cstdlib>

using namespace goshawk;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size)
{
    namespace fs = std::filesystem;
    static const std::string format = secure_getenv("GOSHAWK_FUZZ_FORMAT");
    static const fs::path folder = fs::temp_directory_path() / ("goshawk-fuzz-" + std::to_string(getpid()));
    static const VideoInfo video = [] {
        makeFolder(folder);
        VideoInfo info;
        info.geometry = Geometry::plain(640, 480);
        info.setEvenFrames(1000, 25);
        return info;
    }();
    const fs::path input = folder / (format == "labels" ? "input.json" : "input");
    fs::remove(input);
    OutputFile file(input);
    file.write({reinterpret_cast<const char*>(data), size});
    file.commit();
    try {
        if (format == "labels") {
            readLabelFile(input);
            return 0;
        }
        Notes notes;
        const ReadOptions options{.keyframesOnly = size % 2 == 0, .video = format == "yolo" ? &video : nullptr};
        const Annotations read = readAnnotations(input, options, notes, format == "any" ? "" : format);
        // A few bytes can ask for millions of interpolated frames, which is slow but no fault.
        if (read.project.endFrame() < 5000)
            writeAnnotations({read}, "/dev/null", formats()[size % 5], {}, notes);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}
