#include "ui/panels/timings_panel.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace goshawk::ui {

TimingsPanel::TimingsPanel(Workbench& workbench)
    : m_workbench(workbench), m_limit(new QLabel), m_timeline(new StepTimeline), m_table(new StageTable),
      m_refresh(400, [this] { refresh(); })
{
    setAccessibleName(tr("Timings"));
    m_limit->setObjectName(QStringLiteral("limit"));
    m_limit->setIndent(4);
    m_limit->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* pinner = new QToolButton;
    pinner->setObjectName(QStringLiteral("pin"));
    pinner->setText(tr("Pin"));
    pinner->setToolTip(tr("Keep these times, to compare the next run with"));
    pinner->setCheckable(true);
    pinner->setFocusPolicy(Qt::TabFocus);
    connect(pinner, &QToolButton::toggled, this, &TimingsPanel::pin);
    auto* top = new QHBoxLayout;
    top->addWidget(m_limit, 1);
    top->addWidget(pinner);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_timeline);
    layout->addWidget(m_table, 1);
    m_refresh.follow(workbench.tracking, &Tracking::statusChanged);
}

void TimingsPanel::pin(bool isPinned)
{
    m_pinned.clear();
    if (const std::shared_ptr<TimingJournal> journal = m_workbench.tracking.journal(); journal && isPinned) {
        m_pinned = journal->statistics().summary();
        journal->statistics().clear();
    }
    refresh();
}

void TimingsPanel::refresh()
{
    const std::shared_ptr<TimingJournal> journal = m_workbench.tracking.journal();
    const TimingStatistics none;
    const TimingStatistics& statistics = journal ? journal->statistics() : none;
    m_table->display(statistics.summary(), m_pinned);
    m_timeline->display(statistics.lastStep());
    const std::optional<double> waiting = statistics.waitingShare();
    // Some waiting is the start of a job; from a third on, a faster tracker would gain little.
    m_limit->setText(!waiting ? tr("Nothing tracked yet")
                              : (*waiting > 1.0 / 3 ? tr("Decoding is the limit: %1% waiting")
                                                    : tr("Tracking is the limit: %1% waiting"))
                                    .arg(qRound(100 * *waiting)));
    m_limit->setToolTip(tr("The share of its time in which the tracker waited for frames"));
}

} // namespace goshawk::ui
