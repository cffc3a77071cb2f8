#include "ui/panels/plots_panel.h"

#include "ui/model/convert.h"
#include "ui/panels/plot_stack.h"

namespace goshawk::ui {
namespace {

constexpr size_t mostTracks = 40;
constexpr int mostNamePx = 110;

const Quantity& quantityNamed(std::string_view id)
{
    return *std::ranges::find(Quantity::all(), id, &Quantity::id);
}

} // namespace

PlotsPanel::PlotsPanel(Workbench& workbench, QAction* save)
    : m_workbench(workbench), m_chart(new Chart([this] { fill(); })), m_stack(std::make_unique<PlotStack>(*m_chart)),
      m_showsAll(new QCheckBox(tr("All tracks"))), m_isInSeconds(new QCheckBox(tr("Seconds"))),
      m_sourcing(200, [this] { updateSources(); }), m_drawing(25, [this] { m_chart->redraw(); })
{
    setAccessibleName(tr("Plots"));
    m_chart->setObjectName(QStringLiteral("chart"));
    m_chart->setAccessibleName(tr("Plots"));
    m_chart->setToolTip(tr("Click to go there, drag to pan, and turn the wheel to zoom"));
    m_chart->setMinimumSize(240, 150);
    auto* chooser = new QToolButton;
    chooser->setText(tr("Quantities"));
    chooser->setPopupMode(QToolButton::InstantPopup);
    chooser->setMenu(new QMenu(chooser));
    connect(chooser->menu(), &QMenu::aboutToShow, this, [=, this] { fillQuantityMenu(*chooser->menu()); });
    auto* saver = new QToolButton;
    saver->setDefaultAction(save);
    m_showsAll->setObjectName(QStringLiteral("all_tracks"));
    m_showsAll->setToolTip(tr("Overlay the first %1 tracks of the list that are not hidden").arg(mostTracks));
    auto* bar = new QHBoxLayout;
    bar->setSpacing(8);
    for (QWidget* control : std::initializer_list<QWidget*>{chooser, m_showsAll, m_isInSeconds, saver}) {
        control->setFocusPolicy(Qt::TabFocus);
        bar->addWidget(control);
    }
    bar->insertStretch(3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(1);
    layout->addLayout(bar);
    layout->addWidget(m_chart, 1);
    showQuantities({"scale", "aspect", "angle", "confidence"});

    m_sourcing.follow(workbench.document, &Document::changed);
    m_sourcing.follow(workbench.document, &Document::selectionChanged);
    m_sourcing.follow(workbench.timeline, &TimelineView::tracksChanged);
    m_sourcing.follow(workbench.comparison, &Comparison::changed);
    m_sourcing.follow(*m_showsAll, &QCheckBox::toggled);
    m_drawing.follow(*m_isInSeconds, &QCheckBox::toggled);
    m_drawing.follow(workbench.timeline, &TimelineView::rangeChanged);
    m_drawing.follow(m_store, &CurveStore::changed);
    connect(&workbench.player, &Player::targetChanged, this, [this] {
        m_stack->moveCursor(axis().keyOf(m_workbench.player.target()));
        if (isVisible())
            m_chart->layer(QStringLiteral("overlay"))->replot();
    });
    followMouse();
    followComparison();
}

PlotsPanel::~PlotsPanel() = default;

/// Whoever calibrates, or loads a reference, wants to see what that gives.
void PlotsPanel::followComparison()
{
    connect(&m_workbench.comparison, &Comparison::referenceChanged, this,
            [this] { setShown(quantityNamed("iou"), m_workbench.comparison.reference() != nullptr); });
    connect(&m_workbench.document, &Document::changed, this, [this] {
        const Calibration& calibration = m_workbench.document.project().measurement.calibration;
        if (std::exchange(m_calibration, calibration).points.empty() && !calibration.points.empty()) {
            showQuantities({"position y", "speed", "acceleration"});
            m_isInSeconds->setChecked(true);
        }
    });
}

void PlotsPanel::followMouse()
{
    TimelineView& view = m_workbench.timeline;
    connect(m_chart, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const std::optional<double> frame = frameAt(event->position().x()))
            m_grab = {event->position().x(), *frame};
        m_hasPanned = false;
    });
    connect(m_chart, &QCustomPlot::mouseMove, this, [this, &view](const QMouseEvent* event) {
        const double x = event->position().x();
        m_hasPanned = m_grab && (m_hasPanned || std::abs(x - m_grab->first) > 3);
        // From the frame at the left edge as it is drawn, which may be a refresh behind the view.
        const std::optional<double> left = frameAt(m_chart->axisRect()->left());
        if (const std::optional<double> here = frameAt(x); m_hasPanned && m_grab && left && here)
            view.show(*left + m_grab->second - *here, view.length());
    });
    connect(m_chart, &QCustomPlot::mouseRelease, this, [this] {
        if (const auto grab = std::exchange(m_grab, std::nullopt); grab && !m_hasPanned)
            m_workbench.player.seek(qRound(grab->second));
    });
    connect(m_chart, &QCustomPlot::mouseWheel, this, [this, &view](const QWheelEvent* event) {
        if (const std::optional<double> frame = frameAt(event->position().x()))
            view.zoomAbout(std::clamp(*frame, view.first(), view.first() + view.length()),
                           std::pow(1.25, event->angleDelta().y() / 120.0));
    });
}

