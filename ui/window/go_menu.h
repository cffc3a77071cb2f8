#pragma once

#include "ui/window/actions.h"

namespace goshawk::ui {

/// Playback, and moving between frames, keyframes and tracks.
void fillGoMenu(QMenu* menu, Workbench& workbench, Actions& actions);

} // namespace goshawk::ui
