#pragma once

#include "ui/canvas/gestures.h"

#include <QWidget>

namespace goshawk::ui {

/// The picture with its boxes, where targets are drawn and corrected.
class Canvas : public QWidget {
    Q_OBJECT

public:
    struct Aids {
        bool crosshair = true;
        bool trails = true;
        bool followsTarget = false;
        bool response = false;
        bool calibration = true;
    };

    explicit Canvas(Workbench& workbench);

    const ViewTransform& view() const { return m_view; }
    void fit();
    void zoomBy(double factor);
    const Aids& aids() const { return m_aids; }
    void setAid(bool Aids::* aid, bool isOn);
    /// Stands in for the document, unless it is null.
    void showPreview(const QImage& image);
    /// The next drag draws a new target, even if it starts on a box.
    void armNewTrack();
    /// The next clicks go to `picker`.
    void pickPoints(PointPicker picker);
    /// Takes back the drag, the arming or the picking; false if there was none.
    bool cancelGesture();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void followTarget();
    void updateCursor();
    void paintTracks(QPainter& painter) const;
    void paintAids(QPainter& painter) const;

    Workbench& m_workbench;
    ViewTransform m_view;
    Aids m_aids;
    QImage m_preview;
    Gestures m_gestures{m_workbench, m_view};
};

} // namespace goshawk::ui