FrameAxis PlotsPanel::axis() const
{
    return {m_workbench.document.info(), m_workbench.document.project().measurement, m_isInSeconds->isChecked()};
}

std::optional<double> PlotsPanel::frameAt(double pixelX) const
{
    const std::optional<double> key = m_stack->keyAt(pixelX);
    return key ? std::optional(axis().frameOf(*key)) : std::nullopt;
}

void PlotsPanel::fillQuantityMenu(QMenu& menu)
{
    menu.clear();
    for (const Quantity& quantity : Quantity::all()) {
        QAction* action = menu.addAction(quantity.title(m_calibration.unit), this,
                                         [&](bool isShown) { setShown(quantity, isShown); });
        action->setCheckable(true);
        action->setChecked(m_quantities.contains(&quantity));
    }
}

void PlotsPanel::showQuantities(const std::vector<std::string_view>& ids)
{
    m_quantities.clear();
    for (const std::string_view id : ids)
        setShown(quantityNamed(id), true);
}

void PlotsPanel::setShown(const Quantity& quantity, bool isShown)
{
    if (isShown)
        m_quantities.insert(&quantity);
    else if (m_quantities.size() > 1)
        m_quantities.erase(&quantity);
    m_stack->setQuantities({m_quantities.begin(), m_quantities.end()});
    m_store.want({}, {});
    m_sourcing.request();
}

std::vector<int> PlotsPanel::shownTrackIds() const
{
    const Document& document = m_workbench.document;
    std::vector<int> ids;
    for (const int id : m_showsAll->isChecked() ? m_workbench.timeline.trackIds() : std::vector<int>{})
        if (const TrackPtr track = document.project().track(id);
            track && !track->hidden && id != document.selectedId() && ids.size() < mostTracks)
            ids.push_back(id);
    if (document.selected())
        ids.push_back(document.selectedId()); // last, so that it lies on top
    return ids;
}

void PlotsPanel::updateSources()
{
    if (!isVisible())
        return;
    const Document& document = m_workbench.document;
    std::map<CurveStore::Key, CurveStore::Source> sources;
    for (const int id : shownTrackIds()) {
        const TrackPtr reference = m_workbench.comparison.referenceOf(id);
        sources[{id, false}] = {document.project().track(id), reference};
        if (const TrackPtr ghost = m_workbench.comparison.ghostOf(id); ghost && id == document.selectedId())
            sources[{id, true}] = {ghost, reference};
    }
    m_store.want({document.video(), document.project().measurement, m_quantities}, std::move(sources));
    m_drawing.request();
}

const CurveStore::Curves* PlotsPanel::selectedCurves() const
{
    return m_store.isUpToDate() ? m_store.of({m_workbench.document.selectedId()}) : nullptr;
}

void PlotsPanel::fill()
{
    const Document& document = m_workbench.document;
    std::vector<PlotStack::Line> lines;
    if (const auto* ghost = m_store.of({document.selectedId(), true}))
        lines.push_back({ghost, tr("earlier"), QPen(QColor(Qt::gray).darker(120), 1, Qt::DashLine)});
    std::map<QRgb, int> usesOfColour;
    for (const int id : shownTrackIds()) {
        const Track& track = *document.project().track(id);
        const QColor colour = m_chart->legible(colourOf(track, document.project().vocabulary));
        const bool isSelected = id == document.selectedId();
        constexpr std::array styles{Qt::SolidLine, Qt::DotLine, Qt::DashDotLine};
        const Qt::PenStyle style = styles[static_cast<size_t>(usesOfColour[colour.rgb()]++) % styles.size()];
        if (const auto* curves = m_store.of({id}))
            lines.push_back({curves, fontMetrics().elidedText(titleOf(track), Qt::ElideRight, mostNamePx),
                             QPen(colour, isSelected ? 1.6 : 1, style), isSelected});
    }
    const TimelineView& view = m_workbench.timeline;
    m_stack->draw(lines, axis(), view.first(), view.first() + std::max(1.0, view.length() - 1));
    m_stack->moveCursor(axis().keyOf(m_workbench.player.target()));
}

void PlotsPanel::saveAs(const std::filesystem::path& path)
{
    updateSources();
    while (!m_store.isUpToDate())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
    m_chart->saveAs(path, {800, 80 + 150 * static_cast<int>(m_quantities.size())});
}

void PlotsPanel::showEvent(QShowEvent* /*event*/)
{
    m_sourcing.request();
}

} // namespace goshawk::ui
