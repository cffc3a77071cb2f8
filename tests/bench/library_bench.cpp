// ImageTracker::track() on cv::Mat images, with their conversion and upload, for one clip scaled to three sizes.

#include "tests/bench/bench.h"
#include "tests/bench/images.h"

#include <goshawk/image_tracker.h>

using namespace goshawk;

namespace {

void measure(const bench::Arguments& arguments)
{
    const auto video = openVideo(arguments[0]);
    const ImageTracker::Options options{.device = bench::deviceOf(arguments, 2)};
    fmt::print("{}; us an image\n{:>8}{:>12}{:>12}\n", openDevice(options.device).device->name(), "lines", "1 target",
               "16 targets");
    for (const int lines : bench::pictureHeights) {
        const auto [images, box] = bench::clipOf(*video, bench::boxOf(arguments[1]), lines);
        fmt::print("{:8}", lines);
        for (const size_t targets : {1U, 16U}) {
            ImageTracker tracker(images.front(), std::vector(targets, cv::Rect2f(box.x, box.y, box.w, box.h)), options);
            fmt::print("{:12.0f}",
                       1e6 * bench::secondsPerImage(images, [&](const cv::Mat& next) { tracker.track(next); }));
        }
        fmt::print("\n");
    }
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO X,Y,W,H [DEVICE]", measure);
}
