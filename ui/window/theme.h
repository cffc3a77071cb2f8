#pragma once

#include "ui/model/preferences.h"

namespace goshawk::ui {

void applyTheme(Theme theme);

} // namespace goshawk::ui
