#include "engine/annotation/track_edits.h"

#include "engine/annotation/doubt.h"
#include "engine/annotation/key_insertion.h"
#include "engine/core/error.h"

#include <algorithm>
#include <utility>

namespace goshawk {
namespace {

void invalidateAround(Track& track, int keyIndex)
{
    invalidate(track, keyIndex - 1);
    invalidate(track, keyIndex);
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
    if (!track.key(index).isOutside() && (track.isImported(index - 1) || track.isImported(index))) {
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
    if (track.isImported(index) || track.span(index).fill == fill)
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

} // namespace goshawk
