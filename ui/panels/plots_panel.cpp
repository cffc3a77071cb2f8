#include "ui/panels/plots_panel.h"

#include "ui/model/convert.h"

#include <qcustomplot.h>

namespace goshawk::ui {
namespace {

struct Quantity {
    const char* title;
    double (*of)(const Sample& sample, const Box& first);
    /// The axis shows at least this much, so that noise does not look like change.
    double low;
    double high;
};

const std::array<Quantity, 4> quantities{{
    {QT_TRANSLATE_NOOP("goshawk::ui::PlotsPanel", "scale (× first box)"),
     [](const Sample& sample, const Box& first) -> double {
         return std::sqrt(sample.box.w * sample.box.h / (first.w * first.h));
     },
     0.9, 1.1},
    {QT_TRANSLATE_NOOP("goshawk::ui::PlotsPanel", "aspect ratio (w/h)"),
     [](const Sample& sample, const Box&) -> double { return sample.box.w / sample.box.h; }, NAN, NAN},
    {QT_TRANSLATE_NOOP("goshawk::ui::PlotsPanel", "angle (°)"),
     [](const Sample& sample, const Box&) -> double { return sample.box.angleDeg; }, -5, 5},
    {QT_TRANSLATE_NOOP("goshawk::ui::PlotsPanel", "confidence"),
     [](const Sample& sample, const Box&) -> double { return sample.confidence; }, 0, 1},
}};

/// Of each few frames only the lowest and highest value, so that a long track costs no more to draw than a short one.
class Envelope {
public:
    explicit Envelope(int framesPerPoint) : m_framesPerPoint(framesPerPoint) {}

    void add(int frame, double value)
    {
        const bool isAfterGap = frame != m_lastFrame + 1;
        if (isAfterGap && !m_points.empty())
            m_points.append({frame - 0.5, NAN});
        if (isAfterGap || frame % m_framesPerPoint == 0)
            m_points.append({QCPGraphData(frame, value), QCPGraphData(frame, value)});
        QCPGraphData* pair = &m_points.last() - 1;
        pair[0].value = std::min(pair[0].value, value);
        pair[1].value = std::max(pair[1].value, value);
        m_lastFrame = frame;
    }

    const QVector<QCPGraphData>& points() const { return m_points; }

private:
    int m_framesPerPoint;
    int m_lastFrame = -2;
    QVector<QCPGraphData> m_points;
};

QCPRange rangeFor(const Quantity& quantity, const QCPGraph& graph)
{
    bool hasValues = false;
    QCPRange range = graph.getValueRange(hasValues);
    if (!hasValues)
        range = std::isnan(quantity.low) ? QCPRange(1, 1) : QCPRange(quantity.low, quantity.high);
    range.expand(std::isnan(quantity.low) ? QCPRange(range.center() * 0.9, range.center() * 1.1)
                                          : QCPRange(quantity.low, quantity.high));
    return {range.lower - range.size() / 12, range.upper + range.size() / 12};
}

} // namespace

PlotsPanel::PlotsPanel(Workbench& workbench)
    : m_workbench(workbench), m_plot(new QCustomPlot), m_refresh(150, [this] { refresh(); })
{
    setAccessibleName(tr("Plots"));
    setMinimumSize(240, 170);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_plot);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setRowSpacing(0);
    auto* margins = new QCPMarginGroup(m_plot);
    for (const Quantity& quantity : quantities) {
        addRow(tr(quantity.title), &quantity == &quantities.back());
        m_rows.back().values->keyAxis()->axisRect()->setMarginGroup(QCP::msLeft, margins);
    }

    m_refresh.follow(workbench.document, &Document::changed);
    m_refresh.follow(workbench.document, &Document::selectionChanged);
    m_refresh.follow(workbench.timeline, &TimelineView::rangeChanged);
    connect(&workbench.player, &Player::targetChanged, this, &PlotsPanel::moveCursor);
    const auto seek = [this](QMouseEvent* event) {
        if (event->buttons().testFlag(Qt::LeftButton))
            m_workbench.player.seek(qRound(m_rows.front().values->keyAxis()->pixelToCoord(event->position().x())));
    };
    connect(m_plot, &QCustomPlot::mousePress, this, seek);
    connect(m_plot, &QCustomPlot::mouseMove, this, seek);
}

