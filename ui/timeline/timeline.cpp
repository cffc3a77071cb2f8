#include "ui/timeline/timeline.h"

#include "ui/model/convert.h"
#include "ui/timeline/lane_painter.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace goshawk::ui {
namespace {

constexpr int rightMarginPx = 8;

/// 1, 2 or 5 times a power of ten.
int roundStep(double least)
{
    for (int power = 1;; power *= 10)
        for (const int digit : {1, 2, 5})
            if (digit * power >= least)
                return digit * power;
}

} // namespace

Timeline::Timeline(Workbench& workbench) : m_workbench(workbench)
{
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(3 * laneHeight());
    TimelineView& view = workbench.timeline;
    const auto repaintLanes = [this] { viewport()->update(); };
    connect(&workbench.document, &Document::changed, this, repaintLanes);
    connect(&workbench.player, &Player::targetChanged, this, repaintLanes);
    connect(&workbench.document, &Document::selectionChanged, this, &Timeline::revealSelection);
    connect(&view, &TimelineView::rangeChanged, this, &Timeline::updateScrollBars);
    connect(&view, &TimelineView::tracksChanged, this, &Timeline::updateScrollBars);
    connect(horizontalScrollBar(), &QScrollBar::actionTriggered, this,
            [this, &view] { view.show(horizontalScrollBar()->sliderPosition(), view.length()); });
}

QSize Timeline::sizeHint() const
{
    return {600, 6 * laneHeight()};
}

FrameScale Timeline::scale() const
{
    return {m_workbench.timeline.first(), m_workbench.timeline.length(), headerWidth(),
            std::max(1, viewport()->width() - headerWidth() - rightMarginPx)};
}

QRect Timeline::laneRect(int row) const
{
    return {0, (row + 1 - verticalScrollBar()->value()) * laneHeight(), viewport()->width(), laneHeight()};
}

int Timeline::rowAt(double y) const
{
    const int row = static_cast<int>(y) / laneHeight() - 1 + verticalScrollBar()->value();
    return y >= laneHeight() && row < std::ssize(m_workbench.timeline.trackIds()) ? row : -1;
}

void Timeline::updateScrollBars()
{
    const TimelineView& view = m_workbench.timeline;
    const int lanesShown = std::max(1, viewport()->height() / laneHeight() - 1);
    verticalScrollBar()->setRange(0, static_cast<int>(view.trackIds().size()) - lanesShown);
    verticalScrollBar()->setPageStep(lanesShown);
    horizontalScrollBar()->setRange(0,
                                    static_cast<int>(std::ceil(m_workbench.document.info().frames() - view.length())));
    horizontalScrollBar()->setPageStep(static_cast<int>(view.length()));
    horizontalScrollBar()->setSingleStep(static_cast<int>(view.length() / 20) + 1);
    horizontalScrollBar()->setValue(static_cast<int>(view.first()));
    viewport()->update();
}

void Timeline::revealSelection()
{
    if (const int row = m_workbench.timeline.selectedRow(); row >= 0) {
        QScrollBar& bar = *verticalScrollBar();
        bar.setValue(std::min(std::max(bar.value(), row - bar.pageStep() + 1), row));
    }
    viewport()->update();
}

void Timeline::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBars();
}

void Timeline::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    viewport()->update();
}

void Timeline::wheelEvent(QWheelEvent* event)
{
    const double notches = (event->angleDelta().x() + event->angleDelta().y()) / 120.0;
    TimelineView& view = m_workbench.timeline;
    if (event->modifiers().testFlag(Qt::ShiftModifier) ||
        std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y()))
        view.show(view.first() - notches * view.length() / 10, view.length());
    else if (event->modifiers().testFlag(Qt::ControlModifier) || event->position().y() < laneHeight() ||
             verticalScrollBar()->maximum() == 0)
        view.zoomAbout(scale().frameAt(event->position().x()), std::pow(1.4, notches));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    int frame = static_cast<int>(scale().frameAt(x));
    if (const int row = rowAt(event->position().y()); row >= 0) {
        const TrackPtr track =
            m_workbench.document.project().track(m_workbench.timeline.trackIds()[static_cast<size_t>(row)]);
        // A keyframe's mark may be many frames wide.
        const int before = track->spanAt(frame);
        double nearestPx = 5;
        for (int index = std::max(before, 0); index <= before + 1 && index < track->keyCount(); ++index) {
            if (const double distancePx = std::abs(scale().xOf(track->key(index).frame + 0.5) - x);
                distancePx < nearestPx && scale().pixelsPerFrame() < 5) {
                nearestPx = distancePx;
                frame = track->key(index).frame;
            }
        }
        m_workbench.document.select(track->id);
    }
    if (x >= headerWidth())
        m_workbench.player.seek(frame);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    const double x =
        std::max<double>(headerWidth(), std::min(event->position().x(), viewport()->width() - rightMarginPx - 0.01));
    if (event->buttons().testFlag(Qt::LeftButton) && event->position().x() > headerWidth() / 2.0)
        m_workbench.player.seek(static_cast<int>(scale().frameAt(x)));
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    const Document& document = m_workbench.document;
    if (!document.video())
        return;
    QPainter painter(viewport());
    LanePainter lanes(painter, palette(), scale());
    const std::vector<int>& ids = m_workbench.timeline.trackIds();
    for (int row = verticalScrollBar()->value(); row < std::ssize(ids) && laneRect(row).top() < viewport()->height();
         ++row) {
        const TrackPtr listed = document.project().track(ids[static_cast<size_t>(row)]);
        if (!listed)
            continue; // the list follows only at the end of an edit
        const Track& track = *listed;
        const QRect lane = laneRect(row);
        if (track.id == document.selectedId()) {
            QColor tint = palette().color(QPalette::Highlight);
            tint.setAlpha(50);
            painter.fillRect(lane, tint);
        }
        painter.setPen(palette().color(track.hidden ? QPalette::PlaceholderText : QPalette::Text));
        painter.drawText(lane.adjusted(6, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(titleOf(track), Qt::ElideRight, headerWidth() - 14));
        lanes.drawSpans(track, colourOf(track, document.project().vocabulary), lane);
        lanes.drawKeyframes(track, lane);
    }
    paintRuler(painter);
    if (const double x = scale().xOf(m_workbench.player.target() + 0.5); x >= headerWidth()) {
        painter.setPen(QPen(palette().color(QPalette::Highlight), 2));
        painter.drawLine(QLineF(x, 0, x, viewport()->height()));
    }
}

void Timeline::paintRuler(QPainter& painter) const
{
    painter.fillRect(0, 0, viewport()->width(), laneHeight(), palette().window());
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(QRect(6, 0, headerWidth(), laneHeight()), Qt::AlignVCenter, tr("frame"));
    const TimelineView& view = m_workbench.timeline;
    const int step = roundStep(12 * fontMetrics().averageCharWidth() / scale().pixelsPerFrame());
    for (int frame = static_cast<int>(std::ceil(view.first() / step)) * step; frame < view.first() + view.length();
         frame += step) {
        const int x = static_cast<int>(scale().xOf(frame + 0.5));
        painter.drawLine(x, laneHeight() / 2, x, laneHeight() - 1);
        if (const QString number = QString::number(frame);
            x + 4 + fontMetrics().horizontalAdvance(number) < viewport()->width())
            painter.drawText(x + 4, fontMetrics().ascent() + 2, number);
    }
}

} // namespace goshawk::ui
