#include "ui/canvas/canvas.h"

#include "engine/annotation/track_edits.h"
#include "ui/canvas/analysis_painter.h"
#include "ui/model/convert.h"

#include <QMouseEvent>

namespace goshawk::ui {
namespace {

/// A hand that clicks moves the mouse this far on screen without meaning to.
constexpr double wobblePx = 3;

std::optional<Sample> shownSample(const Track& track, int frame)
{
    const std::optional<Sample> sample = track.hidden ? std::nullopt : track.at(frame);
    return sample && sample->state != BoxState::Outside ? sample : std::nullopt;
}

} // namespace

Canvas::Canvas(Workbench& workbench) : m_workbench(workbench)
{
    setAccessibleName(tr("Video"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(320, 180);
    const auto refresh = [this] {
        followTarget();
        update();
    };
    connect(&workbench.document, &Document::changed, this, refresh);
    connect(&workbench.document, &Document::selectionChanged, this, refresh);
    connect(&workbench.player, &Player::frameShown, this, refresh);
    connect(&workbench.comparison, &Comparison::changed, this, qOverload<>(&QWidget::update));
    connect(&workbench.inspector, &Inspector::insightChanged, this, [this] {
        if (m_aids.response)
            update();
    });
    connect(&workbench.document, &Document::opened, this, [this] {
        m_drag = {};
        m_picker.reset();
        resizeEvent(nullptr);
        fit();
    });
}

void Canvas::fit()
{
    m_view.fit();
    update();
}

void Canvas::zoomBy(double factor)
{
    m_view.zoomAbout(m_mouse.value_or(QRectF(rect()).center()), factor);
    followTarget();
    update();
}

void Canvas::setAid(bool Aids::* aid, bool isOn)
{
    m_aids.*aid = isOn;
    m_workbench.inspector.setWatchedBy(this, m_aids.response);
    followTarget();
    update();
}

void Canvas::showPreview(const QImage& image)
{
    m_preview = image;
    update();
}

void Canvas::armNewTrack()
{
    m_isArmed = true;
    updateCursor();
}

void Canvas::pickPoints(PointPicker picker)
{
    m_workbench.player.setPlaying(false);
    m_picker = std::move(picker);
    setFocus();
    updateCursor();
}

void Canvas::pick(QPointF widgetPoint)
{
    m_picker->points.push_back(toPoint(m_view.toPicture(widgetPoint)));
    if (std::ssize(m_picker->points) < m_picker->prompts.size())
        return;
    // Later, since it may open a dialog while this widget still has the mouse.
    QTimer::singleShot(0, this, [picker = *std::exchange(m_picker, std::nullopt)] { picker.finish(picker.points); });
}

bool Canvas::cancelGesture()
{
    const bool wasBusy = m_isArmed || m_picker || !std::holds_alternative<std::monostate>(m_drag);
    if (const auto* reshaping = std::get_if<Reshaping>(&m_drag))
        m_workbench.document.cancel(reshaping->gesture);
    m_drag = {};
    m_picker.reset();
    m_isArmed = false;
    updateCursor();
    return wasBusy;
}

void Canvas::followTarget()
{
    const TrackPtr track = m_workbench.document.selected();
    if (!m_aids.followsTarget || !track || !std::holds_alternative<std::monostate>(m_drag))
        return;
    if (const std::optional<Sample> sample = shownSample(*track, m_workbench.player.frame()))
        m_view.centreOn(toQt(sample->box.centre()));
}

std::optional<Canvas::Hit> Canvas::hitAt(QPointF widgetPoint) const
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

Box Canvas::drawnBox() const
{
    const Geometry& geometry = m_workbench.document.info().geometry;
    const QRectF drawn = QRectF(m_pressedAt, m_view.toPicture(m_mouse.value_or(QPointF()))).normalized() &
                         QRectF(0, 0, geometry.width, geometry.height);
    const Point corner = toPoint(drawn.topLeft());
    return {corner.x, corner.y, static_cast<float>(drawn.width()), static_cast<float>(drawn.height())};
}

void Canvas::setBox(const QString& name, const Box& box, Gesture gesture)
{
    const Geometry& geometry = m_workbench.document.info().geometry;
    m_workbench.document.editSelected(
        name,
        [&](Track& track) {
            requireTrackable(box, geometry.width, geometry.height);
            setKeyframe(track, m_pressedFrame, box);
        },
        gesture);
}

void Canvas::updateCursor()
{
    const std::optional<Hit> hit = m_mouse && !m_isArmed && !m_picker ? hitAt(*m_mouse) : std::nullopt;
    if (std::holds_alternative<Panning>(m_drag))
        setCursor(Qt::ClosedHandCursor);
    else if (std::holds_alternative<std::monostate>(m_drag))
        setCursor(hit ? hit->grip.cursor(hit->box) : Qt::CrossCursor);
    update();
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (m_workbench.player.image().isNull() || !std::holds_alternative<std::monostate>(m_drag))
        return;
    m_mouse = event->position();
    m_pressedAt = m_view.toPicture(event->position());
    m_pressedFrame = m_workbench.player.frame();
    m_hasMoved = false;
    const bool redraws = event->modifiers().testFlag(Qt::ShiftModifier) && m_workbench.document.selected();
    if (event->button() != Qt::LeftButton) {
        m_drag = Panning{event->position()};
    } else if (m_picker) {
        pick(event->position());
    } else if (const std::optional<Hit> hit = m_isArmed || redraws ? std::nullopt : hitAt(event->position())) {
        m_workbench.player.setPlaying(false);
        m_workbench.document.select(hit->trackId);
        m_drag = Reshaping{hit->grip, hit->box, hit->trackId, newGesture()};
    } else {
        m_workbench.player.setPlaying(false);
        m_drag = Drawing{redraws && !m_isArmed};
    }
    updateCursor();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    m_mouse = event->position();
    const QPointF at = m_view.toPicture(event->position());
    m_hasMoved = m_hasMoved || QLineF(at, m_pressedAt).length() * m_view.zoom() >= wobblePx;
    if (auto* panning = std::get_if<Panning>(&m_drag))
        m_view.pan(event->position() - std::exchange(panning->last, event->position()));
    const auto* reshaping = std::get_if<Reshaping>(&m_drag);
    if (reshaping && m_hasMoved && reshaping->trackId == m_workbench.document.selectedId()) {
        const Grip::Kind kind = reshaping->grip.kind;
        const QString name = kind == Grip::Kind::Move   ? tr("Move Box")
                             : kind == Grip::Kind::Turn ? tr("Turn Box")
                                                        : tr("Resize Box");
        setBox(name, reshaping->grip.dragged(reshaping->box, m_pressedAt, at), reshaping->gesture);
    }
    updateCursor();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton)
        return;
    m_mouse = event->position();
    const auto drag = std::exchange(m_drag, {});
    if (m_picker && m_picker->points.size() == 1 && m_hasMoved && event->button() == Qt::LeftButton)
        pick(event->position()); // the first side was dragged
    if (const auto* drawing = std::get_if<Drawing>(&drag)) {
        const Box box = drawnBox();
        if (std::min(box.w, box.h) * m_view.zoom() < wobblePx)
            m_workbench.document.select(Document::noTrack);
        else if (drawing->replacesBox)
            setBox(tr("Redraw Box"), box, 0);
        else
            m_workbench.document.addTrack(m_pressedFrame, box);
        m_isArmed = false;
    }
    updateCursor();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    m_mouse = event->position();
    constexpr double perNotch = 1.25;
    zoomBy(std::pow(perNotch, event->angleDelta().y() / 120.0));
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    if (std::holds_alternative<std::monostate>(m_drag))
        m_mouse.reset();
    update();
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    const Geometry& geometry = m_workbench.document.info().geometry;
    m_view.setSizes(QSizeF(geometry.width, geometry.height), size());
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), QColor(32, 33, 36));
    if (!m_preview.isNull()) {
        ViewTransform fitted;
        fitted.setSizes(m_preview.size(), size());
        painter.setTransform(fitted.toWidget());
        painter.drawImage(QPointF(), m_preview);
        return;
    }
    if (!m_workbench.document.video()) {
        painter.setPen(QColor(220, 220, 220));
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Drop a video, a folder of images or a project here, or choose File › Open (Ctrl+O).\n"
                            "Then drag a box around a target, and it is tracked at once.\n\n"
                            "File › Open Demo shows how it looks. F1 lists the keys."));
    }
    if (m_workbench.player.image().isNull())
        return;
    painter.save();
    painter.setTransform(m_view.toWidget());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_view.zoom() < 4); // closer up, people want to see pixels
    painter.drawImage(QPointF(), m_workbench.player.image());
    painter.restore();
    AnalysisPainter analysis(painter, m_view, m_workbench);
    if (m_aids.response)
        analysis.drawResponse(m_mouse);
    if (m_aids.calibration && !m_picker)
        analysis.drawCalibration();
    analysis.drawGhosts();
    analysis.drawReference();
    paintTracks(painter);
    if (m_picker)
        analysis.drawPicked(m_picker->points, m_mouse);
    paintAids(painter);
}

