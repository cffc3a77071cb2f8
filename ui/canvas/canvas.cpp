#include "ui/canvas/canvas.h"

#include "ui/canvas/analysis_painter.h"
#include "ui/model/convert.h"

#include <QMouseEvent>

namespace goshawk::ui {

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
        m_gestures.forget();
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
    m_view.zoomAbout(m_gestures.mouse().value_or(QRectF(rect()).center()), factor);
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
    m_gestures.armNewTrack();
    updateCursor();
}

void Canvas::pickPoints(PointPicker picker)
{
    m_gestures.pickPoints(std::move(picker));
    setFocus();
    updateCursor();
}

bool Canvas::cancelGesture()
{
    const bool wasBusy = m_gestures.cancel();
    updateCursor();
    return wasBusy;
}

void Canvas::followTarget()
{
    const TrackPtr track = m_workbench.document.selected();
    if (!m_aids.followsTarget || !track || m_gestures.isDragging())
        return;
    if (const std::optional<Sample> sample = shownSample(*track, m_workbench.player.frame()))
        m_view.centreOn(toQt(sample->box.centre()));
}

void Canvas::updateCursor()
{
    setCursor(m_gestures.cursor());
    update();
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    m_gestures.press(*event);
    updateCursor();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    m_gestures.move(*event);
    updateCursor();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    m_gestures.release(*event);
    updateCursor();
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    m_gestures.hover(std::nullopt);
    update();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    m_gestures.hover(event->position());
    constexpr double perNotch = 1.25;
    zoomBy(std::pow(perNotch, event->angleDelta().y() / 120.0));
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
        analysis.drawResponse(m_gestures.mouse());
    if (m_aids.calibration && !m_gestures.picker())
        analysis.drawCalibration();
    analysis.drawGhosts();
    analysis.drawReference();
    paintTracks(painter);
    if (const std::optional<PointPicker>& picker = m_gestures.picker())
        analysis.drawPicked(picker->points, m_gestures.mouse());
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
    if (const std::optional<Box> drawn = m_gestures.drawnBox())
        overlay.drawOutline(*drawn, QPen(Qt::white, 1.25));
}

void Canvas::paintAids(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (const std::optional<QPointF> mouse = m_gestures.mouse();
        mouse && cursor().shape() == Qt::CrossCursor && (m_aids.crosshair || m_gestures.isArmed())) {
        painter.setPen(QColor(255, 255, 255, m_gestures.isArmed() ? 220 : 90));
        painter.drawLine(QLineF(0, mouse->y(), width(), mouse->y()));
        painter.drawLine(QLineF(mouse->x(), 0, mouse->x(), height()));
    }
    const std::optional<PointPicker>& picker = m_gestures.picker();
    if (!picker && !m_workbench.document.project().tracks.empty())
        return;
    const QString hint =
        picker ? picker->prompts[std::ssize(picker->points)] : tr("Drag a box around a target to track it");
    const QRect plate = painter.fontMetrics().boundingRect(rect().adjusted(0, 16, 0, 0), Qt::AlignHCenter, hint);
    painter.fillRect(plate.adjusted(-10, -5, 10, 5), QColor(0, 0, 0, 170));
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, hint);
}

} // namespace goshawk::ui
