#pragma once

namespace goshawk::ui {

/// Preferences store these numbers.
enum class Theme { Desktop = 0, Light = 1, Dark = 2 };

void applyTheme(Theme theme);

} // namespace goshawk::ui
