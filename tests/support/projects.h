#pragma once

#include "engine/annotation/project.h"

#include <random>

namespace goshawk::test {

/// All that a project means, as text, so that two can be compared and a difference read. A stale span shows no boxes.
std::string describe(const Project& project);
std::string describe(const Track& track);
/// Only what a person has set. Tracking adds boxes to it, but never changes it.
std::string keyframesOf(const Project& project);

/// One letter a frame from frame 0: Keyframe, tracked, interpolated (~), imported (m), lost, Outside, stale (?), none
/// (.).
std::string statesOf(const Track& track);

/// Fills the stale spans with boxes that depend on their ends alone, as tracking does, but at no cost.
void pretendToTrack(Track& track);

/// Applies one of all the edits, with random arguments. Some are refused with an Error, as they are for a user.
void editAtRandom(Track& track, int frames, std::mt19937& random);

int randomBelow(int count, std::mt19937& random);
/// Within a 320×240 picture.
Box randomBox(std::mt19937& random);

} // namespace goshawk::test
