#pragma once

#include "engine/video/video.h"

namespace goshawk {

std::shared_ptr<const Video> openVideoFile(const std::filesystem::path& path, const ProgressCallback& progress);

/// Without indexing the file, which takes a while for a long one. Empty if that cannot be done.
Picture peekAtVideoFile(const std::filesystem::path& path);

} // namespace goshawk
