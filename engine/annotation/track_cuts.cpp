// The edits that shorten, split and join tracks.

#include "engine/annotation/key_insertion.h"
#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"

namespace goshawk {
namespace {

template <class Value>
void appendSteps(Steps<Value>& steps, const Steps<Value>& later, int fromFrame)
{
    steps.erase(steps.lower_bound(fromFrame), steps.end());
    setFrom(steps, fromFrame, valueAt(later, fromFrame));
    steps.insert(later.upper_bound(fromFrame), later.end());
}

} // namespace

void cutAfter(Track& track, int frame)
{
    const int index = anchor(track, frame).value_or(track.spanAt(frame));
    if (index == Track::leadSpan)
        throw Error("nothing of the track would be left");
    const int reach = std::min(frame, track.key(index).frame + track.spanLength(index));
    const bool endsEarlier = track.key(index).frame < frame;
    track.keys.resize(static_cast<size_t>(index) + 1);
    track.reachLast = reach;
    if (!endsEarlier)
        track.span(index) = {};
    else if (track.span(index).isStale())
        invalidate(track, index);
}

void cutBefore(Track& track, int frame)
{
    const std::optional<int> anchored = anchor(track, frame);
    const int holder = track.spanAt(frame);
    if (!anchored && holder == Track::leadSpan) {
        track.reachFirst = std::max(track.reachFirst, frame);
        if (track.lead.isStale())
            invalidate(track, holder);
        return;
    }
    const bool reachesBack = !anchored && track.at(frame).has_value();
    std::vector<Keyframe> keys(track.keys.begin() + anchored.value_or(holder + 1), track.keys.end());
    dropLeadingOutsideKeys(keys);
    if (keys.empty())
        throw Error("nothing of the track would be left");
    track.keys = std::move(keys);
    track.lead = {};
    trackBackward(track, reachesBack ? frame : INT_MAX);
}

Track splitOff(Track& track, int frame, int newId)
{
    Track earlier = track;
    Track later = track;
    later.id = newId;
    cutBefore(later, frame);
    cutAfter(earlier, frame - 1);
    track = std::move(earlier);
    return later;
}

void merge(Track& track, const Track& other)
{
    const bool comesFirst = track.keys.front().frame < other.keys.front().frame;
    Track merged = comesFirst ? track : other;
    const Track& later = comesFirst ? other : track;
    if (merged.keys.back().frame >= later.keys.front().frame)
        throw Error("the keyframes of the two tracks overlap in time; cut one of them first");
    const int joint = merged.keyCount() - 1;
    merged.keys.insert(merged.keys.end(), later.keys.begin(), later.keys.end());
    merged.reachLast = later.reachLast;
    merged.rotated = merged.rotated || later.rotated;
    invalidate(merged, joint);
    const int laterStart = later.keys.front().frame;
    appendSteps(merged.occluded, later.occluded, laterStart);
    for (const auto& [name, steps] : later.attributes)
        appendSteps(merged.attributes[name], steps, laterStart);
    merged.id = track.id;
    merged.label = track.label;
    merged.hidden = track.hidden;
    merged.settings = track.settings;
    track = std::move(merged);
}

} // namespace goshawk
