#pragma once

#include "engine/annotation/project.h"
#include "ui/canvas/view_transform.h"

#include <QPainter>

namespace goshawk::ui {

/// Draws boxes, trails and handles over the picture, in lines whose width does not depend on the zoom.
class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const ViewTransform& view, const Vocabulary& vocabulary, int frame);

    void drawTrail(const Track& track, int framesBack, int framesAhead);
    void drawBox(const Track& track, const Sample& sample, bool isSelected);
    void drawHandles(const Track& track, const Box& box);
    void drawOutline(const Box& box, const QPen& pen);

private:
    QPainter& m_painter;
    const ViewTransform& m_view;
    QTransform m_toWidget;
    const Vocabulary& m_vocabulary;
    int m_frame;
};

} // namespace goshawk::ui
