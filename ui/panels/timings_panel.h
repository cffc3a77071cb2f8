#pragma once

#include "ui/model/workbench.h"
#include "ui/panels/stage_table.h"
#include "ui/panels/step_timeline.h"

class QLabel;

namespace goshawk::ui {

/// What tracking costs: what sets its pace, one step's timeline, and each stage beside those of a pinned run.
class TimingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit TimingsPanel(Workbench& workbench);

    QSize sizeHint() const override { return {380, 200}; }

private:
    void pin(bool isPinned);
    void refresh();

    Workbench& m_workbench;
    QLabel* m_limit;
    StepTimeline* m_timeline;
    StageTable* m_table;
    std::vector<StageSummary> m_pinned;
    Throttle m_refresh;
};

} // namespace goshawk::ui
