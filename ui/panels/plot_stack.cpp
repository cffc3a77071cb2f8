#include "ui/panels/plot_stack.h"

namespace goshawk::ui {
namespace {

/// Of each few frames only the lowest and the highest value.
QVector<QCPGraphData> pointsOf(const Curve& curve, const FrameAxis& axis, int firstFrame, int lastFrame,
                               int framesPerPoint)
{
    QVector<QCPGraphData> points;
    for (int frame = firstFrame / framesPerPoint * framesPerPoint; frame <= lastFrame; frame += framesPerPoint) {
        const Curve::Extremes found = curve.between(frame, frame + framesPerPoint);
        const double key = axis.keyOf(frame + (framesPerPoint - 1) / 2.0);
        const bool endsInGap = points.empty() || std::isnan(points.back().value);
        if (found.isEmpty()) {
            if (!endsInGap)
                points.append({key, NAN});
            continue;
        }
        // The nearer end first, so that the line crosses each column once.
        const bool rises = endsInGap || 2 * points.back().value < found.low + found.high;
        points.append({key, rises ? found.low : found.high});
        if (found.low != found.high)
            points.append({key, rises ? found.high : found.low});
    }
    return points;
}

/// An empty one would otherwise make the whole column as narrow as itself.
class WideLegend final : public QCPLegend {
public:
    QSize maximumOuterSizeHint() const override { return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()}; }
};

QCPRange rangeFor(const Quantity& quantity, Curve::Extremes values)
{
    const QCPRange held = quantity.isShare || values.isEmpty() ? QCPRange(0, 1) : QCPRange(values.low, values.high);
    // Rounding must not be blown up to fill the row.
    const double least = std::max({quantity.leastRange, std::abs(held.center()) / 100, 1e-6});
    const double reach = std::max(held.size(), least) * 0.58;
    return {held.center() - reach, held.center() + reach};
}

} // namespace

void PlotStack::setQuantities(const std::vector<const Quantity*>& quantities)
{
    m_chart.clearItems();
    m_chart.clearPlottables();
    m_chart.plotLayout()->clear();
    m_rows.clear();
    m_legend = new WideLegend;
    m_chart.plotLayout()->addElement(0, 0, m_legend);
    m_legend->setLayer(QStringLiteral("legend"));
    m_legend->setFont(m_chart.smallFont());
    m_legend->setBorderPen(Qt::NoPen);
    m_legend->setBrush(Qt::NoBrush);
    m_legend->setIconSize(18, 8);
    m_legend->setIconTextPadding(3);
    m_legend->setRowSpacing(0);
    m_legend->setMargins({6, 0, 6, 0});
    m_legend->setFillOrder(QCPLegend::foColumnsFirst);
    m_chart.plotLayout()->setRowStretchFactor(0, 0.001);
    for (const Quantity* quantity : quantities)
        addRow(*quantity, quantity == quantities.back());
}

void PlotStack::addRow(const Quantity& quantity, bool isLast)
{
    QCPAxisRect* axes = m_chart.addAxes(*m_chart.plotLayout(), static_cast<int>(m_rows.size()) + 1, 0);
    axes->setMinimumMargins({4, QFontMetrics(m_chart.smallFont()).height() - 1, 12, 0}); // the caption stands above
    axes->setMarginGroup(QCP::msLeft, m_margins);
    QCPAxis* keys = axes->axis(QCPAxis::atBottom);
    QCPAxis* unit = axes->axis(QCPAxis::atRight);
    keys->setTickLabels(isLast);
    keys->setPadding(0);
    keys->setNumberPrecision(8);
    keys->ticker()->setTickCount(4);
    unit->setRange(0, 1);

    Row row{&quantity, axes, new QCPItemText(&m_chart), new QCPItemStraightLine(&m_chart),
            m_chart.addGraph(keys, unit)};
    row.lost->setPen(Qt::NoPen);
    row.lost->setBrush(QColor(213, 94, 0, 60));
    row.cursor->setLayer(QStringLiteral("overlay")); // which has a buffer of its own, so moving it redraws nothing else
    row.cursor->setClipAxisRect(axes);
    for (QCPItemPosition* point : row.cursor->positions())
        point->setAxes(keys, unit);
    row.caption->setLayer(QStringLiteral("legend"));
    row.caption->setFont(m_chart.smallFont());
    row.caption->setClipToAxisRect(false);
    row.caption->setPositionAlignment(Qt::AlignLeft | Qt::AlignBottom);
    row.caption->position->setType(QCPItemPosition::ptAxisRectRatio);
    row.caption->position->setAxisRect(axes);
    row.caption->position->setCoords(0.01, 0);
    m_rows.push_back(row);
}

