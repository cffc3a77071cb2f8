#include "engine/annotation/track_edits.h"

#include "engine/annotation/doubt.h"
#include "engine/core/error.h"

#include <algorithm>
#include <utility>

namespace goshawk {
namespace {

/// The part of a span for the `count` frames from `first` on, in steps of `direction`. A stale one gets a new ticket.
Span partOf(const Track& track, const Span& whole, int first, int direction, int count)
{
    Span part{.fill = whole.fill, .reviewed = whole.reviewed};
    if (whole.isStale()) {
        part.ticket = count > 0 ? newTicket() : 0;
    } else if (whole.fill != Fill::Interpolation) {
        Samples samples;
        for (std::optional<Sample> sample; std::ssize(samples) < count && (sample = track.at(first));
             first += direction)
            samples.push_back(*sample);
        part.samples = std::make_shared<const Samples>(std::move(samples));
    }
    return part;
}

/// Puts a keyframe at `frame`, if there is none, and shares out the span around it. Returns its index.
int insertKey(Track& track, int frame, const Sample& sample)
{
    const int index = track.spanAt(frame);
    if (track.keyAt(frame))
        return index;
    const Span whole = track.span(index);
    const int from = track.origin(index).frame;
    const int beyond = std::max(0, track.spanLength(index) - std::abs(frame - from));
    Span before;
    Span after;
    if (index == Track::leadSpan) {
        before = partOf(track, whole, frame - 1, -1, beyond);
        after = partOf(track, whole, frame + 1, 1, from - frame - 1);
    } else if (!track.key(index).isOutside()) {
        before = partOf(track, whole, from + 1, 1, frame - from - 1);
        after = partOf(track, whole, frame + 1, 1, beyond);
    }
    track.span(index) = before;
    track.keys.insert(track.keys.begin() + index + 1, {frame, sample, after});
    return index + 1;
}

/// Fixes the box at `frame` as it is. Nothing if there is none that may be trusted.
std::optional<int> anchor(Track& track, int frame)
{
    const std::optional<Sample> sample = track.at(frame);
    if (!sample || sample->state == BoxState::Stale)
        return std::nullopt;
    return insertKey(track, frame, *sample);
}

void invalidateAround(Track& track, int keyIndex)
{
    invalidate(track, keyIndex - 1);
    invalidate(track, keyIndex);
}

void dropLeadingOutsideKeys(std::vector<Keyframe>& keys)
{
    keys.erase(keys.begin(), std::ranges::find_if_not(keys, &Keyframe::isOutside));
}

bool isImported(const Track& track, int spanIndex)
{
    return track.span(spanIndex).fill == Fill::Imported && track.goal(spanIndex) != nullptr;
}

template <class Value>
void appendSteps(Steps<Value>& steps, const Steps<Value>& later, int fromFrame)
{
    steps.erase(steps.lower_bound(fromFrame), steps.end());
    setFrom(steps, fromFrame, valueAt(later, fromFrame));
    steps.insert(later.upper_bound(fromFrame), later.end());
}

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

Track newTrack(int id, int frame, const Box& box, int reachLast)
{
    Track track{.id = id, .rotated = box.angleDeg != 0, .keys = {{frame, {box}}}, .reachLast = reachLast};
    invalidate(track, 0);
    return track;
}

void invalidate(Track& track, int spanIndex)
{
    Span& span = track.span(spanIndex);
    span.reviewed = false;
    if (span.fill == Fill::Imported && span.sampleCount() == track.spanLength(spanIndex))
        return;
    span.fill = span.fill == Fill::Interpolation ? Fill::Interpolation : Fill::Tracking;
    span.samples = nullptr;
    span.ticket = span.fill == Fill::Tracking && track.spanLength(spanIndex) > 0 ? newTicket() : 0;
}

void setKeyframe(Track& track, int frame, const Box& box)
{
    const int index = insertKey(track, frame, {});
    track.key(index).sample = {box};
    track.rotated = track.rotated || box.angleDeg != 0;
    invalidateAround(track, index);
}

void pinKeyframe(Track& track, int frame)
{
    const std::optional<Sample> sample = track.at(frame);
    if (!sample || sample->state == BoxState::Outside)
        throw Error("the track has no box in this frame");
    const int index = insertKey(track, frame, {});
    track.key(index).sample = {sample->box};
    for (const int beside : {index - 1, index})
        if (const Span& span = track.span(beside);
            span.fill == Fill::Tracking && !span.reviewed && span.sampleCount() > 0 &&
            std::ranges::max(*span.samples, {}, &Sample::doubt).doubt > doubtfulAbove)
            invalidate(track, beside);
}

bool removeKeyframe(Track& track, int frame)
{
    const int index = track.spanAt(frame);
    const auto visibleKeys = std::ranges::count(track.keys, false, &Keyframe::isOutside);
    if (!track.keyAt(frame) || (visibleKeys == 1 && !track.key(index).isOutside()))
        return false;
    if (!track.key(index).isOutside() && (isImported(track, index - 1) || isImported(track, index))) {
        // Imported boxes need both their ends.
        return std::exchange(track.key(index).sample.state, BoxState::Imported) != BoxState::Imported;
    }
    track.keys.erase(track.keys.begin() + index);
    dropLeadingOutsideKeys(track.keys);
    invalidate(track, track.spanAt(frame));
    return true;
}

void setOutside(Track& track, int frame)
{
    if (frame <= track.keys.front().frame)
        throw Error("a track cannot be outside at or before its first keyframe; cut it instead");
    // Boxes that are not the tracker's to change must end in a keyframe.
    if (const Span& span = track.span(track.spanAt(frame - 1)); span.fill != Fill::Tracking || span.reviewed)
        anchor(track, frame - 1);
    const Box lastSeen = track.at(frame).value_or(track.key(track.spanAt(frame)).sample).box;
    const int index = insertKey(track, frame, {});
    track.key(index) = {frame, {lastSeen, BoxState::Outside}};
    if (track.span(index - 1).isStale())
        invalidate(track, index - 1);
}

void setFill(Track& track, int frame, Fill fill)
{
    const int index = track.spanAt(frame);
    if (isImported(track, index) || track.span(index).fill == fill)
        return;
    track.span(index).fill = fill;
    invalidate(track, index);
}

void trackForward(Track& track, int reachLast)
{
    const int tail = track.keyCount() - 1;
    if (track.span(tail).fill == Fill::Tracking && !track.span(tail).isStale() && track.lastFrame() == reachLast)
        return;
    track.reachLast = reachLast;
    track.span(tail).fill = Fill::Tracking;
    invalidate(track, tail);
}

void trackBackward(Track& track, int reachFirst)
{
    track.reachFirst = reachFirst;
    track.lead.fill = Fill::Tracking;
    invalidate(track, Track::leadSpan);
}

void retrack(Track& track)
{
    for (int index = Track::leadSpan; index < track.keyCount(); ++index)
        if (track.span(index).fill == Fill::Tracking && !track.span(index).reviewed)
            invalidate(track, index);
}

void stopWhereItIs(Track& track)
{
    const auto keep = [](Span& span) {
        span.ticket = 0;
        span.samples = std::make_shared<const Samples>(span.samples ? *span.samples : Samples{});
    };
    if (track.lead.isStale()) {
        track.reachFirst = track.firstFrame();
        keep(track.lead);
    }
    if (track.keys.back().after.isStale()) {
        track.reachLast = track.lastFrame();
        keep(track.keys.back().after);
    }
}

void setRotated(Track& track, bool rotated)
{
    track.rotated = rotated;
    retrack(track);
    if (rotated)
        return;
    for (int index = Track::leadSpan; index < track.keyCount(); ++index) {
        if (Span& span = track.span(index); span.samples) {
            Samples upright = *span.samples;
            for (Sample& sample : upright)
                sample.box = sample.box.hull();
            span.samples = std::make_shared<const Samples>(std::move(upright));
        }
    }
    for (Keyframe& key : track.keys)
        key.sample.box = key.sample.box.hull();
}

void markReviewed(Track& track, int frame)
{
    frame = std::min(frame, track.lastFrame());
    for (int index = Track::leadSpan; index <= track.spanAt(frame - 1); ++index)
        if (track.span(index).isStale())
            throw Error("part of this is still being tracked; review it when that is done");
    if (frame < track.firstFrame())
        return;
    // Reviewed boxes lie between keyframes, so that no edit elsewhere can reach them.
    anchor(track, track.firstFrame());
    anchor(track, frame);
    for (int index = 0; index < track.spanAt(frame); ++index)
        track.span(index).reviewed = true;
}

void clearReview(Track& track)
{
    for (Keyframe& key : track.keys)
        key.after.reviewed = false;
}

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

void releaseToTracker(Track& track)
{
    for (int index = 0; index < track.keyCount(); ++index) {
        if (!isImported(track, index))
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
        if (!isImported(track, index))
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
