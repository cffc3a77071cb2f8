#pragma once

#include "engine/video/video.h"

namespace goshawk {

/// `once` over and over, and decoded anew each time: a long video for measuring speed that takes no room.
std::shared_ptr<const Video> looped(std::shared_ptr<const Video> once, int times);

} // namespace goshawk
