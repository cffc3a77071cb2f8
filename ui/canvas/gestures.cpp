#include "ui/canvas/gestures.h"

#include "ui/model/convert.h"
#include "ui/model/track_commands.h"

#include <QMouseEvent>

namespace goshawk::ui {
namespace {

/// A hand that clicks moves the mouse this far on screen without meaning to.
constexpr double wobblePx = 3;

} // namespace

void Gestures::pickPoints(PointPicker picker)
{
    m_workbench.player.setPlaying(false);
    m_picker = std::move(picker);
}

void Gestures::pick(QPointF widgetPoint)
{
    m_picker->points.push_back(toPoint(m_view.toPicture(widgetPoint)));
    if (std::ssize(m_picker->points) < m_picker->prompts.size())
        return;
    // Later, since it may open a dialog while the canvas still has the mouse.
    QTimer::singleShot(0, &m_workbench.document,
                       [picker = *std::exchange(m_picker, std::nullopt)] { picker.finish(picker.points); });
}

bool Gestures::cancel()
{
    const bool wasBusy = m_isArmed || m_picker || isDragging();
    if (const auto* reshaping = std::get_if<Reshaping>(&m_drag))
        m_workbench.document.cancel(reshaping->gesture);
    forget();
    return wasBusy;
}

void Gestures::forget()
{
    m_drag = {};
    m_picker.reset();
    m_isArmed = false;
}

std::optional<Gestures::Hit> Gestures::hitAt(QPointF widgetPoint) const
{
    const Document& document = m_workbench.document;
    std::optional<Hit> smallest;
    for (const auto& [id, track] : document.project().tracks) {
        const std::optional<Sample> sample = shownSample(*track, m_workbench.player.frame());
        const bool isSelected = id == document.selectedId();
        const std::optional<Grip> grip =
            sample ? Grip::at(sample->box, m_view.toPicture(widgetPoint), m_view.zoom(), isSelected && track->rotated)
                   : std::nullopt;
        if (!sample || !grip)
            continue;
        // In a crowd the box that is being worked on must stay in hand.
        if (isSelected)
            return Hit{id, *grip, sample->box};
        if (!smallest || sample->box.w * sample->box.h < smallest->box.w * smallest->box.h)
            smallest = {id, *grip, sample->box};
    }
    return smallest;
}

Box Gestures::boxToMouse() const
{
    const Geometry& geometry = m_workbench.document.info().geometry;
    const QRectF drawn = QRectF(m_pressedAt, m_view.toPicture(m_mouse.value_or(QPointF()))).normalized() &
                         QRectF(0, 0, geometry.width, geometry.height);
    const Point corner = toPoint(drawn.topLeft());
    return {corner.x, corner.y, static_cast<float>(drawn.width()), static_cast<float>(drawn.height())};
}

std::optional<Box> Gestures::drawnBox() const
{
    return std::holds_alternative<Drawing>(m_drag) ? std::optional(boxToMouse()) : std::nullopt;
}

Qt::CursorShape Gestures::cursor() const
{
    if (std::holds_alternative<Panning>(m_drag))
        return Qt::ClosedHandCursor;
    if (const auto* reshaping = std::get_if<Reshaping>(&m_drag))
        return reshaping->grip.cursor(reshaping->box);
    const std::optional<Hit> hit = m_mouse && !isDragging() && !m_isArmed && !m_picker ? hitAt(*m_mouse) : std::nullopt;
    return hit ? hit->grip.cursor(hit->box) : Qt::CrossCursor;
}

void Gestures::press(const QMouseEvent& event)
{
    if (m_workbench.player.image().isNull() || isDragging())
        return;
    m_mouse = event.position();
    m_pressedAt = m_view.toPicture(event.position());
    m_pressedFrame = m_workbench.player.frame();
    m_hasMoved = false;
    const bool redraws = event.modifiers().testFlag(Qt::ShiftModifier) && m_workbench.document.selected();
    if (event.button() != Qt::LeftButton) {
        m_drag = Panning{event.position()};
    } else if (m_picker) {
        pick(event.position());
    } else if (const std::optional<Hit> hit = m_isArmed || redraws ? std::nullopt : hitAt(event.position())) {
        m_workbench.player.setPlaying(false);
        m_workbench.document.select(hit->trackId);
        m_drag = Reshaping{hit->grip, hit->box, hit->trackId, newGesture()};
    } else {
        m_workbench.player.setPlaying(false);
        m_drag = Drawing{redraws && !m_isArmed};
    }
}

void Gestures::move(const QMouseEvent& event)
{
    m_mouse = event.position();
    const QPointF at = m_view.toPicture(event.position());
    m_hasMoved = m_hasMoved || QLineF(at, m_pressedAt).length() * m_view.zoom() >= wobblePx;
    if (auto* panning = std::get_if<Panning>(&m_drag))
        m_view.pan(event.position() - std::exchange(panning->last, event.position()));
    const auto* reshaping = std::get_if<Reshaping>(&m_drag);
    if (reshaping && m_hasMoved && reshaping->trackId == m_workbench.document.selectedId()) {
        const Grip::Kind kind = reshaping->grip.kind;
        const QString name = kind == Grip::Kind::Move   ? tr("Move Box")
                             : kind == Grip::Kind::Turn ? tr("Turn Box")
                                                        : tr("Resize Box");
        placeSelected(m_workbench.document, name, m_pressedFrame,
                      reshaping->grip.dragged(reshaping->box, m_pressedAt, at), reshaping->gesture);
    }
}

void Gestures::release(const QMouseEvent& event)
{
    if (event.buttons() != Qt::NoButton)
        return;
    m_mouse = event.position();
    const auto drag = std::exchange(m_drag, {});
    if (m_picker && m_picker->points.size() == 1 && m_hasMoved && event.button() == Qt::LeftButton)
        pick(event.position()); // the first side was dragged
    if (const auto* drawing = std::get_if<Drawing>(&drag)) {
        const Box box = boxToMouse();
        if (std::min(box.w, box.h) * m_view.zoom() < wobblePx)
            m_workbench.document.select(Document::noTrack);
        else if (drawing->replacesBox)
            placeSelected(m_workbench.document, tr("Redraw Box"), m_pressedFrame, box);
        else
            m_workbench.document.addTrack(m_pressedFrame, box);
        m_isArmed = false;
    }
}

void Gestures::hover(std::optional<QPointF> widgetPoint)
{
    if (widgetPoint || !isDragging())
        m_mouse = widgetPoint;
}

} // namespace goshawk::ui