void PlotStack::draw(std::span<const Line> lines, const FrameAxis& axis, double firstFrame, double lastFrame)
{
    const auto first = static_cast<int>(firstFrame);
    const auto last = static_cast<int>(std::ceil(lastFrame));
    int framesPerPoint = 1 + (last - first) / std::max(1, m_chart.viewport().width());
    if (framesPerPoint > Curve::blockFrames / 2)
        framesPerPoint = (framesPerPoint + Curve::blockFrames - 1) / Curve::blockFrames * Curve::blockFrames;
    const int rowHeight = m_chart.viewport().height() / static_cast<int>(m_rows.size());
    m_legend->clearItems();
    for (Row& row : m_rows) {
        QCPAxis* keys = row.axes->axis(QCPAxis::atBottom);
        QCPAxis* values = row.axes->axis(QCPAxis::atLeft);
        for (; row.graphs.size() > lines.size(); row.graphs.pop_back())
            m_chart.removeGraph(row.graphs.back());
        while (row.graphs.size() < lines.size())
            row.graphs.push_back(m_chart.addGraph(keys, values));
        row.lost->data()->clear();
        Curve::Extremes shown;
        for (auto graph = row.graphs.begin(); const Line& line : lines) {
            const Curve& curve = line.curves->ofQuantity.at(row.quantity);
            // Wide and smoothed lines are many times slower to draw, and gain nothing where points crowd.
            const bool isSparse =
                m_chart.isOnPaper() || (framesPerPoint <= 4 && (line.isSelected || lines.size() <= 4));
            QPen pen = line.pen;
            pen.setWidthF(isSparse ? pen.widthF() : 0);
            (*graph)->setPen(pen);
            (*graph)->setName(line.name);
            (*graph)->setAntialiased(isSparse);
            (*graph)->setAdaptiveSampling(false);
            (*graph++)->data()->set(pointsOf(curve, axis, first, last, framesPerPoint), true);
            shown.add(curve.between(first, last + 1));
            if (line.isSelected)
                row.lost->data()->set(pointsOf(line.curves->lost, axis, first, last, framesPerPoint), true);
        }
        keys->setRange(axis.keyOf(firstFrame), axis.keyOf(lastFrame));
        values->setRange(rangeFor(*row.quantity, shown));
        values->ticker()->setTickCount(std::clamp(rowHeight / 36, 2, 5));
        row.caption->setText(row.quantity->title(axis.measurement.calibration.unit));
        row.cursor->setPen(QPen(m_chart.colours().color(QPalette::Highlight), 2));
        row.cursor->setVisible(!m_chart.isOnPaper());
    }
    m_rows.back()
        .axes->axis(QCPAxis::atBottom)
        ->setLabel(axis.isInSeconds ? CurveStore::tr("time (s)") : CurveStore::tr("frame"));
    // The numbers and the label take room from the last row.
    const double labelsInRows = 2.0 * QFontMetrics(m_chart.smallFont()).height() / std::max(20, rowHeight - 10);
    m_chart.plotLayout()->setRowStretchFactor(static_cast<int>(m_rows.size()), 1 + labelsInRows);
    fillLegend(lines);
}

/// Where there is room for it; the track list has the same colours.
void PlotStack::fillLegend(std::span<const Line> lines)
{
    int widest = 1;
    for (const Line& line : lines)
        widest = std::max(widest, QFontMetrics(m_chart.smallFont()).horizontalAdvance(line.name) + 30);
    const int columns = std::max(1, (m_chart.viewport().width() - 12) / widest);
    m_legend->setWrap(columns);
    m_legend->setTextColor(m_chart.colours().color(QPalette::Text));
    if (m_chart.isOnPaper() || (lines.size() > 1 && std::ssize(lines) <= 2 * columns))
        for (QCPGraph* graph : m_rows.front().graphs)
            graph->addToLegend(m_legend);
}

void PlotStack::moveCursor(double key)
{
    for (const Row& row : m_rows) {
        row.cursor->point1->setCoords(key, 0);
        row.cursor->point2->setCoords(key, 1);
    }
}

std::optional<double> PlotStack::keyAt(double pixelX) const
{
    const QCPAxisRect& axes = *m_rows.front().axes;
    return axes.width() > 0 ? std::optional(axes.axis(QCPAxis::atBottom)->pixelToCoord(pixelX)) : std::nullopt;
}

} // namespace goshawk::ui
