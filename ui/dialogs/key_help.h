#pragma once

#include "ui/window/actions.h"

namespace goshawk::ui {

/// Lists the mouse's gestures, and the keys that `actions` have now.
void showKeyHelp(QWidget* parent, const Actions& actions);

} // namespace goshawk::ui
