#include "ui/timeline/lane_painter.h"

#include "engine/annotation/doubt.h"

#include <cmath>

namespace goshawk::ui {
namespace {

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

} // namespace

/// One column of pixels at a time, so that the cost does not grow with the video.
void LanePainter::drawSpans(const Track& track, QColor colour, const QRect& lane)
{
    const QColor pale(colour.red(), colour.green(), colour.blue(), 70);
    const QColor grey = m_palette.color(QPalette::PlaceholderText);
    const int top = lane.top() + 4;
    const int height = lane.height() - 8;
    const int end = std::min(m_scale.leftPx + m_scale.widthPx - 1,
                             static_cast<int>(std::min(1e6, m_scale.xOf(track.lastFrame() + 1))));
    const int begin = std::max(m_scale.leftPx, static_cast<int>(std::max(0.0, m_scale.xOf(track.firstFrame()))));
    const double beginFrame = m_scale.frameAt(begin);
    const double framesPerPx = 1 / m_scale.pixelsPerFrame();
    for (int x = begin; x <= end; ++x) {
        const double at = beginFrame + (x - begin) * framesPerPx;
        const int frame = static_cast<int>(at);
        const std::optional<Sample> sample = worstSample(track, frame, static_cast<int>(at + 0.999 * framesPerPx));
        if (!sample)
            continue;
        if (sample->state == BoxState::Stale) {
            m_painter.fillRect(x, top, 1, height, QBrush(grey, Qt::BDiagPattern));
        } else if (sample->state == BoxState::Lost) {
            m_painter.fillRect(x, top + height / 2 - 1, x % 4 < 2 ? 1 : 0, 2, grey);
        } else if (sample->state == BoxState::Interpolated) {
            m_painter.fillRect(x, top + height / 2 - 1, 1, 2, colour);
        } else {
            const int filled =
                static_cast<int>(std::lround(std::clamp(sample->confidence, 0.0F, 1.0F) * static_cast<float>(height)));
            m_painter.fillRect(x, top, 1, height - filled, pale);
            m_painter.fillRect(x, top + height - filled, 1, filled, colour);
        }
        if (track.span(track.spanAt(frame)).reviewed)
            m_painter.fillRect(x, top + height + 1, 1, 3, reviewedColour);
        else if (sample->doubt > doubtfulAbove)
            m_painter.fillRect(x, top - 4, 1, 3, doubtColour);
    }
}

void LanePainter::drawKeyframes(const Track& track, const QRect& lane)
{
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    const double y = QRectF(lane).center().y();
    const double radius = lane.height() / 4.0;
    for (int index = track.spanAt(static_cast<int>(m_scale.firstFrame) - 1) + 1; index < track.keyCount();) {
        const Keyframe& key = track.key(index);
        if (key.frame >= m_scale.firstFrame + m_scale.frames)
            break;
        const double x = m_scale.xOf(key.frame + 0.5);
        const bool isPersons = key.sample.state == BoxState::Keyframe;
        m_painter.setPen(QPen(isPersons ? m_palette.base() : m_palette.text(), key.isOutside() ? 2 : 1));
        m_painter.setBrush(isPersons ? m_palette.text() : m_palette.base());
        if (key.isOutside())
            m_painter.drawLines(QList<QLineF>{{x - 3, y - 3, x + 3, y + 3}, {x - 3, y + 3, x + 3, y - 3}});
        else
            m_painter.drawPolygon(QPolygonF({{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}));
        index = std::max(index, track.spanAt(static_cast<int>(m_scale.frameAt(x + 3)) - 1)) +
                1; // skip those it would cover
    }
    m_painter.restore();
}

} // namespace goshawk::ui
