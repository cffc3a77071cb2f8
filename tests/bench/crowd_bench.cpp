// All the people of a MOT clip: filled between keyframes, and tracked on from their first box alone.

#include "tests/bench/truth.h"

using namespace goshawk;

namespace {

void printFilling(std::string_view method, const Project& filled, const Project& truth)
{
    std::vector<double> overlaps;
    for (const auto& [id, track] : truth.tracks)
        std::ranges::copy(bench::overlapsOf(*filled.track(id), bench::trueBoxes(*track)), std::back_inserter(overlaps));
    const auto poor = static_cast<double>(std::ranges::count_if(overlaps, [](double iou) { return iou < 0.5; }));
    fmt::print("{}: mean IoU {:.3f}, {:.1f}% below 0.5\n", method, bench::mean(overlaps),
               100 * poor / static_cast<double>(overlaps.size()));
}

void printGhosts(const Project& tracked, const Project& truth)
{
    double shown = 0;
    double ghosts = 0;
    for (const auto& [id, track] : tracked.tracks) {
        for (const Anchor& box : bench::trueBoxes(*track)) {
            ++shown;
            ghosts += box.frame > truth.track(id)->lastFrame() ? 1 : 0;
        }
    }
    fmt::print("from the first box: {:.1f}% of the {} boxes not marked lost come after the person has left\n",
               100 * ghosts / shown, shown);
}

void measure(const bench::Arguments& arguments)
{
    const auto video = openVideo(arguments[0]);
    const Project truth = bench::readTruth(arguments[1]);
    Project keyed;
    Project started;
    for (const auto& [id, track] : truth.tracks) {
        const std::vector<Anchor> boxes = bench::trueBoxes(*track);
        keyed.put(bench::evenlyKeyed(id, boxes, 50));
        started.put(newTrack(id, boxes.front().frame, boxes.front().box, video->info().frames() - 1));
    }
    printFilling("a keyframe every 50 frames, interpolated", keyed, truth); // which is how a stale span reads
    fillStaleSpans(keyed, video, {});
    printFilling("a keyframe every 50 frames, tracked", keyed, truth);
    fillStaleSpans(started, video, {});
    printFilling("from the first box", started, truth);
    printGhosts(started, truth);
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO MOT_TRUTH", measure);
}
