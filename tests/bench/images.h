#pragma once

// Clips as cv::Mat images, the way that OpenCV's trackers and the library take them.

#include "engine/timing/step_rate.h"

#include <opencv2/imgproc.hpp>

namespace goshawk::bench {

inline constexpr std::array pictureHeights{480, 1080, 2160};

struct Clip {
    std::vector<cv::Mat> images;
    /// In the first image.
    Box box;
};

/// The start of a video, scaled to `lines` rows of pixels.
inline Clip clipOf(const Video& video, const Box& box, int lines, int frames = 33)
{
    const float scale = real(lines) / real(video.info().geometry.height);
    Clip clip{{}, {box.x * scale, box.y * scale, box.w * scale, box.h * scale}};
    const auto reader = video.makeReader(1);
    for (int frame = 0; frame < std::min(frames, video.info().frames()); ++frame)
        cv::resize(reader->read(frame).toBgr(), clip.images.emplace_back(), {}, scale, scale);
    return clip;
}

/// The median over all images but the first.
template <class Step>
double secondsPerImage(const std::vector<cv::Mat>& images, Step step)
{
    std::vector<double> seconds;
    for (const cv::Mat& image : std::span(images).subspan(1))
        seconds.push_back(secondsFor([&] { step(image); }));
    return median(seconds);
}

} // namespace goshawk::bench
