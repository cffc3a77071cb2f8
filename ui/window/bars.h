#pragma once

#include "ui/window/actions.h"

class QStatusBar;
class QToolBar;

namespace goshawk::ui {

/// Transport buttons, the frame and its time, and the playback speed.
QToolBar* makeTransportBar(Workbench& workbench, const Actions& actions);

/// Messages, tracking progress with Stop, the device and its rate, and whether all is saved.
void fillStatusBar(QStatusBar& bar, Workbench& workbench, QAction& stopAction);

} // namespace goshawk::ui
