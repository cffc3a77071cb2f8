#include "ui/panels/response_panel.h"

#include "ui/canvas/heat_map.h"
#include "ui/model/convert.h"

#include <QPainter>

namespace goshawk::ui {
namespace {

constexpr int gapPx = 4;

void paintPeak(QPainter& painter, const Inspection& seen, const QRect& tile)
{
    const double cellPx = tile.width() / static_cast<double>(seen.side);
    const QPointF peak = QRectF(tile).center() + (toQt(seen.peakCells) + QPointF(0.5, 0.5)) * cellPx;
    painter.setPen(QPen(Qt::white, 1));
    for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
        painter.drawLine(peak + arm * 5, peak + arm * 11);
}

} // namespace

ResponsePanel::ResponsePanel(Workbench& workbench) : m_workbench(workbench)
{
    setAccessibleName(tr("Response"));
    setMinimumSize(240, 130);
    connect(&workbench.inspector, &Inspector::insightChanged, this, qOverload<>(&QWidget::update));
}

void ResponsePanel::showEvent(QShowEvent* /*event*/)
{
    m_workbench.inspector.setWatchedBy(this, true);
}

void ResponsePanel::hideEvent(QHideEvent* /*event*/)
{
    m_workbench.inspector.setWatchedBy(this, false);
}

void ResponsePanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const Insight& insight = m_workbench.inspector.insight();
    const QRect area = rect().adjusted(gapPx, 0, -gapPx, -gapPx);
    if (insight.runs.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, insight.reason);
        return;
    }
    const int rowHeight = area.height() / static_cast<int>(insight.runs.size());
    for (int top = area.top(); const Insight::Run& run : insight.runs) {
        paintRun(painter, run, {area.left(), top, area.width(), rowHeight});
        top += rowHeight;
    }
}

QRect ResponsePanel::paintCaption(QPainter& painter, const QRect& tile, const QString& caption) const
{
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(QRect(tile.left(), tile.bottom(), tile.width(), fontMetrics().height()), Qt::AlignCenter,
                     fontMetrics().elidedText(caption, Qt::ElideRight, tile.width()));
    return tile;
}

void ResponsePanel::paintRun(QPainter& painter, const Insight::Run& run, QRect area) const
{
    const Insight& insight = m_workbench.inspector.insight();
    const Inspection& seen = *run.seen;
    const int line = fontMetrics().height();
    QStringList facts{(run.direction > 0 ? tr("Forward to %1") : tr("Backward to %1")).arg(insight.frame)};
    if (insight.isRecomputed)
        facts << tr("recomputed");
    if (seen.estimate.lost)
        facts << tr("lost");
    facts << tr("peak %1").arg(seen.peakHeight, 0, 'f', 2)
          << tr("confidence %1").arg(seen.estimate.confidence, 0, 'f', 2);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(area.adjusted(0, 2, 0, 0), Qt::AlignTop,
                     fontMetrics().elidedText(facts.join(QStringLiteral(" · ")), Qt::ElideRight, area.width()));
    area.adjust(0, line + gapPx, 0, -line);

    // Beside the response and the patch stand either the grid of hypotheses or two more maps. Where there is more
    // height than width to spare, the response is large and the others wrap round beside it.
    const bool hasGrid = seen.responses.size() > 1;
    const double lastWidthInTiles = hasGrid             ? seen.scales / static_cast<double>(seen.angles)
                                    : seen.mask.empty() ? 0
                                                        : 2;
    const int sideInRow =
        std::min(area.height(), static_cast<int>((area.width() - 3 * gapPx) / (2 + lastWidthInTiles)));
    const int sideWrapped =
        std::min((area.height() - line) / 2,
                 static_cast<int>((area.width() - 2 * gapPx - line) / (2 + std::max(1.0, lastWidthInTiles))));
    const bool wraps = 2 * sideWrapped > 1.3 * sideInRow;
    const int side = std::max(8, wraps ? sideWrapped : sideInRow);
    const QRect response(area.topLeft(), QSize(1, 1) * (wraps ? 2 * side + line : side));
    const QRect patch(response.right() + 1 + gapPx, area.top(), side, side);
    const QRect third = wraps ? patch.translated(0, side + line) : patch.translated(side + gapPx, 0);

    painter.drawImage(paintCaption(painter, response, tr("response")),
                      heatMap(seen.responses[static_cast<size_t>(seen.winner)], seen.side, seen.peakHeight));
    paintPeak(painter, seen, response);
    paintPatch(painter, seen, paintCaption(painter, patch, tr("patch")));
    if (hasGrid) {
        const QRect grid(third.topLeft(), QSize(side * seen.scales / seen.angles, side));
        paintHypotheses(painter, seen, paintCaption(painter, grid, tr("scale × angle")));
    } else if (!seen.mask.empty()) {
        painter.drawImage(paintCaption(painter, third, tr("colour")), heatMap(seen.colourMap, seen.side, 1));
        painter.drawImage(paintCaption(painter, third.translated(side + gapPx, 0), tr("mask")),
                          heatMap(seen.mask, seen.side, 1));
    }
}

/// The window as it was searched, with this run's own box.
void ResponsePanel::paintPatch(QPainter& painter, const Inspection& seen, const QRect& tile) const
{
    painter.save();
    painter.fillRect(tile, Qt::black);
    painter.setClipRect(tile);
    painter.translate(QRectF(tile).center());
    painter.scale(tile.width() / double{seen.window.w}, tile.height() / double{seen.window.h});
    painter.rotate(-seen.window.angleDeg);
    painter.translate(-toQt(seen.window.centre()));
    painter.drawImage(QPointF(), m_workbench.inspector.insight().image);
    painter.setPen(QPen(Qt::white, 0));
    painter.drawPolygon(outlineOf(seen.estimate.box));
    painter.restore();
}

void ResponsePanel::paintHypotheses(QPainter& painter, const Inspection& seen, const QRect& area) const
{
    const double pitch = area.height() / static_cast<double>(seen.angles);
    const auto cell = [&](int index) {
        const int row = index / seen.scales;
        return QRectF(area.left() + index % seen.scales * pitch, area.top() + row * pitch, pitch - 1, pitch - 1);
    };
    for (int index = 0; const std::vector<float>& response : seen.responses)
        painter.drawImage(cell(index++), heatMap(response, seen.side, seen.peakHeight));
    painter.setPen(QPen(QColor(255, 80, 40), 2));
    painter.drawRect(cell(seen.winner));
}

} // namespace goshawk::ui
