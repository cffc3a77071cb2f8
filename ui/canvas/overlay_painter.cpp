#include "ui/canvas/overlay_painter.h"

#include "ui/canvas/grip.h"
#include "ui/model/convert.h"

#include <QCoreApplication>

namespace goshawk::ui {
namespace {

struct Caption {
    Q_DECLARE_TR_FUNCTIONS(Caption)
};

QString captionOf(const Track& track, const Sample& sample, int frame)
{
    QStringList words{titleOf(track)};
    if (sample.state == BoxState::Keyframe)
        words.front().prepend(QStringLiteral("◆ "));
    if (sample.state == BoxState::Lost)
        words << Caption::tr("lost");
    if (sample.state == BoxState::Stale)
        words << Caption::tr("stale");
    if (valueAt(track.occluded, frame))
        words << Caption::tr("occluded");
    if (track.locked)
        words << Caption::tr("locked");
    return words.join(QStringLiteral(" · "));
}

Qt::PenStyle lineStyleOf(const Sample& sample)
{
    if (sample.isUnsure())
        return Qt::DotLine;
    return sample.state == BoxState::Interpolated ? Qt::DashLine : Qt::SolidLine;
}

} // namespace

OverlayPainter::OverlayPainter(QPainter& painter, const ViewTransform& view, const Vocabulary& vocabulary, int frame)
    : m_painter(painter), m_view(view), m_toWidget(view.toWidget()), m_vocabulary(vocabulary), m_frame(frame)
{
    painter.setRenderHint(QPainter::Antialiasing);
}

void OverlayPainter::drawTrail(const Track& track, int framesBack, int framesAhead)
{
    const QColor colour = colourOf(track, m_vocabulary);
    QList<QLineF> past;
    QList<QLineF> future;
    QList<QLineF> unsure;
    QPolygonF keyframes;
    int lastFrame = -2;
    QPointF lastPoint;
    track.forEachSample(m_frame - framesBack, m_frame + framesAhead, [&](int frame, const Sample& sample) {
        if (sample.state == BoxState::Outside)
            return;
        const QPointF point = m_toWidget.map(toQt(sample.box.centre()));
        if (frame == lastFrame + 1)
            (sample.isUnsure() ? unsure : frame <= m_frame ? past : future) << QLineF(lastPoint, point);
        if (sample.state == BoxState::Keyframe && frame != m_frame && framesAhead > 0)
            keyframes << point;
        lastFrame = frame;
        lastPoint = point;
    });
    // Lines of one pixel are many times faster to draw than wider ones, and most trails belong to other tracks.
    m_painter.setPen(QPen(colour, framesAhead > 0 ? 2 : 1));
    m_painter.drawLines(past);
    m_painter.setPen(QPen(colour, 1));
    m_painter.drawLines(future);
    m_painter.setPen(QPen(QColor(200, 200, 200, 160), 1));
    m_painter.drawLines(unsure);
    m_painter.setPen(QPen(colour, 6, Qt::SolidLine, Qt::RoundCap));
    m_painter.drawPoints(keyframes);
}

void OverlayPainter::drawOutline(const Box& box, const QPen& pen)
{
    const QPolygonF outline = m_toWidget.map(outlineOf(box));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setPen(QPen(QColor(0, 0, 0, 120), pen.widthF() + 2)); // keeps it visible on any background
    m_painter.drawPolygon(outline);
    m_painter.setPen(pen);
    m_painter.drawPolygon(outline);
}

void OverlayPainter::drawBox(const Track& track, const Sample& sample, bool isSelected)
{
    const QColor colour = colourOf(track, m_vocabulary);
    drawOutline(sample.box, QPen(colour, isSelected ? 2 : 1.25, lineStyleOf(sample)));

    const QFontMetrics metrics = m_painter.fontMetrics();
    const QString caption = metrics.elidedText(captionOf(track, sample, m_frame), Qt::ElideRight, 260);
    QRectF plate(0, 0, metrics.horizontalAdvance(caption) + 8, metrics.height());
    const QRectF bounds = m_toWidget.map(outlineOf(sample.box)).boundingRect();
    plate.moveBottomLeft(bounds.topLeft() - QPointF(0, isSelected ? 6 : 1));
    if (plate.top() < 0)
        plate.moveTop(bounds.bottom() + 6);
    m_painter.fillRect(plate, isSelected ? colour : QColor(0, 0, 0, 140));
    m_painter.setPen(!isSelected ? colour.lighter(130) : qGray(colour.rgb()) > 110 ? Qt::black : Qt::white);
    m_painter.drawText(plate, Qt::AlignCenter, caption);
}

void OverlayPainter::drawHandles(const Track& track, const Box& box)
{
    m_painter.setPen(QPen(Qt::black, 1));
    m_painter.setBrush(Qt::white);
    for (const Grip& grip : Grip::handles(track.rotated)) {
        const QPointF at = m_toWidget.map(grip.position(box, m_view.zoom()));
        if (grip.kind == Grip::Kind::Turn)
            m_painter.drawEllipse(at, 5, 5);
        else
            m_painter.drawRect(QRectF(at - QPointF(2.5, 2.5), QSizeF(5, 5)));
    }
}

} // namespace goshawk::ui
