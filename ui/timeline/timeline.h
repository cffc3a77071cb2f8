#pragma once

#include "ui/model/workbench.h"

#include <QAbstractScrollArea>

namespace goshawk::ui {

/// A ruler, and a lane for each track in view: its keyframes, confidence, and lost, stale and reviewed stretches.
class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Timeline(Workbench& workbench);

    /// In the viewport. A frame's middle is at its number plus a half.
    double xOf(double frame) const;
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
    double pixelsPerFrame() const;
    double frameAt(double x) const;
    int rowAt(double y) const;
    void updateScrollBars();
    void revealSelection();
    void paintRuler(QPainter& painter) const;
    void paintLane(QPainter& painter, const Track& track, const QRect& lane) const;
    void paintKeyframes(QPainter& painter, const Track& track, const QRect& lane) const;

    Workbench& m_workbench;
};

} // namespace goshawk::ui
