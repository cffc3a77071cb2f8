#pragma once

// Every change that a person can make to a track's boxes. Each leaves stale just the spans whose ends have changed.

#include "engine/annotation/track.h"

namespace goshawk {

/// A track with one keyframe, to be tracked on up to `reachLast`.
Track newTrack(int id, int frame, const Box& box, int reachLast);

/// Marks a span for tracking, unless it is imported, interpolated or empty. It loses its review mark.
void invalidate(Track& track, int spanIndex);

void setKeyframe(Track& track, int frame, const Box& box);
/// Makes the box at `frame` a keyframe, and tracks again only a span beside it that is in doubt. Throws if there is
/// none.
void pinKeyframe(Track& track, int frame);
/// False if there is no keyframe here, or if it is the track's only visible one.
bool removeKeyframe(Track& track, int frame);
/// Takes the target out of view from `frame` to the next keyframe.
void setOutside(Track& track, int frame);

/// Of the span that holds `frame`, or that follows it if it is a keyframe. Imported spans stay as they are.
void setFill(Track& track, int frame, Fill fill);
void trackForward(Track& track, int reachLast);
void trackBackward(Track& track, int reachFirst);
/// Invalidates every tracked span that has not been reviewed.
void retrack(Track& track);
/// Ends each open-ended stale span with what it has so far.
void stopWhereItIs(Track& track);
/// Turning rotation off makes every keyframe its upright hull.
void setRotated(Track& track, bool rotated);

/// Marks all up to `frame`. Throws if part of that is stale.
void markReviewed(Track& track, int frame);
void clearReview(Track& track);

/// Both keep `frame`. They throw if nothing would be left.
void cutAfter(Track& track, int frame);
void cutBefore(Track& track, int frame);
/// Returns the part from `frame` on.
Track splitOff(Track& track, int frame, int newId);
/// Keeps the id and label of `track`. Throws if the keyframes of the two overlap in time.
void merge(Track& track, const Track& other);

/// Lets tracking replace the imported boxes between their ends.
void releaseToTracker(Track& track);
/// Keeps just enough imported boxes, as keyframes, for interpolation to reach `leastOverlap` with all the others.
void thinToKeyframes(Track& track, double leastOverlap = 0.8);

} // namespace goshawk
