#pragma once

#include "engine/annotation/track.h"
#include "ui/timeline/frame_scale.h"

#include <QPainter>
#include <QPalette>

namespace goshawk::ui {

/// Draws a track along the timeline: its confidence, its lost, stale and reviewed stretches, and its keyframes.
class LanePainter {
public:
    LanePainter(QPainter& painter, const QPalette& palette, const FrameScale& scale)
        : m_painter(painter), m_palette(palette), m_scale(scale)
    {
    }

    void drawSpans(const Track& track, QColor colour, const QRect& lane);
    void drawKeyframes(const Track& track, const QRect& lane);

private:
    QPainter& m_painter;
    const QPalette& m_palette;
    FrameScale m_scale;
};

} // namespace goshawk::ui
