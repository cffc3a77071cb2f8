#include "ui/canvas/analysis_painter.h"

#include "engine/analysis/world_map.h"
#include "ui/canvas/heat_map.h"
#include "ui/model/convert.h"

#include <QCoreApplication>

namespace goshawk::ui {
namespace {

struct Analysis {
    Q_DECLARE_TR_FUNCTIONS(Analysis)
};

/// The cell that stands for no shift has its middle on the window's.
QTransform cellsToPicture(const Inspection& seen)
{
    const double side = seen.side;
    const Point centre = seen.window.centre();
    return QTransform()
        .translate(centre.x, centre.y)
        .rotate(seen.window.angleDeg)
        .scale(seen.window.w / side, seen.window.h / side)
        .translate(-(side + 1) / 2, -(side + 1) / 2);
}

QPolygonF pathOf(std::span<const Point> points)
{
    QPolygonF path;
    for (const Point point : points)
        path << toQt(point);
    return path;
}

} // namespace

const Inspection* inspectionOnShow(const Workbench& workbench)
{
    const Insight& insight = workbench.inspector.insight();
    if (insight.runs.empty() || insight.frame != workbench.player.frame() ||
        insight.trackId != workbench.document.selectedId())
        return nullptr;
    return std::ranges::max_element(insight.runs, {},
                                    [](const Insight::Run& run) { return run.seen->estimate.confidence; })
        ->seen.get();
}

std::optional<float> responseAt(const Inspection& seen, QPointF picturePoint)
{
    const QPointF cell = cellsToPicture(seen).inverted().map(picturePoint);
    if (std::min(cell.x(), cell.y()) < 0 || std::max(cell.x(), cell.y()) >= seen.side)
        return std::nullopt;
    return seen.responses[static_cast<size_t>(
        seen.winner)][static_cast<size_t>(cell.y()) * static_cast<size_t>(seen.side) + static_cast<size_t>(cell.x())];
}

AnalysisPainter::AnalysisPainter(QPainter& painter, const ViewTransform& view, const Workbench& workbench)
    : m_painter(painter), m_view(view), m_workbench(workbench), m_frame(workbench.player.frame()),
      m_overlay(painter, view, workbench.document.project().vocabulary, m_frame)
{
}

void AnalysisPainter::drawPlate(QPointF topLeft, const QString& text)
{
    const QRectF plate(topLeft,
                       QSizeF(m_painter.fontMetrics().horizontalAdvance(text) + 8, m_painter.fontMetrics().height()));
    m_painter.fillRect(plate, QColor(0, 0, 0, 160));
    m_painter.setPen(Qt::white);
    m_painter.drawText(plate, Qt::AlignCenter, text);
}

void AnalysisPainter::drawResponse(std::optional<QPointF> mouse)
{
    const Inspection* seen = inspectionOnShow(m_workbench);
    if (!seen)
        return;
    m_painter.save();
    m_painter.setTransform(cellsToPicture(*seen) * m_view.toWidget());
    m_painter.setOpacity(0.6);
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
    m_painter.drawImage(QPointF(),
                        heatMap(seen->responses[static_cast<size_t>(seen->winner)], seen->side, seen->peakHeight));
    m_painter.restore();
    if (const std::optional<float> value = mouse ? responseAt(*seen, m_view.toPicture(*mouse)) : std::nullopt)
        drawPlate(*mouse + QPointF(14, 14), Analysis::tr("response %1").arg(*value, 0, 'f', 3));
}

void AnalysisPainter::drawReference()
{
    const Comparison::Reference* reference = m_workbench.comparison.reference();
    if (!reference)
        return;
    const TrackPtr paired = m_workbench.comparison.referenceOf(m_workbench.document.selectedId());
    QPen pen(Qt::white, 1.25);
    pen.setDashPattern({6, 4});
    for (const auto& [id, track] : reference->project.tracks) {
        const std::optional<Sample> known = track->at(m_frame);
        if (!known || !known->isVisible())
            continue;
        m_overlay.drawOutline(known->box, pen);
        if (const TrackPtr selected = m_workbench.document.selected(); selected && track == paired)
            drawPlate(m_view.toWidget().map(outlineOf(known->box)).boundingRect().bottomLeft() + QPointF(0, 6),
                      Analysis::tr("reference %1 · IoU %2")
                          .arg(id)
                          .arg(overlapWith(selected->at(m_frame), known->box), 0, 'f', 2));
    }
}

void AnalysisPainter::drawGhosts()
{
    const Project& project = m_workbench.document.project();
    m_painter.save();
    m_painter.setOpacity(0.55);
    for (const auto& [id, track] : project.tracks) {
        const TrackPtr ghost = track->hidden ? nullptr : m_workbench.comparison.ghostOf(id);
        if (const std::optional<Sample> earlier = ghost ? ghost->at(m_frame) : std::nullopt;
            earlier && earlier->isVisible())
            m_overlay.drawOutline(earlier->box,
                                  QPen(colourOf(*track, project.vocabulary).lighter(150), 1.25, Qt::DashDotLine));
    }
    m_painter.restore();
}

void AnalysisPainter::drawPath(const QPolygonF& path, bool isClosed)
{
    const QPolygonF shown = m_view.toWidget().map(path);
    m_painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 140), 3), QPen(Qt::white, 1)}) {
        m_painter.setPen(pen);
        isClosed ? m_painter.drawPolygon(shown) : m_painter.drawPolyline(shown);
        for (const QPointF point : shown)
            m_painter.drawEllipse(point, 3, 3);
    }
}

void AnalysisPainter::drawCalibration()
{
    const Measurement& measurement = m_workbench.document.project().measurement;
    const Calibration& calibration = measurement.calibration;
    if (calibration.points.empty() && !measurement.origin)
        return;
    if (!calibration.points.empty()) {
        const QPolygonF path = pathOf(calibration.points);
        drawPath(path, calibration.isPlane());
        drawPlate(m_view.toWidget().map(path.boundingRect().center()) + QPointF(6, 6), toText(calibration.sizeText()));
    }
    const WorldMap map(measurement);
    const auto shown = [&](cv::Point2d world) { return m_view.toWidget().map(toQt(map.toPicture(world))); };
    for (const auto& [name, direction] : {std::pair{"x", cv::Point2d(1, 0)}, {"y", cv::Point2d(0, 1)}}) {
        QLineF arm(shown({}), shown(direction * (calibration.length / 4)));
        arm.setLength(36);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 140), 4), QPen(QColor(240, 228, 66), 2)}) {
            m_painter.setPen(pen);
            m_painter.drawLine(arm);
        }
        drawPlate(arm.pointAt(1.3) - QPointF(7, 8), QLatin1String(name));
    }
}

void AnalysisPainter::drawPicked(std::span<const Point> points, std::optional<QPointF> mouse)
{
    QPolygonF path = pathOf(points);
    if (mouse)
        path << m_view.toPicture(*mouse);
    drawPath(path, false);
}

} // namespace goshawk::ui
