// The edits that hand imported boxes over to the tracker.

#include "engine/annotation/track_edits.h"

namespace goshawk {
namespace {

/// The frame between two others whose box is furthest from their interpolation, if it is further than allowed.
std::optional<int> worstFit(const Track& track, int first, int last, double leastOverlap)
{
    const Box from = track.at(first).value_or(Sample{}).box;
    const Box to = track.at(last).value_or(Sample{}).box;
    std::optional<int> worst;
    track.forEachSample(first + 1, last - 1, [&](int frame, const Sample& sample) {
        const float share = static_cast<float>(frame - first) / static_cast<float>(last - first);
        if (const double fit = overlap(sample.box, interpolate(from, to, share)); fit < leastOverlap) {
            leastOverlap = fit;
            worst = frame;
        }
    });
    return worst;
}

} // namespace

void releaseToTracker(Track& track)
{
    for (int index = 0; index < track.keyCount(); ++index) {
        if (!track.isImported(index))
            continue;
        for (const int end : {index, index + 1})
            track.key(end).sample = {track.key(end).sample.box};
        track.span(index).fill = Fill::Tracking;
        invalidate(track, index);
    }
}

void thinToKeyframes(Track& track, double leastOverlap)
{
    std::vector<Keyframe> keys;
    for (int index = 0; index < track.keyCount(); ++index) {
        keys.push_back(track.key(index));
        if (!track.isImported(index))
            continue;
        keys.back().after.samples = nullptr;
        // Halving at the worst fit, earliest stretch first, with a stack of the ends still to be reached.
        for (std::vector<int> ends{track.key(index + 1).frame}; !ends.empty();) {
            if (const std::optional<int> worst = worstFit(track, keys.back().frame, ends.back(), leastOverlap)) {
                ends.push_back(*worst);
                continue;
            }
            if (ends.size() > 1)
                keys.push_back({ends.back(), track.at(ends.back()).value_or(Sample{}), {.fill = Fill::Imported}});
            ends.pop_back();
        }
    }
    track.keys = std::move(keys);
    releaseToTracker(track);
}

} // namespace goshawk
