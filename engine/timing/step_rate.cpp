#include "engine/timing/step_rate.h"

namespace goshawk {

std::deque<Frame> loadFrames(Device& device, const Video& video, int count)
{
    std::deque<Frame> frames;
    const auto reader = video.makeReader(1);
    for (int frame = 0; frame < std::min(count, video.info().frames()); ++frame)
        frames.emplace_back(device, reader->read(frame), frame);
    return frames;
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Box nthCopy(const Box& box, int index)
{
    const int row = index / 8 % 8;
    return {box.x + real(index % 8) / 4, box.y + real(row) / 4, box.w, box.h};
}

double secondsPerStep(Tracker& tracker, const std::deque<Frame>& frames, const Box& box, StepTrial trial)
{
    std::vector<Seed> seeds;
    seeds.reserve(static_cast<size_t>(trial.targets));
    for (int run = 0; run < trial.targets; ++run)
        seeds.push_back({run, {&frames.front(), nthCopy(box, run)}});
    std::vector<RunFrame> work;
    for (size_t frame = 1; frame < frames.size(); ++frame)
        for (int run = 0; run < trial.targets; ++run)
            work.push_back({run, &frames[frame]});
    const size_t perCall = static_cast<size_t>(trial.targets) * static_cast<size_t>(trial.stepsPerCall);
    std::vector<double> passes;
    for (int pass = 0; pass <= trial.passes; ++pass) {
        tracker.start(seeds);
        passes.push_back(secondsFor([&] {
            for (size_t first = 0; first < work.size(); first += perCall)
                tracker.step(std::span(work).subspan(first, std::min(perCall, work.size() - first)));
        }));
    }
    return median({passes.begin() + 1, passes.end()}) / static_cast<double>(frames.size() - 1);
}

} // namespace goshawk
