#pragma once

#include "engine/core/box.h"

#include <QStringList>

#include <functional>

namespace goshawk::ui {

/// Some points that the user is asked to click in the picture.
struct PointPicker {
    /// One for each point.
    QStringList prompts;
    std::function<void(const std::vector<Point>&)> finish;
    std::vector<Point> points = {};
};

} // namespace goshawk::ui
