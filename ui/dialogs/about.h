#pragma once

#include "ui/model/tracking.h"

#include <QWidget>

namespace goshawk::ui {

/// The versions and the device, with a button that copies them for a bug report.
void showAbout(QWidget* parent, const Tracking& tracking);

} // namespace goshawk::ui
