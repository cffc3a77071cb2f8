#pragma once

#include "engine/annotation/project.h"

namespace goshawk {

/// The ordered labels and attributes that many videos share: JSON or, by any other extension, one label a line.
Vocabulary readLabelFile(const std::filesystem::path& path);
/// As JSON.
void writeLabelFile(const Vocabulary& vocabulary, const std::filesystem::path& path);

/// A file of this name serves all the videos in its folder.
constexpr const char* sharedLabelFile = "labels.json";

} // namespace goshawk
