#pragma once

#include "engine/timing/timing_statistics.h"

#include <QTreeWidget>

namespace goshawk::ui {

/// A row and a bar for each kernel, as measured on the device, and for decoding and upload.
class StageTable : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { Stage, Median, Percentile95, Pinned, Share };

    StageTable();

    /// The medians of `pinned`, unless it is empty, take the place of the 95th percentiles.
    void display(std::vector<StageSummary> stages, const std::vector<StageSummary>& pinned);
};

} // namespace goshawk::ui
