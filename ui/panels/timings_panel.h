#pragma once

#include "ui/model/workbench.h"

#include <QTreeWidget>

namespace goshawk::ui {

/// A row and a bar for each kernel, as measured on the device, and for decoding and upload.
class TimingsPanel : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { Stage, Median, Percentile95, Share };

    explicit TimingsPanel(Workbench& workbench);

    QSize sizeHint() const override { return {380, 220}; }

private:
    void refresh();

    Workbench& m_workbench;
    Throttle m_refresh;
};

} // namespace goshawk::ui
