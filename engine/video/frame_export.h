#pragma once

#include "engine/video/video.h"

#include <span>

namespace goshawk {

/// Compresses frames on all cores, and hands each to `take` on the calling thread. `frames` must rise.
void encodeFrames(const Video& video, std::span<const int> frames, std::string (Picture::*encode)() const,
                  const std::function<void(int frame, const std::string& bytes)>& take);

/// Writes each of `frames` as `folder`/frame_000005.png, and makes the folder if need be.
void exportFrames(const Video& video, std::vector<int> frames, const std::filesystem::path& folder,
                  const ProgressCallback& progress);

/// Writes the video again, each frame at its own time, after `decorate` has drawn on it (8-bit BGR, as displayed).
/// The container goes by the file's extension.
void renderVideo(const Video& video, const std::filesystem::path& path,
                 const std::function<void(cv::Mat& image, int frame)>& decorate, const ProgressCallback& progress);

} // namespace goshawk
