#pragma once

#include "ui/canvas/grip.h"
#include "ui/canvas/point_picker.h"
#include "ui/canvas/view_transform.h"
#include "ui/model/workbench.h"

#include <QWidget>

#include <variant>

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
    struct Panning {
        QPointF last;
    };
    struct Drawing {
        /// Gives the selected track a keyframe, and makes no new one.
        bool replacesBox = false;
    };
    struct Reshaping {
        Grip grip;
        Box box;
        int trackId = 0;
        Gesture gesture = 0;
    };
    struct Hit {
        int trackId = 0;
        Grip grip;
        Box box;
    };

    std::optional<Hit> hitAt(QPointF widgetPoint) const;
    Box drawnBox() const;
    void setBox(const QString& name, const Box& box, Gesture gesture);
    void pick(QPointF widgetPoint);
    void followTarget();
    void updateCursor();
    void paintTracks(QPainter& painter) const;
    void paintAids(QPainter& painter) const;

    Workbench& m_workbench;
    ViewTransform m_view;
    Aids m_aids;
    QImage m_preview;
    bool m_isArmed = false;
    std::optional<PointPicker> m_picker;
    std::variant<std::monostate, Panning, Drawing, Reshaping> m_drag;
    /// In the picture, so that zooming during a drag does no harm.
    QPointF m_pressedAt;
    int m_pressedFrame = 0;
    bool m_hasMoved = false;
    std::optional<QPointF> m_mouse;
};

} // namespace goshawk::ui
