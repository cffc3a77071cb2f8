#pragma once

// What the benchmarks share.

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/tracking/devices.h"
#include "engine/tracking/tracker.h"
#include "engine/video/video.h"

#include <fmt/format.h>

#include <deque>

namespace goshawk::bench {

using Arguments = std::vector<std::string>;

/// Runs `body` with the program's arguments, of which there must be at least `least`.
inline int run(int argc, char** argv, int least, const char* usage, void (*body)(const Arguments&))
{
    try {
        if (argc <= least)
            throw Error(fmt::format("usage: {} {}", argv[0], usage));
        body({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

inline Box parseBox(std::string_view text)
{
    std::vector<float> values;
    for (const std::string_view cell : split(text, ','))
        values.push_back(parseNumber<float>(cell).value_or(NAN));
    values.resize(4, NAN);
    return {values[0], values[1], values[2], values[3]};
}

inline std::deque<Frame> loadFrames(Device& device, const Video& video, int count)
{
    std::deque<Frame> frames;
    const auto reader = video.makeReader(1);
    for (int frame = 0; frame < std::min(count, video.info().frames()); ++frame)
        frames.emplace_back(device, reader->read(frame), frame);
    return frames;
}

template <class Action>
double secondsFor(const Action& action)
{
    const std::int64_t startNs = nowNs();
    action();
    return static_cast<double>(nowNs() - startNs) / 1e9;
}

inline double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Seconds a step for `targets` runs that start a little apart and go through all of `frames`, `stepsPerCall` at a
/// time. The median of five passes, after one that warms up.
inline double secondsPerStep(Tracker& tracker, const std::deque<Frame>& frames, const Box& box, int targets,
                             int stepsPerCall)
{
    std::vector<Seed> seeds;
    for (int run = 0; run < targets; ++run) {
        const int row = run / 8 % 8;
        seeds.push_back({run, {&frames.front(), {box.x + real(run % 8) / 4, box.y + real(row) / 4, box.w, box.h}}});
    }
    std::vector<RunFrame> work;
    for (size_t frame = 1; frame < frames.size(); ++frame)
        for (int run = 0; run < targets; ++run)
            work.push_back({run, &frames[frame]});
    const size_t perCall = static_cast<size_t>(targets) * static_cast<size_t>(stepsPerCall);
    std::vector<double> passes;
    for (int pass = 0; pass < 6; ++pass) {
        tracker.start(seeds);
        passes.push_back(secondsFor([&] {
            for (size_t first = 0; first < work.size(); first += perCall)
                tracker.step(std::span(work).subspan(first, std::min(perCall, work.size() - first)));
        }));
    }
    return median({passes.begin() + 1, passes.end()}) / static_cast<double>(frames.size() - 1);
}

} // namespace goshawk::bench
