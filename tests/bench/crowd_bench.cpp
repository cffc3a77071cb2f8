// All the people of a MOT clip: filled between keyframes, and tracked on from their first box alone.

#include "tests/bench/truth.h"

using namespace goshawk;

namespace {

std::vector<double> overlapsOf(const Project& filled, const Project& truth)
{
    std::vector<double> overlaps;
    for (const auto& [id, track] : truth.tracks)
        std::ranges::copy(bench::overlapsOf(*filled.track(id), bench::trueBoxes(*track)), std::back_inserter(overlaps));
    return overlaps;
}

void printFilling(std::string_view method, const std::vector<double>& overlaps)
{
    const auto poor = static_cast<double>(std::ranges::count_if(overlaps, [](double iou) { return iou < 0.5; }));
    fmt::print("{}: mean IoU {:.3f}, {:.1f}% below 0.5\n", method, bench::mean(overlaps),
               100 * poor / static_cast<double>(overlaps.size()));
}

/// Of the boxes that are not marked lost, those that come after the person has left.
double shareOfStrays(const Project& tracked, const Project& truth)
{
    double shown = 0;
    double strays = 0;
    for (const auto& [id, track] : tracked.tracks) {
        for (const Anchor& box : bench::trueBoxes(*track)) {
            ++shown;
            strays += box.frame > truth.track(id)->lastFrame() ? 1 : 0;
        }
    }
    return strays / shown;
}

/// One run is mostly luck, so it takes nine, with the boxes moved by up to a pixel each way.
void followFromFirstBoxes(const std::shared_ptr<const Video>& video, const Project& truth, const Project& blank,
                          const EngineOptions& options)
{
    std::vector<double> overlaps;
    std::vector<double> strays;
    for (const float down : {-1.0F, 0.0F, 1.0F}) {
        for (const float across : {-1.0F, 0.0F, 1.0F}) {
            Project project = blank;
            for (const auto& [id, track] : truth.tracks) {
                const auto [frame, box] = bench::trueBoxes(*track).front();
                project.put(
                    newTrack(id, frame, {box.x + across, box.y + down, box.w, box.h}, video->info().frames() - 1));
            }
            fillStaleSpans(project, video, options);
            overlaps.push_back(bench::mean(overlapsOf(project, truth)));
            strays.push_back(shareOfStrays(project, truth));
        }
    }
    fmt::print("from the first box, mean of 9 runs: mean IoU {:.3f}, {:.1f}% strays (from {:.1f} to {:.1f})\n",
               bench::mean(overlaps), 100 * bench::mean(strays), 100 * std::ranges::min(strays),
               100 * std::ranges::max(strays));
}

void measure(const bench::Arguments& arguments)
{
    const auto video = openVideo(arguments[0]);
    const Project truth = bench::readTruth(arguments[1]);
    const EngineOptions options{.device = bench::deviceOf(arguments, 2)};
    Project blank;
    for (size_t index = 3; index < arguments.size(); ++index)
        assign(blank.settings, arguments[index]);
    Project keyed = blank;
    for (const auto& [id, track] : truth.tracks)
        keyed.put(bench::evenlyKeyed(id, bench::trueBoxes(*track), 50));
    printFilling("a keyframe every 50 frames, interpolated", overlapsOf(keyed, truth)); // as a stale span reads
    fillStaleSpans(keyed, video, options);
    printFilling("a keyframe every 50 frames, tracked", overlapsOf(keyed, truth));
    followFromFirstBoxes(video, truth, blank, options);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO MOT_TRUTH [DEVICE [NAME=VALUE]...]", measure);
}
