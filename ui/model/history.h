#pragma once

// What the user opened before, and where they left it.

#include "engine/video/video.h"

#include <QStringList>

namespace goshawk::ui {

/// The latest first.
QStringList recentFiles();
void noteRecentFile(const std::filesystem::path& path);
void forgetRecentFiles();

/// Zero for footage that is new. It is known by its content, wherever it has been moved.
int lastFrameOf(const VideoInfo& video);
void noteLastFrame(const VideoInfo& video, int frame);

} // namespace goshawk::ui
