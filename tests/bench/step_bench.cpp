// The time of a step with its frames already on the device: for each preset and several batch sizes, with the fused
// transforms and with the library's.

#include "engine/timing/timing_statistics.h"
#include "tests/bench/bench.h"

using namespace goshawk;

namespace {

/// What the library's transforms alone take in a step, which no tuning of the stages around them could beat.
double libraryFloorUs(const TimingStatistics& statistics, double stepUs)
{
    double share = 0;
    for (const StageSummary& stage : statistics.summary())
        share += stage.name.ends_with("_r2c") || stage.name.ends_with("_c2r") ? stage.share : 0;
    return share * stepUs;
}

void printStages(const TimingStatistics& statistics)
{
    for (const StageSummary& stage : statistics.summary())
        if (stage.count > 100)
            fmt::print(" {}={:.1f}/{:.1f}", stage.name, stage.medianUs, stage.percentile95Us);
    fmt::print("\n");
}

void measure(const bench::Arguments& arguments)
{
    const auto device = openDevice(bench::deviceOf(arguments, 2)).device;
    const bool listsStages = arguments.size() > 3;
    const std::deque<Frame> frames = loadFrames(*device, *openVideo(arguments[0]), 129);
    const Box box = bench::boxOf(arguments[1]);
    fmt::print("{}; times are us a step\n{:10}{:>8}{:>10}{:>18}{:>10}{:>18}{:>10}{:>16}\n", device->name(), "preset",
               "targets", "time", "target-frames/s", "timed", "one step a call", "library", "its transforms");
    for (const std::string& name : listsStages ? std::vector{arguments[3]} : presetNames()) {
        for (const int targets : {1, device->appetite().runs}) {
            const auto stepUs = [&](Tracker& tracker, TimingSink* timings, int stepsPerCall = 16) {
                tracker.recordTimings(timings);
                return 1e6 * secondsPerStep(tracker, frames, box, {targets, stepsPerCall});
            };
            Tracker fused(*device, preset(name), targets);
            TimingStatistics stages;
            const double us = stepUs(fused, nullptr);
            fmt::print("{:10}{:8}{:10.1f}{:18.0f}{:10.1f}", name, targets, us, 1e6 * targets / us,
                       stepUs(fused, &stages));
            if (listsStages) {
                printStages(stages);
                continue;
            }
            Tracker library(*device, preset(name), targets, Transforms::Library);
            TimingStatistics libraryStages;
            const double libraryUs = stepUs(library, nullptr);
            stepUs(library, &libraryStages);
            fmt::print("{:18.1f}{:10.1f}{:16.1f}\n", stepUs(fused, nullptr, 1), libraryUs,
                       libraryFloorUs(libraryStages, libraryUs));
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2,
                      "VIDEO X,Y,W,H [DEVICE [PRESET]]   (with a preset: the median and 95th percentile of each stage)",
                      measure);
}
