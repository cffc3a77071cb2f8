#include "ui/timeline/review_strip.h"

#include "ui/model/convert.h"

#include <QMouseEvent>
#include <QPainter>

namespace goshawk::ui {

ReviewStrip::ReviewStrip(Workbench& workbench) : m_workbench(workbench), m_choosing(250, [this] { chooseFrames(); })
{
    setAccessibleName(tr("Review strip"));
    setMinimumHeight(56);
    m_choosing.follow(workbench.document, &Document::changed);
    m_choosing.follow(workbench.document, &Document::selectionChanged);
    m_choosing.follow(workbench.timeline, &TimelineView::rangeChanged);
    connect(&workbench.document, &Document::opened, this, &ReviewStrip::reset);
    connect(&workbench.player, &Player::toneChanged, this, &ReviewStrip::reset);
    connect(&workbench.document, &Document::changed, this, qOverload<>(&QWidget::update));
}

void ReviewStrip::reset()
{
    m_frames.clear();
    m_images.clear();
    m_fetcher =
        m_workbench.document.video() ? std::make_unique<FrameFetcher>(m_workbench.document.video(), 0, false) : nullptr;
    if (!m_fetcher)
        return;
    connect(m_fetcher.get(), &FrameFetcher::fetched, m_fetcher.get(), [this](int frame, const QImage& image) {
        if (std::ranges::binary_search(m_frames, frame))
            m_images[frame] = image;
        update();
    });
    m_choosing.request();
}

QRect ReviewStrip::cellRect(int index) const
{
    const int pitch = std::min(height() + 2, width() / std::max(1, static_cast<int>(m_frames.size())));
    return {index * pitch, 0, pitch - 2, height()};
}

void ReviewStrip::chooseFrames()
{
    const TrackPtr track = m_workbench.document.selected();
    // While a run goes on, its end moves; and the decoding would be taken from the tracking.
    if (track && m_workbench.tracking.isBusy() && track->isStale())
        return;
    m_frames.clear();
    if (track && isVisible()) {
        const TimelineView& view = m_workbench.timeline;
        const int first = std::max(track->firstFrame(), static_cast<int>(view.first()));
        const int last = std::min(track->lastFrame(), static_cast<int>(std::ceil(view.first() + view.length())) - 1);
        constexpr int mostCells = 20;
        const int cells = std::min({last - first + 1, mostCells, std::max(2, width() / std::max(1, height() * 3 / 4))});
        for (int cell = 0; cell < cells; ++cell)
            m_frames.push_back(first + (last - first) * cell / std::max(1, cells - 1));
    }
    std::erase_if(m_images, [&](const auto& entry) { return !std::ranges::binary_search(m_frames, entry.first); });
    std::deque<int> missing;
    std::ranges::copy_if(m_frames, std::back_inserter(missing), [&](int frame) { return !m_images.contains(frame); });
    if (m_fetcher)
        m_fetcher->request(std::move(missing), m_workbench.player.tone());
    update();
}

void ReviewStrip::resizeEvent(QResizeEvent* /*event*/)
{
    m_choosing.request();
}

void ReviewStrip::showEvent(QShowEvent* /*event*/)
{
    m_choosing.request();
}

void ReviewStrip::mousePressEvent(QMouseEvent* event)
{
    for (int index = 0; const int frame : m_frames)
        if (cellRect(index++).contains(event->position().toPoint()))
            m_workbench.player.seek(frame);
}

void ReviewStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const TrackPtr track = m_workbench.document.selected();
    if (!track) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, tr("Select a track to see crops of it along the timeline."));
        return;
    }
    for (int index = 0; const int frame : m_frames)
        paintCell(painter, *track, frame, cellRect(index++));
}

void ReviewStrip::paintCell(QPainter& painter, const Track& track, int frame, const QRect& cell) const
{
    painter.fillRect(cell, QColor(32, 33, 36));
    const std::optional<Sample> sample = track.at(frame);
    const auto image = m_images.find(frame);
    if (sample && sample->state != BoxState::Outside && image != m_images.end()) {
        constexpr double surroundings = 1.4;
        const Box hull = sample->box.hull();
        const double zoom = std::min(cell.width() / double{hull.w}, cell.height() / double{hull.h}) / surroundings;
        painter.save();
        painter.setClipRect(cell);
        painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::Antialiasing);
        painter.translate(QRectF(cell).center());
        painter.scale(zoom, zoom);
        painter.translate(-toQt(hull.centre()));
        painter.drawImage(QPointF(), image->second);
        painter.setPen(QPen(colourOf(track, m_workbench.document.project().vocabulary), 0,
                            sample->isUnsure() ? Qt::DotLine : Qt::SolidLine));
        painter.drawPolygon(outlineOf(sample->box));
        painter.restore();
    }
    const QString number = QString::number(frame);
    const QRect plate = fontMetrics().boundingRect(cell, Qt::AlignLeft | Qt::AlignBottom, number).adjusted(0, 2, 4, 0);
    painter.fillRect(plate, QColor(0, 0, 0, 150));
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, number);
}

} // namespace goshawk::ui
