// The time of a step with its frames already on the device, for each preset and several batch sizes.

#include "engine/timing/timing_journal.h"
#include "tests/bench/bench.h"

using namespace goshawk;

namespace {

constexpr int stepsPerCall = 16;

void printStages(const TimingStatistics& statistics)
{
    for (const StageSummary& stage : statistics.summary())
        if (stage.count > 100)
            fmt::print(" {}={:.1f}", stage.name, stage.medianUs);
    fmt::print("\n");
}

void measure(const bench::Arguments& arguments)
{
    const auto device = openDevice(arguments.size() > 2 ? arguments[2] : "auto").device;
    const bool listsStages = arguments.size() > 3;
    const std::deque<Frame> frames = bench::loadFrames(*device, *openVideo(arguments[0]), 129);
    const Box box = bench::parseBox(arguments[1]);
    fmt::print("{}\n{:10}{:>8}{:>12}{:>18}{:>22}{:>16}\n", device->name(), "preset", "targets", "us a step",
               "target-frames/s", "us, one step a call", "us, with timing");
    for (const std::string& name : presetNames()) {
        for (const int targets : device->isGpu() ? std::vector{1, 16, 64, 256} : std::vector{1, 8}) {
            Tracker tracker(*device, preset(name), targets);
            const double seconds = bench::secondsPerStep(tracker, frames, box, targets, stepsPerCall);
            const double waitingSeconds = bench::secondsPerStep(tracker, frames, box, targets, 1);
            TimingStatistics statistics;
            tracker.recordTimings(&statistics);
            const double timedSeconds = bench::secondsPerStep(tracker, frames, box, targets, stepsPerCall);
            fmt::print("{:10}{:8}{:12.1f}{:18.0f}{:22.1f}{:16.1f}\n", name, targets, seconds * 1e6, targets / seconds,
                       waitingSeconds * 1e6, timedSeconds * 1e6);
            if (listsStages && (targets == 1 || targets == 64))
                printStages(statistics);
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    return bench::run(argc, argv, 2, "VIDEO X,Y,W,H [DEVICE [stages]]", measure);
}
