#pragma once

// Playing an annotator from ground truth.

#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/formats/format.h"
#include "tests/bench/bench.h"

#include <numeric>

namespace goshawk::bench {

/// The benchmarks' files count pixels from 1.
inline Project readTruth(const std::filesystem::path& path)
{
    Notes notes;
    return readAnnotations(path, {.origin = 1}, notes).project;
}

inline std::vector<Anchor> trueBoxes(const Track& truth)
{
    std::vector<Anchor> boxes;
    truth.forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
        if (sample.isVisible())
            boxes.push_back({frame, sample.box});
    });
    return boxes;
}

/// With a keyframe on the first true box, on the last, and on every `spacing`-th.
inline Track evenlyKeyed(int id, std::span<const Anchor> boxes, double spacing)
{
    Track track = newTrack(id, boxes.front().frame, boxes.front().box, 0);
    for (int index = 1; std::lround(index * spacing) < std::ssize(boxes); ++index) {
        const Anchor& key = boxes[static_cast<size_t>(std::lround(index * spacing))];
        setKeyframe(track, key.frame, key.box);
    }
    setKeyframe(track, boxes.back().frame, boxes.back().box);
    return track;
}

/// Of the frames that are not keyframes.
inline std::vector<double> overlapsOf(const Track& track, std::span<const Anchor> boxes)
{
    std::vector<double> overlaps;
    for (const auto& [frame, box] : boxes)
        if (!track.keyAt(frame))
            overlaps.push_back(overlap(track.at(frame).value_or(Sample{}).box, box));
    return overlaps;
}

inline double mean(const std::vector<double>& values)
{
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

} // namespace goshawk::bench
