#pragma once

// What the edits of a track share. None of these makes a span stale.

#include "engine/annotation/track.h"

namespace goshawk {

/// Puts a keyframe at `frame`, if there is none, and shares out the span around it. Returns its index.
int insertKey(Track& track, int frame, const Sample& sample);

/// Fixes the box at `frame` as it is. Nothing if there is none that may be trusted.
std::optional<int> anchor(Track& track, int frame);

void dropLeadingOutsideKeys(std::vector<Keyframe>& keys);

} // namespace goshawk