void Canvas::paintTracks(QPainter& painter) const
{
    const Document& document = m_workbench.document;
    const int frame = m_workbench.player.frame();
    OverlayPainter overlay(painter, m_view, document.project().vocabulary, frame);
    for (const auto& [id, track] : document.project().tracks) {
        if (const std::optional<Sample> sample = shownSample(*track, frame); sample && id != document.selectedId()) {
            if (m_aids.trails)
                overlay.drawTrail(*track, 30, 0);
            overlay.drawBox(*track, *sample, false);
        }
    }
    const TrackPtr track = document.selected();
    if (track && !track->hidden && m_aids.trails)
        overlay.drawTrail(*track, 100, 100);
    if (const std::optional<Sample> sample = track ? shownSample(*track, frame) : std::nullopt) {
        overlay.drawBox(*track, *sample, true);
        if (!track->locked)
            overlay.drawHandles(*track, sample->box);
    }
    if (std::holds_alternative<Drawing>(m_drag))
        overlay.drawOutline(drawnBox(), QPen(Qt::white, 1.25));
}

void Canvas::paintAids(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (m_mouse && cursor().shape() == Qt::CrossCursor && (m_aids.crosshair || m_isArmed)) {
        painter.setPen(QColor(255, 255, 255, m_isArmed ? 220 : 90));
        painter.drawLine(QLineF(0, m_mouse->y(), width(), m_mouse->y()));
        painter.drawLine(QLineF(m_mouse->x(), 0, m_mouse->x(), height()));
    }
    if (!m_picker && !m_workbench.document.project().tracks.empty())
        return;
    const QString hint =
        m_picker ? m_picker->prompts[std::ssize(m_picker->points)] : tr("Drag a box around a target to track it");
    const QRect plate = painter.fontMetrics().boundingRect(rect().adjusted(0, 16, 0, 0), Qt::AlignHCenter, hint);
    painter.fillRect(plate.adjusted(-10, -5, 10, 5), QColor(0, 0, 0, 170));
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, hint);
}

} // namespace goshawk::ui
