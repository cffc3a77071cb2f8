#pragma once

#include "ui/model/workbench.h"
#include "ui/timeline/frame_scale.h"

#include <QAbstractScrollArea>

namespace goshawk::ui {

/// A ruler, and a lane for each track in view: its keyframes, confidence, and lost, stale and reviewed stretches.
class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Timeline(Workbench& workbench);

    /// In the viewport.
    FrameScale scale() const;
    QRect laneRect(int row) const;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    int laneHeight() const { return fontMetrics().height() + 6; }
    int headerWidth() const { return 12 * fontMetrics().averageCharWidth(); }
    int rowAt(double y) const;
    void updateScrollBars();
    void revealSelection();
    void paintRuler(QPainter& painter) const;

    Workbench& m_workbench;
};

} // namespace goshawk::ui
