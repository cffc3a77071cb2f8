#include "ui/panels/compare_panel.h"

#include "ui/model/convert.h"
#include "ui/panels/button_row.h"
#include "ui/panels/chart.h"

namespace goshawk::ui {
namespace {

enum Plot { Success, Precision, plots };

void setCurve(QCPGraph& graph, std::span<const double> shares, double step)
{
    graph.data()->clear();
    for (int index = 0; const double share : shares)
        graph.addData(step * index++, share);
}

} // namespace

ComparePanel::ComparePanel(Workbench& workbench, const QList<QAction*>& commands)
    : m_workbench(workbench), m_figures(new QLabel), m_chart(new Chart([this] { fill(); }))
{
    setAccessibleName(tr("Compare"));
    m_chart->setAccessibleName(tr("Success and precision plots"));
    m_chart->setMinimumSize(240, 90);
    m_figures->setObjectName(QStringLiteral("figures"));
    m_figures->setTextFormat(Qt::PlainText);
    m_figures->setWordWrap(true);
    m_figures->setIndent(4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(makeButtonRow(commands));
    layout->addWidget(m_figures);
    layout->addWidget(m_chart, 1);
    for (const Plot plot : {Success, Precision}) {
        QCPAxisRect* axes = m_chart->addAxes(*m_chart->plotLayout(), 0, plot);
        QCPAxis* limits = axes->axis(QCPAxis::atBottom);
        QCPAxis* shares = axes->axis(QCPAxis::atLeft);
        limits->setLabel(plot == Success ? tr("IoU above") : tr("centre within (px)"));
        limits->setRange(0, plot == Success ? 1 : 50);
        limits->ticker()->setTickCount(2);
        shares->setLabel(plot == Success ? tr("success") : tr("precision"));
        shares->setRange(0, 1.05);
        shares->ticker()->setTickCount(2);
        m_chart->addGraph(limits, shares); // of all tracks
        m_chart->addGraph(limits, shares); // of the selected one
    }
    connect(&workbench.comparison, &Comparison::changed, this, &ComparePanel::refresh);
    connect(&workbench.document, &Document::selectionChanged, this, &ComparePanel::refresh);
    refresh();
}

void ComparePanel::refresh()
{
    const Comparison& comparison = m_workbench.comparison;
    const Comparison::Verdict& verdict = comparison.verdict();
    const auto figure = [](double value) { return QString::number(value, 'f', 3); };
    QStringList lines{tr("Load an annotation file as a reference, to score the tracks against it.")};
    if (comparison.reference())
        lines = {tr("All (dashed): AUC %1 · MOTA %2 · IDF1 %3")
                     .arg(figure(verdict.mean.auc()), figure(verdict.crowd.mota()), figure(verdict.crowd.idf1()))};
    if (const auto one = verdict.ofTracks.find(m_workbench.document.selectedId()); one != verdict.ofTracks.end())
        lines << tr("Track %1: AUC %2 · precision %3 · IoU %4")
                     .arg(one->first)
                     .arg(figure(one->second.auc()), figure(one->second.precision()), figure(one->second.meanIou));
    else if (comparison.reference())
        lines << tr("%1 of the reference's %2 tracks are paired")
                     .arg(verdict.pairing.size())
                     .arg(comparison.reference()->project.tracks.size());
    m_figures->setText(lines.join(u'\n'));
    m_chart->redraw();
}

void ComparePanel::fill()
{
    const Comparison::Verdict& verdict = m_workbench.comparison.verdict();
    const auto show = [&](int graph, const Scores* scores, const QPen& pen) {
        for (const Plot plot : {Success, Precision}) {
            QCPGraph& curve = *m_chart->graph(plots * plot + graph);
            curve.setPen(pen);
            curve.setVisible(scores != nullptr);
            if (scores)
                plot == Success ? setCurve(curve, scores->success, Scores::iouStep)
                                : setCurve(curve, scores->precisions, 1);
        }
    };
    show(0, verdict.mean.frames > 0 ? &verdict.mean : nullptr,
         QPen(m_chart->colours().color(QPalette::Text), 1.2, Qt::DashLine));
    const TrackPtr track = m_workbench.document.selected();
    const auto one = verdict.ofTracks.find(m_workbench.document.selectedId());
    const QColor colour = track ? colourOf(*track, m_workbench.document.project().vocabulary) : QColor(Qt::gray);
    show(1, one != verdict.ofTracks.end() ? &one->second : nullptr, QPen(m_chart->legible(colour), 2));
}

void ComparePanel::saveAs(const std::filesystem::path& path)
{
    m_chart->saveAs(path, {800, 340});
}

void ComparePanel::showEvent(QShowEvent* /*event*/)
{
    m_chart->redraw();
}

} // namespace goshawk::ui
