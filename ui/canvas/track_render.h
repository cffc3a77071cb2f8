#pragma once

#include "engine/annotation/project.h"

namespace goshawk::ui {

/// Writes the video with boxes, labels and trails as the canvas draws them. It needs a QGuiApplication, for fonts,
/// but may run on any thread.
void renderTracks(const Video& video, const Project& project, const std::filesystem::path& path,
                  const ProgressCallback& progress);

} // namespace goshawk::ui
