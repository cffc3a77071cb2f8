#pragma once

class QMenuBar;

namespace goshawk::ui {

/// Shows what the mouse does, and every menu entry that has a key.
void showKeyHelp(QMenuBar& menus);

} // namespace goshawk::ui
