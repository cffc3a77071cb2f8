// A step on one CPU thread, beside OpenCV's trackers on the same frames in the same run.

#include "tests/bench/bench.h"

#include <opencv2/tracking.hpp>

using namespace goshawk;

namespace {

double peerSecondsPerStep(cv::Tracker& peer, const std::vector<cv::Mat>& images, const Box& box)
{
    cv::Rect rect = cv::Rect2f(box.x, box.y, box.w, box.h);
    peer.init(images.front(), rect);
    std::vector<double> seconds;
    for (const cv::Mat& image : std::span(images).subspan(1))
        seconds.push_back(secondsFor([&] { peer.update(image, rect); }));
    return median(seconds);
}

void measure(const bench::Arguments& arguments)
{
    constexpr int frameCount = 129;
    cv::setNumThreads(1);
    const auto device = openDevice("cpu", std::make_shared<CpuBudget>(1)).device;
    const auto video = openVideo(arguments[0]);
    const Box box = bench::parseBox(arguments[1]);
    const std::deque<Frame> frames = loadFrames(*device, *video, frameCount);
    std::vector<cv::Mat> images;
    images.reserve(frames.size());
    for (const auto reader = video->makeReader(1); const Frame& frame : frames)
        images.push_back(reader->read(frame.number()).toBgr());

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
