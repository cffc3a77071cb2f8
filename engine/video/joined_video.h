#pragma once

#include "engine/video/video.h"

namespace goshawk {

/// Told, on any thread, that a part has failed to give a frame.
using PartFailure = std::function<void(size_t part, const std::string& cause)>;

/// Videos one after another. Each picture keeps its own size, and info() has that of the largest. With `onFailure`, a
/// frame that cannot be read is black and stops nothing.
std::shared_ptr<const Video> joined(std::vector<std::shared_ptr<const Video>> parts, PartFailure onFailure = {});

/// `once` over and over, and decoded anew each time: a long video that takes no room.
std::shared_ptr<const Video> looped(const std::shared_ptr<const Video>& once, int times);

} // namespace goshawk
