#pragma once

namespace goshawk::ui {

/// Where frames lie across the timeline. A frame's middle is at its number plus a half.
struct FrameScale {
    double firstFrame = 0;
    double frames = 1;
    int leftPx = 0;
    int widthPx = 1;

    double pixelsPerFrame() const { return widthPx / frames; }
    double xOf(double frame) const { return leftPx + (frame - firstFrame) * pixelsPerFrame(); }
    double frameAt(double x) const { return firstFrame + (x - leftPx) / pixelsPerFrame(); }
};

} // namespace goshawk::ui
