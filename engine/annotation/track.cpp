#include "engine/annotation/track.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace goshawk {

std::string_view nameOf(BoxState state)
{
    constexpr std::array names{"keyframe", "tracked", "interpolated", "imported", "lost", "outside", "stale"};
    return names.at(static_cast<size_t>(state));
}

Ticket newTicket()
{
    static std::atomic<Ticket> last;
    return ++last;
}

Box interpolate(const Box& from, const Box& to, float share)
{
    const auto between = [=](float a, float b) { return a + (b - a) * share; };
    return {between(from.x, to.x), between(from.y, to.y), between(from.w, to.w), between(from.h, to.h),
            from.angleDeg + std::remainder(to.angleDeg - from.angleDeg, 360.0F) * share};
}

int Track::spanAt(int frame) const
{
    return static_cast<int>(std::ranges::upper_bound(keys, frame, {}, &Keyframe::frame) - keys.begin()) - 1;
}

const Keyframe* Track::keyAt(int frame) const
{
    const int index = spanAt(frame);
    return index >= 0 && key(index).frame == frame ? &key(index) : nullptr;
}

const Keyframe* Track::goal(int spanIndex) const
{
    const bool isClosed = spanIndex != leadSpan && spanIndex + 1 < keyCount() && !key(spanIndex + 1).isOutside();
    return isClosed ? &key(spanIndex + 1) : nullptr;
}

int Track::spanLength(int spanIndex) const
{
    const Keyframe& from = origin(spanIndex);
    if (spanIndex == leadSpan)
        return std::max(0, from.frame - reachFirst);
    if (from.isOutside())
        return 0;
    return std::max(0, (spanIndex + 1 < keyCount() ? key(spanIndex + 1).frame - 1 : reachLast) - from.frame);
}

int Track::filledLength(int spanIndex) const
{
    const bool coversAll = span(spanIndex).fill == Fill::Interpolation || goal(spanIndex) != nullptr;
    return coversAll ? spanLength(spanIndex) : std::min(span(spanIndex).sampleCount(), spanLength(spanIndex));
}

bool Track::isStale() const
{
    return lead.isStale() || std::ranges::any_of(keys, &Span::isStale, &Keyframe::after);
}

bool Track::isReviewed(int frame) const
{
    const int index = spanAt(frame);
    return span(index).reviewed || (keyAt(frame) && span(index - 1).reviewed);
}

std::string Track::attributeAt(const std::string& name, int frame) const
{
    const auto found = attributes.find(name);
    return found == attributes.end() ? "" : valueAt(found->second, frame);
}

Sample Track::inSpan(int spanIndex, int offset) const
{
    const Span& within = span(spanIndex);
    if (offset <= within.sampleCount())
        return (*within.samples)[static_cast<size_t>(offset - 1)];
    Box box = origin(spanIndex).sample.box;
    if (const Keyframe* to = goal(spanIndex))
        box = interpolate(box, to->sample.box,
                          static_cast<float>(offset) / static_cast<float>(spanLength(spanIndex) + 1));
    return {box, within.fill == Fill::Interpolation ? BoxState::Interpolated : BoxState::Stale, 0};
}

std::optional<Sample> Track::at(int frame) const
{
    const int spanIndex = spanAt(frame);
    const int offset = std::abs(frame - origin(spanIndex).frame);
    if (offset == 0)
        return origin(spanIndex).sample;
    if (offset > filledLength(spanIndex))
        return std::nullopt;
    return inSpan(spanIndex, offset);
}

Box Track::nearestBox(int frame) const
{
    const int index = std::max(0, spanAt(frame));
    const int last = key(index).frame + filledLength(index);
    return at(std::clamp(frame, firstFrame(), last)).value_or(key(index).sample).box;
}

void Track::forEachSample(int first, int last, const std::function<void(int, const Sample&)>& visit) const
{
    for (int frame = std::max(first, firstFrame()); frame <= last && frame < keys.front().frame; ++frame)
        visit(frame, inSpan(leadSpan, keys.front().frame - frame));
    for (int index = std::max(0, spanAt(first)); index < keyCount() && key(index).frame <= last; ++index) {
        const int start = key(index).frame;
        const int end = std::min(last, start + filledLength(index));
        for (int frame = std::max(first, start); frame <= end; ++frame)
            visit(frame, frame == start ? key(index).sample : inSpan(index, frame - start));
    }
}

} // namespace goshawk
