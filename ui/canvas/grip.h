#pragma once

#include "engine/core/box.h"

#include <QPointF>

#include <optional>
#include <vector>

namespace goshawk::ui {

/// A place by which a box can be dragged. All points are in the picture's pixels.
struct Grip {
    enum class Kind { Move, Resize, Turn };

    Kind kind = Kind::Move;
    /// For Resize: which sides follow, as -1, 0 or 1 along the box's own axes.
    int sideX = 0;
    int sideY = 0;

    /// Those that are drawn. Around a box that is small on screen they stand off, so that it can still be moved.
    static std::vector<Grip> handles(bool canTurn);
    static std::optional<Grip> at(const Box& box, QPointF point, double zoom, bool canTurn);

    QPointF position(const Box& box, double zoom) const;
    Box dragged(const Box& box, QPointF from, QPointF to) const;
    Qt::CursorShape cursor(const Box& box) const;

    bool operator==(const Grip&) const = default;
};

} // namespace goshawk::ui
