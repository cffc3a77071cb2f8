#pragma once

#include <QImage>
#include <opencv2/imgproc.hpp>

namespace goshawk::ui {

/// In viridis, whose lightness rises evenly from 0 to `top`.
inline QImage heatMap(const std::vector<float>& values, int side, float top)
{
    cv::Mat levels;
    cv::Mat(values).reshape(1, side).convertTo(levels, CV_8U, 255 / std::max(top, 1e-6F));
    QImage image(side, side, QImage::Format_BGR888);
    cv::Mat colours(side, side, CV_8UC3, image.bits(), static_cast<size_t>(image.bytesPerLine()));
    cv::applyColorMap(levels, colours, cv::COLORMAP_VIRIDIS);
    return image;
}

} // namespace goshawk::ui
