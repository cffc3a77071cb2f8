#pragma once

#include "engine/annotation/track.h"

namespace goshawk {

/// A frame whose doubt is above this is shown as doubtful.
constexpr float doubtfulAbove = 0.5F;

struct Advice {
    int frame = 0;
    /// Roughly the overlap that a keyframe there would win, summed over frames.
    double gain = 0;
};

/// Where a new keyframe would help most. Only tracked spans that are neither stale nor reviewed count.
std::optional<Advice> mostDoubtful(const Track& track);

} // namespace goshawk
