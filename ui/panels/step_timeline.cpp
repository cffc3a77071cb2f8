#include "ui/panels/step_timeline.h"

#include "ui/model/convert.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace goshawk::ui {

StepTimeline::StepTimeline()
{
    setAccessibleName(tr("Timeline of the last step"));
    setFixedHeight(fontMetrics().height() * 3 / 2);
}

void StepTimeline::display(std::vector<TimingRecord> step)
{
    m_step = std::move(step);
    update();
}

std::int64_t StepTimeline::lengthNs() const
{
    return std::max<std::int64_t>(1, std::ranges::max(m_step, {}, &TimingRecord::endNs).endNs - m_step.front().startNs);
}

QRectF StepTimeline::barOf(const TimingRecord& record) const
{
    const auto [top, bottom] = std::ranges::minmax(m_step, {}, &TimingRecord::thread);
    const double laneHeight = height() / (bottom.thread - top.thread + 1.0);
    const double perNs = (width() - fontMetrics().horizontalAdvance(tr(" %1 µs").arg(lengthNs() / 1000)) - 4) /
                         static_cast<double>(lengthNs());
    // Where nothing runs beside it, a kernel has the whole height for its name.
    const bool isAlone = std::ranges::none_of(m_step, [&](const TimingRecord& other) {
        return other.thread != record.thread && other.startNs < record.endNs && record.startNs < other.endNs;
    });
    return {static_cast<double>(record.startNs - m_step.front().startNs) * perNs,
            isAlone ? 0 : (record.thread - top.thread) * laneHeight,
            static_cast<double>(record.endNs - record.startNs) * perNs, isAlone ? height() : laneHeight};
}

void StepTimeline::paintEvent(QPaintEvent* /*event*/)
{
    if (m_step.empty())
        return;
    QPainter painter(this);
    painter.drawText(rect().adjusted(0, 0, -2, 0), Qt::AlignRight | Qt::AlignVCenter,
                     tr(" %1 µs").arg(lengthNs() / 1000));
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter.setFont(small);
    painter.setPen(Qt::black);
    std::map<std::string_view, int> colourOfGroup;
    for (const TimingRecord& record : m_step) {
        const QRectF bar = barOf(record).adjusted(0, 0, -1, -1);
        const int colour =
            colourOfGroup.try_emplace(record.name.group, static_cast<int>(colourOfGroup.size())).first->second;
        painter.fillRect(bar.normalized(), QColor::fromRgb(paletteColour(colour)).lighter(120));
        if (painter.fontMetrics().horizontalAdvance(toText(record.name.stage)) < bar.width() &&
            painter.fontMetrics().ascent() < bar.height())
            painter.drawText(bar, Qt::AlignCenter, toText(record.name.stage));
    }
}

bool StepTimeline::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QString text = tr("The kernels of the last step");
    for (const TimingRecord& record : m_step)
        if (barOf(record).contains(help.pos()))
            text = tr("%1: %2 µs for %n run(s)", nullptr, record.runs)
                       .arg(toText(record.name.text()))
                       .arg(static_cast<double>(record.endNs - record.startNs) / 1000, 0, 'f', 1);
    QToolTip::showText(help.globalPos(), text, this);
    return true;
}

} // namespace goshawk::ui
