// Target-frames a second for 1 to 1,024 targets, with one clip scaled to 480p, 1080p and 4K.

#include "tests/bench/bench.h"

#include <opencv2/imgproc.hpp>

using namespace goshawk;

namespace {

constexpr int frameCount = 33;

void measure(const bench::Arguments& arguments)
{
    const auto device = openDevice(arguments.size() > 2 ? arguments[2] : "auto").device;
    const auto video = openVideo(arguments[0]);
    const Box box = bench::parseBox(arguments[1]);
    const std::vector<int> batches{1, 4, 16, 64, 256, 1024};
    fmt::print("{}; target-frames/s\n{:10}{:>8}{:>10}\n", device->name(), "preset", "lines", fmt::join(batches, ""));
    for (const int lines : {480, 1080, 2160}) {
        const float scale = real(lines) / real(video->info().geometry.height);
        std::deque<Frame> frames;
        for (const auto reader = video->makeReader(1); std::ssize(frames) < frameCount;) {
            const auto number = static_cast<int>(frames.size());
            cv::Mat image;
            cv::resize(reader->read(number).toBgr(), image, {}, scale, scale);
            frames.emplace_back(*device, Picture(image), number);
        }
        const Box scaled{box.x * scale, box.y * scale, box.w * scale, box.h * scale};
        for (const std::string& name : presetNames()) {
            Tracker tracker(*device, preset(name), batches.back());
            fmt::print("{:10}{:8}", name, lines);
            for (const int targets : batches)
                fmt::print("{:10.0f}", targets / secondsPerStep(tracker, frames, scaled,
                                                                {.targets = targets, .passes = targets > 64 ? 1 : 3}));
            fmt::print("\n");
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO X,Y,W,H [DEVICE]", measure);
}
