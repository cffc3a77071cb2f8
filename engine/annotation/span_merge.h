#pragma once

#include "engine/annotation/track.h"
#include "engine/tracking/tracker.h"

namespace goshawk {

/// What a run without a goal says of a frame.
Sample sampleOf(const Estimate& estimate);

/// The frames between two keyframes, from a run in each direction. Each run lists its estimates in its own order, up
/// to and including the far keyframe's frame.
Samples mergeRuns(const Box& from, const Box& to, std::span<const Estimate> forward,
                  std::span<const Estimate> backward);

} // namespace goshawk
