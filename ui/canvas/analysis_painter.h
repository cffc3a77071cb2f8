#pragma once

#include "ui/canvas/overlay_painter.h"
#include "ui/model/workbench.h"

namespace goshawk::ui {

/// Draws over the picture what is no annotation: the response, the reference, earlier results and the calibration.
class AnalysisPainter {
public:
    AnalysisPainter(QPainter& painter, const ViewTransform& view, const Workbench& workbench);

    /// At its true place and size, with the value under the mouse.
    void drawResponse(std::optional<QPointF> mouse);
    void drawReference();
    void drawGhosts();
    void drawCalibration();
    /// With a line on to the mouse.
    void drawPicked(std::span<const Point> points, std::optional<QPointF> mouse);

private:
    void drawPath(const QPolygonF& path, bool isClosed);
    void drawPlate(QPointF topLeft, const QString& text);

    QPainter& m_painter;
    const ViewTransform& m_view;
    const Workbench& m_workbench;
    int m_frame;
    OverlayPainter m_overlay;
};

/// Of the run that is surer; null unless the insight is of the frame on show.
const Inspection* inspectionOnShow(const Workbench& workbench);
/// Nothing outside the search window.
std::optional<float> responseAt(const Inspection& seen, QPointF picturePoint);

} // namespace goshawk::ui
