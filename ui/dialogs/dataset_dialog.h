#pragma once

#include "engine/formats/format.h"

class QWidget;

namespace goshawk::ui {

/// Nothing if the user cancels.
std::optional<DatasetOptions> askDatasetOptions(QWidget* parent);

} // namespace goshawk::ui
