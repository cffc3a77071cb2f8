#include "engine/annotation/key_insertion.h"

#include <algorithm>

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

} // namespace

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

std::optional<int> anchor(Track& track, int frame)
{
    const std::optional<Sample> sample = track.at(frame);
    if (!sample || sample->state == BoxState::Stale)
        return std::nullopt;
    return insertKey(track, frame, *sample);
}

void dropLeadingOutsideKeys(std::vector<Keyframe>& keys)
{
    keys.erase(keys.begin(), std::ranges::find_if_not(keys, &Keyframe::isOutside));
}

} // namespace goshawk
