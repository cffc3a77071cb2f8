#pragma once

// The engine's values as Qt's, and as the views show them.

#include "engine/annotation/project.h"

#include <QColor>
#include <QFile>
#include <QPolygonF>

namespace goshawk::ui {

inline QString toText(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString pathText(const std::filesystem::path& path)
{
    return QFile::decodeName(path.c_str());
}

inline std::filesystem::path toPath(const QString& text)
{
    return QFile::encodeName(text).toStdString();
}

/// For menus and buttons, where '&' would mark a key.
inline QString withoutMnemonics(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

inline QPointF toQt(Point point)
{
    return {point.x, point.y};
}

inline Point toPoint(QPointF point)
{
    return {static_cast<float>(point.x()), static_cast<float>(point.y())};
}

inline QPolygonF outlineOf(const Box& box)
{
    QPolygonF outline;
    for (const Point corner : box.corners())
        outline << toQt(corner);
    return outline;
}

inline QColor colourOf(const Track& track, const Vocabulary& vocabulary)
{
    const int label = vocabulary.indexOfLabel(track.label);
    return QColor::fromRgb(label >= 0 ? vocabulary.labels[static_cast<size_t>(label)].colour
                                      : paletteColour(track.id - 1));
}

inline QString titleOf(const Track& track)
{
    return (QString::number(track.id) + u' ' + toText(track.label)).simplified();
}

/// Nothing where no box is drawn.
inline std::optional<Sample> shownSample(const Track& track, int frame)
{
    const std::optional<Sample> sample = track.hidden ? std::nullopt : track.at(frame);
    return sample && sample->state != BoxState::Outside ? sample : std::nullopt;
}

} // namespace goshawk::ui
