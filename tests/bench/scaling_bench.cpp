// Target-frames a second for 1 to 1,024 targets, with one clip scaled to 480p, 1080p and 4K.

#include "tests/bench/bench.h"
#include "tests/bench/images.h"

using namespace goshawk;

namespace {

void measure(const bench::Arguments& arguments)
{
    const auto device = openDevice(bench::deviceOf(arguments, 2)).device;
    const auto video = openVideo(arguments[0]);
    const std::vector<int> batches{1, 4, 16, 64, 256, 1024};
    fmt::print("{}; target-frames/s\n{:10}{:>8}{:>10}\n", device->name(), "preset", "lines", fmt::join(batches, ""));
    for (const int lines : bench::pictureHeights) {
        const bench::Clip clip = bench::clipOf(*video, bench::boxOf(arguments[1]), lines);
        std::deque<Frame> frames;
        for (const cv::Mat& image : clip.images)
            frames.emplace_back(*device, Picture(image), static_cast<int>(frames.size()));
        for (const std::string& name : presetNames()) {
            Tracker tracker(*device, preset(name), batches.back());
            fmt::print("{:10}{:8}", name, lines);
            for (const int targets : batches)
                fmt::print("{:10.0f}", targets / secondsPerStep(tracker, frames, clip.box,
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
