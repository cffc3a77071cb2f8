#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

class QLabel;

namespace goshawk::ui {

class Chart;

/// How well the tracks agree with the reference: the figures, and the success and precision plots.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    /// `commands` get a button each.
    ComparePanel(Workbench& workbench, const QList<QAction*>& commands);

    /// Throws an Error.
    void saveAs(const std::filesystem::path& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void fill();

    Workbench& m_workbench;
    QLabel* m_figures;
    Chart* m_chart;
};

} // namespace goshawk::ui
