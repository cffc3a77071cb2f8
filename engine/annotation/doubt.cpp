#include "engine/annotation/doubt.h"

namespace goshawk {
namespace {

/// Even where all looks well, a keyframe far from the others wins a little.
constexpr double doubtOfAnyFrame = 0.02;

double weightOf(const Sample& sample)
{
    return doubtOfAnyFrame + sample.doubt;
}

} // namespace

std::optional<Advice> mostDoubtful(const Track& track)
{
    std::optional<Advice> best;
    for (int index = Track::leadSpan; index < track.keyCount() && !track.locked; ++index) {
        const Span& span = track.span(index);
        if (span.fill != Fill::Tracking || span.isStale() || span.reviewed || span.sampleCount() == 0)
            continue;
        double total = 0;
        for (const Sample& sample : *span.samples)
            total += weightOf(sample);
        if (best && best->gain >= total)
            continue;
        // The frame that leaves half the doubt on either side.
        int offset = 0;
        for (double passed = 0; passed < total / 2; ++offset)
            passed += weightOf((*span.samples)[static_cast<size_t>(offset)]);
        best = {track.origin(index).frame + (index == Track::leadSpan ? -offset : offset), total};
    }
    return best;
}

} // namespace goshawk