void PlotsPanel::addRow(const QString& title, bool isLast)
{
    auto* rect = new QCPAxisRect(m_plot);
    m_plot->plotLayout()->addElement(static_cast<int>(m_rows.size()), 0, rect);
    rect->setMinimumMargins({4, 3, 12, 2});
    rect->setMinimumSize(50, 20);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    QCPAxis* frames = rect->axis(QCPAxis::atBottom);
    QCPAxis* values = rect->axis(QCPAxis::atLeft);
    QCPAxis* unit = rect->axis(QCPAxis::atRight);
    frames->setTickLabels(isLast);
    frames->setNumberFormat(QStringLiteral("f"));
    frames->setNumberPrecision(0);
    values->ticker()->setTickCount(2);
    unit->setRange(0, 1);
    for (QCPAxis* axis : {frames, values}) {
        axis->setSubTicks(false);
        axis->setTickLabelFont(small);
        axis->setPadding(1);
        axis->grid()->setLayer(QStringLiteral("grid"));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    if (isLast) {
        // The frame numbers take room from the last row.
        m_plot->plotLayout()->setRowStretchFactor(static_cast<int>(m_rows.size()), 1.35);
    }

    Row row{m_plot->addGraph(frames, values), m_plot->addGraph(frames, unit), new QCPItemStraightLine(m_plot)};
    row.lost->setPen(Qt::NoPen);
    row.lost->setBrush(QColor(213, 94, 0, 60));
    row.cursor->setLayer(QStringLiteral("overlay")); // which has a buffer of its own, so moving it redraws nothing else
    row.cursor->setClipAxisRect(rect);
    for (QCPItemPosition* point : row.cursor->positions())
        point->setAxes(frames, unit);
    auto* caption = new QCPItemText(m_plot);
    caption->setText(title);
    caption->setFont(small);
    caption->setClipAxisRect(rect);
    caption->setPositionAlignment(Qt::AlignLeft | Qt::AlignTop);
    caption->position->setType(QCPItemPosition::ptAxisRectRatio);
    caption->position->setAxisRect(rect);
    caption->position->setCoords(0.015, 0);
    m_rows.push_back(row);
}

void PlotsPanel::applyPalette()
{
    const QColor text = palette().color(QPalette::Text);
    QColor backdrop = palette().color(QPalette::Base);
    m_plot->setBackground(backdrop);
    backdrop.setAlpha(190);
    for (const Row& row : m_rows) {
        row.cursor->setPen(QPen(palette().color(QPalette::Highlight), 2));
        for (QCPAxis* axis : {row.values->keyAxis(), row.values->valueAxis()}) {
            axis->setTickLabelColor(text);
            axis->setBasePen(palette().color(QPalette::Mid));
            axis->setTickPen(palette().color(QPalette::Mid));
            axis->grid()->setPen(QColor(128, 128, 128, 50));
        }
    }
    for (QCPItemText* caption : m_plot->findChildren<QCPItemText*>()) {
        caption->setColor(text);
        caption->setBrush(backdrop);
    }
}

void PlotsPanel::showEvent(QShowEvent* /*event*/)
{
    m_refresh.request();
}

void PlotsPanel::refresh()
{
    if (!isVisible())
        return;
    const TimelineView& view = m_workbench.timeline;
    const int framesPerPoint = 1 + static_cast<int>(view.length()) / std::max(1, width());
    std::vector<Envelope> envelopes(quantities.size() + 1, Envelope(framesPerPoint));
    const TrackPtr track = m_workbench.document.selected();
    m_plottedFrames = 0;
    if (track) {
        track->forEachSample(static_cast<int>(view.first()), static_cast<int>(view.first() + view.length()),
                             [&](int frame, const Sample& sample) {
                                 if (sample.state == BoxState::Outside || sample.state == BoxState::Stale)
                                     return;
                                 for (size_t row = 0; row < quantities.size(); ++row)
                                     envelopes[row].add(frame,
                                                        quantities[row].of(sample, track->keys.front().sample.box));
                                 if (sample.state == BoxState::Lost)
                                     envelopes.back().add(frame, 1);
                                 ++m_plottedFrames;
                             });
    }
    for (size_t index = 0; const Row& row : m_rows) {
        row.values->data()->set(envelopes[index].points(), true);
        row.lost->data()->set(envelopes.back().points(), true);
        if (track)
            row.values->setPen(colourOf(*track, m_workbench.document.project().vocabulary).darker(115));
        row.values->keyAxis()->setRange(view.first(), view.first() + std::max(1.0, view.length() - 1));
        row.values->valueAxis()->setRange(rangeFor(quantities[index++], *row.values));
    }
    applyPalette();
    moveCursor();
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
}

void PlotsPanel::moveCursor()
{
    for (const Row& row : m_rows) {
        row.cursor->point1->setCoords(m_workbench.player.target(), 0);
        row.cursor->point2->setCoords(m_workbench.player.target(), 1);
    }
    if (isVisible())
        m_rows.front().cursor->layer()->replot();
}

} // namespace goshawk::ui
