#include "ui/timeline/timeline.h"

#include "engine/annotation/doubt.h"
#include "ui/model/convert.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace goshawk::ui {
namespace {

constexpr int rightMarginPx = 8;
constexpr QColor doubtColour(213, 94, 0);
constexpr QColor reviewedColour(0, 158, 115);

/// The sample that most needs attention among a few from `first` to `last`.
std::optional<Sample> worstSample(const Track& track, int first, int last)
{
    const auto urgency = [](const Sample& sample) { return sample.doubt + (sample.isUnsure() ? 1.0F : 0.0F); };
    std::optional<Sample> worst;
    first = std::max(first, track.firstFrame());
    last = std::min(last, track.lastFrame());
    for (int frame = first; frame <= last; frame += 1 + (last - first) / 4)
        if (const auto sample = track.at(frame);
            sample && sample->state != BoxState::Outside && (!worst || urgency(*sample) > urgency(*worst)))
            worst = sample;
    return worst;
}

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

double Timeline::pixelsPerFrame() const
{
    return std::max(1, viewport()->width() - headerWidth() - rightMarginPx) / m_workbench.timeline.length();
}

double Timeline::xOf(double frame) const
{
    return headerWidth() + (frame - m_workbench.timeline.first()) * pixelsPerFrame();
}

double Timeline::frameAt(double x) const
{
    return m_workbench.timeline.first() + (x - headerWidth()) / pixelsPerFrame();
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
        view.zoomAbout(frameAt(event->position().x()), std::pow(1.4, notches));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    int frame = static_cast<int>(frameAt(x));
    if (const int row = rowAt(event->position().y()); row >= 0) {
        const TrackPtr track =
            m_workbench.document.project().track(m_workbench.timeline.trackIds()[static_cast<size_t>(row)]);
        // A keyframe's mark may be many frames wide.
        const int before = track->spanAt(frame);
        double nearestPx = 5;
        for (int index = std::max(before, 0); index <= before + 1 && index < track->keyCount(); ++index) {
            if (const double distancePx = std::abs(xOf(track->key(index).frame + 0.5) - x);
                distancePx < nearestPx && pixelsPerFrame() < 5) {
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
        m_workbench.player.seek(static_cast<int>(frameAt(x)));
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    const Document& document = m_workbench.document;
    if (!document.video())
        return;
    QPainter painter(viewport());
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
        paintLane(painter, track, lane);
        paintKeyframes(painter, track, lane);
    }
    paintRuler(painter);
    if (const double x = xOf(m_workbench.player.target() + 0.5); x >= headerWidth()) {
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
    const int step = roundStep(12 * fontMetrics().averageCharWidth() / pixelsPerFrame());
    for (int frame = static_cast<int>(std::ceil(view.first() / step)) * step; frame < view.first() + view.length();
         frame += step) {
        const int x = static_cast<int>(xOf(frame + 0.5));
        painter.drawLine(x, laneHeight() / 2, x, laneHeight() - 1);
        if (const QString number = QString::number(frame);
            x + 4 + fontMetrics().horizontalAdvance(number) < viewport()->width())
            painter.drawText(x + 4, fontMetrics().ascent() + 2, number);
    }
}

/// One column of pixels at a time, so that the cost does not grow with the video.
void Timeline::paintLane(QPainter& painter, const Track& track, const QRect& lane) const
{
    const QColor colour = colourOf(track, m_workbench.document.project().vocabulary);
    const QColor pale(colour.red(), colour.green(), colour.blue(), 70);
    const QColor grey = palette().color(QPalette::PlaceholderText);
    const int top = lane.top() + 4;
    const int height = lane.height() - 8;
    const int end = std::min(lane.right() - rightMarginPx, static_cast<int>(std::min(1e6, xOf(track.lastFrame() + 1))));
    const int begin = std::max(headerWidth(), static_cast<int>(std::max(0.0, xOf(track.firstFrame()))));
    const double beginFrame = frameAt(begin);
    const double framesPerPx = 1 / pixelsPerFrame();
    for (int x = begin; x <= end; ++x) {
        const double at = beginFrame + (x - begin) * framesPerPx;
        const int frame = static_cast<int>(at);
        const std::optional<Sample> sample = worstSample(track, frame, static_cast<int>(at + 0.999 * framesPerPx));
        if (!sample)
            continue;
        if (sample->state == BoxState::Stale) {
            painter.fillRect(x, top, 1, height, QBrush(grey, Qt::BDiagPattern));
        } else if (sample->state == BoxState::Lost) {
            painter.fillRect(x, top + height / 2 - 1, x % 4 < 2 ? 1 : 0, 2, grey);
        } else if (sample->state == BoxState::Interpolated) {
            painter.fillRect(x, top + height / 2 - 1, 1, 2, colour);
        } else {
            const int filled =
                static_cast<int>(std::lround(std::clamp(sample->confidence, 0.0F, 1.0F) * static_cast<float>(height)));
            painter.fillRect(x, top, 1, height - filled, pale);
            painter.fillRect(x, top + height - filled, 1, filled, colour);
        }
        if (track.span(track.spanAt(frame)).reviewed)
            painter.fillRect(x, top + height + 1, 1, 3, reviewedColour);
        else if (sample->doubt > doubtfulAbove)
            painter.fillRect(x, top - 4, 1, 3, doubtColour);
    }
}

void Timeline::paintKeyframes(QPainter& painter, const Track& track, const QRect& lane) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const double y = QRectF(lane).center().y();
    const double radius = lane.height() / 4.0;
    const TimelineView& view = m_workbench.timeline;
    for (int index = track.spanAt(static_cast<int>(view.first()) - 1) + 1; index < track.keyCount();) {
        const Keyframe& key = track.key(index);
        if (key.frame >= view.first() + view.length())
            break;
        const double x = xOf(key.frame + 0.5);
        const bool isPersons = key.sample.state == BoxState::Keyframe;
        painter.setPen(QPen(isPersons ? palette().base() : palette().text(), key.isOutside() ? 2 : 1));
        painter.setBrush(isPersons ? palette().text() : palette().base());
        if (key.isOutside())
            painter.drawLines(QList<QLineF>{{x - 3, y - 3, x + 3, y + 3}, {x - 3, y + 3, x + 3, y - 3}});
        else
            painter.drawPolygon(QPolygonF({{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}));
        index = std::max(index, track.spanAt(static_cast<int>(frameAt(x + 3)) - 1)) + 1; // skip those it would cover
    }
    painter.restore();
}

} // namespace goshawk::ui
