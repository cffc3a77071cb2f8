#pragma once

#include "engine/video/video.h"

namespace goshawk {

/// The folder's images in natural order, all at the size of the first. A benchmark's sequence folder opens as it is,
/// at its own frame rate, and so does one with a list named images.txt. Otherwise there are 25 frames a second.
std::shared_ptr<const Video> openImageFolder(const std::filesystem::path& folder);

/// Whether a benchmark keeps the images of a sequence in a folder of this name.
bool isImageSubfolder(std::string_view name);
bool hasImageSubfolder(const std::filesystem::path& folder);

/// One image, the way up that its EXIF data says.
Picture readImage(const std::filesystem::path& path);

} // namespace goshawk
