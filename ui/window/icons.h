#pragma once

#include <QIcon>

namespace goshawk::ui {

/// Drawn in the palette's own colour whenever it is shown, so it suits light, dark and any scale. Null if the action
/// with this id has none.
QIcon iconFor(std::string_view id);

} // namespace goshawk::ui
