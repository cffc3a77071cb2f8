#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

namespace goshawk::ui {

/// What the tracker saw of the selected target in the frame on show: a row of maps for each direction.
class ResponsePanel : public QWidget {
    Q_OBJECT

public:
    explicit ResponsePanel(Workbench& workbench);

    QSize sizeHint() const override { return {380, 220}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void paintRun(QPainter& painter, const Insight::Run& run, QRect area) const;
    QRect paintCaption(QPainter& painter, const QRect& tile, const QString& caption) const;
    void paintPatch(QPainter& painter, const Inspection& seen, const QRect& tile) const;
    void paintHypotheses(QPainter& painter, const Inspection& seen, const QRect& area) const;

    Workbench& m_workbench;
};

} // namespace goshawk::ui
