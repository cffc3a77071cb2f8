#pragma once

#include "ui/canvas/grip.h"
#include "ui/canvas/point_picker.h"
#include "ui/canvas/view_transform.h"
#include "ui/model/workbench.h"

#include <QCoreApplication>

#include <variant>

class QMouseEvent;

namespace goshawk::ui {

/// What the mouse does on the picture: drawing, reshaping, picking points and panning.
class Gestures {
    Q_DECLARE_TR_FUNCTIONS(Gestures)

public:
    Gestures(Workbench& workbench, ViewTransform& view) : m_workbench(workbench), m_view(view) {}

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    /// Nothing when the mouse has left.
    void hover(std::optional<QPointF> widgetPoint);

    void armNewTrack() { m_isArmed = true; }
    void pickPoints(PointPicker picker);
    /// Takes back the drag, the arming or the picking; false if there was none.
    bool cancel();
    /// Ends them and undoes nothing, for when another document is opened.
    void forget();

    bool isDragging() const { return !std::holds_alternative<std::monostate>(m_drag); }
    bool isArmed() const { return m_isArmed; }
    std::optional<QPointF> mouse() const { return m_mouse; }
    const std::optional<PointPicker>& picker() const { return m_picker; }
    std::optional<Box> drawnBox() const;
    Qt::CursorShape cursor() const;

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
    Box boxToMouse() const;
    void pick(QPointF widgetPoint);

    Workbench& m_workbench;
    ViewTransform& m_view;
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
