#include "ui/window/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

#include <map>

namespace goshawk::ui {
namespace {

/// On a grid of 16 × 16.
struct Drawing {
    QList<QPolygonF> filled;
    QList<QPolygonF> lines = {};
};

QPolygonF path(std::initializer_list<QPointF> points)
{
    return QList<QPointF>(points);
}

QPolygonF box(double left, double top, double right, double bottom)
{
    return QRectF(QPointF(left, top), QPointF(right, bottom));
}

Drawing mirrored(Drawing drawing)
{
    for (QList<QPolygonF>* shapes : {&drawing.filled, &drawing.lines})
        for (QPolygonF& shape : *shapes)
            shape = QTransform(-1, 0, 0, 1, 16, 0).map(shape);
    return drawing;
}

const std::map<std::string_view, Drawing>& drawings()
{
    const Drawing next{{}, {path({{6, 3.5}, {10.5, 8}, {6, 12.5}})}};
    const Drawing last{{path({{3, 3}, {10, 8}, {3, 13}}), box(11, 3, 13, 13)}};
    const Drawing undo{{path({{1.5, 6}, {6, 2}, {6, 10}})},
                       {path({{5, 6}, {11, 6}, {13.5, 8.5}, {13.5, 11}, {11, 13.5}, {7, 13.5}})}};
    const QPolygonF tray = path({{2.5, 10}, {2.5, 13.5}, {13.5, 13.5}, {13.5, 10}});
    const QPolygonF across = path({{5.5, 8}, {10.5, 8}});
    const QPolygonF down = path({{8, 5.5}, {8, 10.5}});
    const QPolygonF frame = box(2.5, 2.5, 13.5, 13.5);
    static const std::map<std::string_view, Drawing> all{
        {"first", mirrored(last)},
        {"previous", mirrored(next)},
        {"play", {{path({{4, 2}, {14, 8}, {4, 14}})}}},
        {"pause", {{box(3, 3, 7, 13), box(9, 3, 13, 13)}}},
        {"next", next},
        {"last", last},
        {"stop", {{box(4, 4, 12, 12)}}},
        {"undo", undo},
        {"redo", mirrored(undo)},
        {"open", {{}, {path({{1.5, 3.5}, {6, 3.5}, {7.5, 5.5}, {14.5, 5.5}, {14.5, 13.5}, {1.5, 13.5}, {1.5, 3.5}})}}},
        {"save",
         {{box(5, 2.5, 10, 6), box(5, 9, 11, 13.5)},
          {path({{2.5, 2.5}, {11.5, 2.5}, {13.5, 4.5}, {13.5, 13.5}, {2.5, 13.5}, {2.5, 2.5}})}}},
        {"import", {{path({{4.5, 7}, {11.5, 7}, {8, 11}}), box(7, 2, 9, 8)}, {tray}}},
        {"export_csv", {{path({{4.5, 6}, {11.5, 6}, {8, 2}}), box(7, 5, 9, 11)}, {tray}}},
        {"zoom_in", {{}, {frame, across, down}}},
        {"zoom_out", {{}, {frame, across}}},
        {"fit", {{box(5, 6, 11, 10)}, {frame}}},
        {"keyframe", {{path({{8, 2}, {14, 8}, {8, 14}, {2, 8}})}}},
        {"line", {{}, {path({{2.5, 8}, {13.5, 8}}), path({{2.5, 5}, {2.5, 11}}), path({{13.5, 5}, {13.5, 11}})}}},
        {"plane", {{}, {path({{5, 4.5}, {11, 4.5}, {14.5, 12.5}, {1.5, 12.5}, {5, 4.5}})}}},
        {"new", {{}, {box(1.5, 3.5, 14.5, 12.5), across, down}}},
        {"delete", {{}, {path({{3.5, 3.5}, {12.5, 12.5}}), path({{12.5, 3.5}, {3.5, 12.5}})}}},
        {"preferences",
         {{box(4, 2.5, 7, 7.5), box(9, 8.5, 12, 13.5)}, {path({{2, 5}, {14, 5}}), path({{2, 11}, {14, 11}})}}},
        {"origin", {{}, {path({{3.5, 2}, {3.5, 12.5}, {14, 12.5}})}}},
    };
    return all;
}

class Engine final : public QIconEngine {
public:
    explicit Engine(const Drawing& drawing) : m_drawing(drawing) {}

    QIconEngine* clone() const override { return new Engine(m_drawing); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor ink = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::ButtonText);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 16.0, rect.height() / 16.0);
        painter->setPen(Qt::NoPen);
        painter->setBrush(ink);
        for (const QPolygonF& shape : m_drawing.filled)
            painter->drawPolygon(shape);
        painter->setPen(QPen(ink, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QPolygonF& line : m_drawing.lines)
            painter->drawPolyline(line);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixels(size);
        pixels.fill(Qt::transparent);
        QPainter painter(&pixels);
        paint(&painter, pixels.rect(), mode, state);
        return pixels;
    }

private:
    const Drawing& m_drawing;
};

} // namespace

QIcon iconFor(std::string_view id)
{
    const auto found = drawings().find(id);
    return found == drawings().end() ? QIcon() : QIcon(new Engine(found->second));
}

} // namespace goshawk::ui
