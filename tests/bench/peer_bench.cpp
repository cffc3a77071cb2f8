// A step on one CPU thread, beside OpenCV's trackers on the same frames in the same run.

#include "tests/bench/bench.h"
#include "tests/bench/images.h"

#include <goshawk/image_tracker.h>
#include <opencv2/tracking.hpp>

using namespace goshawk;

namespace {

double peerSecondsPerStep(cv::Tracker& peer, const std::vector<cv::Mat>& images, const Box& box)
{
    cv::Rect rect = cv::Rect2f(box.x, box.y, box.w, box.h);
    peer.init(images.front(), rect);
    return bench::secondsPerImage(images, [&](const cv::Mat& image) { peer.update(image, rect); });
}

void measure(const bench::Arguments& arguments)
{
    constexpr int frameCount = 129;
    cv::setNumThreads(1);
    const auto device = openDevice("cpu", std::make_shared<CpuBudget>(1)).device;
    const auto video = openVideo(arguments[0]);
    const Box box = bench::boxOf(arguments[1]);
    const std::deque<Frame> frames = loadFrames(*device, *video, frameCount);
    const std::vector<cv::Mat> images = bench::clipOf(*video, box, video->info().geometry.height, frameCount).images;

    const double csrtSeconds = peerSecondsPerStep(*cv::TrackerCSRT::create(), images, box);
    const auto print = [&](std::string_view name, double seconds) {
        fmt::print("{:12}{:12.0f}{:14.1f}\n", name, seconds * 1e6, csrtSeconds / seconds);
    };
    fmt::print("{}\n{:12}{:>12}{:>14}\n", device->name(), "tracker", "us a step", "times CSRT");
    print("OpenCV CSRT", csrtSeconds);
    print("OpenCV KCF", peerSecondsPerStep(*cv::TrackerKCF::create(), images, box));
    for (const std::string& name : presetNames()) {
        Tracker tracker(*device, preset(name), 1);
        print(name, secondsPerStep(tracker, frames, box, {.stepsPerCall = 1}));
    }
    ImageTracker library(images.front(), {{box.x, box.y, box.w, box.h}}, {.device = "cpu", .threads = 1});
    print("ImageTracker", bench::secondsPerImage(images, [&](const cv::Mat& image) { library.track(image); }));
    const auto eightTargets = [&](int threads) {
        const auto cpu = openDevice("cpu", std::make_shared<CpuBudget>(threads)).device;
        Tracker tracker(*cpu, {}, 8);
        return secondsPerStep(tracker, frames, box, {.targets = 8});
    };
    fmt::print("on eight targets, two threads are {:.2f} times as fast as one\n", eightTargets(1) / eightTargets(2));
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO X,Y,W,H", measure);
}
