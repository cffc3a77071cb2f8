#include "ui/canvas/grip.h"

#include "ui/model/convert.h"

#include <QLineF>
#include <QTransform>

namespace goshawk::ui {
namespace {

// On screen.
constexpr double reachPx = 6;
constexpr double reachBesideSidePx = 2;
constexpr double leastHalfSidePx = 12;
constexpr double turnOffsetPx = 22;

QTransform frameOf(const Box& box)
{
    return QTransform::fromTranslate(box.centre().x, box.centre().y).rotate(box.angleDeg);
}

QPointF handleHalfSize(const Box& box, double zoom)
{
    return {std::max(box.w / 2.0, leastHalfSidePx / zoom), std::max(box.h / 2.0, leastHalfSidePx / zoom)};
}

} // namespace

std::vector<Grip> Grip::handles(bool canTurn)
{
    std::vector<Grip> grips;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            if (x != 0 || y != 0)
                grips.push_back({Kind::Resize, x, y});
    if (canTurn)
        grips.push_back({Kind::Turn, 0, -1});
    return grips;
}

std::optional<Grip> Grip::at(const Box& box, QPointF point, double zoom, bool canTurn)
{
    const double reach = reachPx / zoom;
    if (const Grip turn{Kind::Turn, 0, -1}; canTurn && QLineF(point, turn.position(box, zoom)).length() <= 1.5 * reach)
        return turn;
    const QPointF local = frameOf(box).inverted().map(point);
    const QPointF half = handleHalfSize(box, zoom);
    if (std::abs(local.x()) > half.x() + reach || std::abs(local.y()) > half.y() + reach)
        return std::nullopt;
    // A whole side can be dragged, not only its handle.
    const auto sideAt = [=](double offset, double halfSide) {
        return std::abs(offset) < halfSide - reach ? 0 : offset < 0 ? -1 : 1;
    };
    const int x = sideAt(local.x(), half.x());
    const int y = sideAt(local.y(), half.y());
    // A drag that starts a little outside, and not on a handle, is meant to draw the neighbour.
    const double outside = std::max(std::abs(local.x()) - half.x(), std::abs(local.y()) - half.y());
    const bool isOnHandle = std::abs(local.x() - x * half.x()) <= reach && std::abs(local.y() - y * half.y()) <= reach;
    if (outside * zoom > reachBesideSidePx && !isOnHandle)
        return std::nullopt;
    return Grip{x == 0 && y == 0 ? Kind::Move : Kind::Resize, x, y};
}

QPointF Grip::position(const Box& box, double zoom) const
{
    const QPointF half = handleHalfSize(box, zoom);
    return frameOf(box).map(
        QPointF(sideX * half.x(), sideY * (half.y() + (kind == Kind::Turn ? turnOffsetPx / zoom : 0))));
}

Box Grip::dragged(const Box& box, QPointF from, QPointF to) const
{
    const QPointF centre = toQt(box.centre());
    if (kind == Kind::Move)
        return {box.x + static_cast<float>(to.x() - from.x()), box.y + static_cast<float>(to.y() - from.y()), box.w,
                box.h, box.angleDeg};
    if (kind == Kind::Turn) {
        const double turnDeg = std::remainder(QLineF(centre, to).angleTo(QLineF(centre, from)), 360);
        return {box.x, box.y, box.w, box.h, box.angleDeg + static_cast<float>(turnDeg)};
    }
    const QPointF shift = QTransform().rotate(-box.angleDeg).map(to - from);
    const auto resized = [](float side, double change) {
        return std::max(std::min(1.0F, side), side + static_cast<float>(change));
    };
    const float w = resized(box.w, sideX * shift.x());
    const float h = resized(box.h, sideY * shift.y());
    return Box::about(toPoint(frameOf(box).map(QPointF(sideX * double{w - box.w} / 2, sideY * double{h - box.h} / 2))),
                      w, h, box.angleDeg);
}

Qt::CursorShape Grip::cursor(const Box& box) const
{
    if (kind != Kind::Resize)
        return kind == Kind::Move ? Qt::SizeAllCursor : Qt::PointingHandCursor;
    constexpr std::array byEighthTurn{Qt::SizeHorCursor, Qt::SizeBDiagCursor, Qt::SizeVerCursor, Qt::SizeFDiagCursor};
    const double angleDeg = QLineF({}, QTransform().rotate(box.angleDeg).map(QPointF(sideX, sideY))).angle();
    return byEighthTurn[static_cast<size_t>(std::lround(angleDeg / 45)) % byEighthTurn.size()];
}

} // namespace goshawk::ui
