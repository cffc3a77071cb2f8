#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

class QCPGraph;
class QCPItemStraightLine;
class QCustomPlot;

namespace goshawk::ui {

/// The selected track's scale, aspect ratio, angle and confidence over the stretch that the timeline shows.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(Workbench& workbench);

    /// How many frames the scale plot has a value for.
    int plottedFrames() const { return m_plottedFrames; }
    QSize sizeHint() const override { return {380, 260}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Row {
        QCPGraph* values = nullptr;
        QCPGraph* lost = nullptr;
        QCPItemStraightLine* cursor = nullptr;
    };

    void addRow(const QString& title, bool isLast);
    void applyPalette();
    void refresh();
    void moveCursor();

    Workbench& m_workbench;
    QCustomPlot* m_plot;
    std::vector<Row> m_rows;
    int m_plottedFrames = 0;
    Throttle m_refresh;
};

} // namespace goshawk::ui
