#include "ui/model/timeline_view.h"

namespace goshawk::ui {

TimelineView::TimelineView(Document& document, Player& player) : m_document(document)
{
    connect(&document, &Document::opened, this, [this] { show(0, m_document.info().frames()); });
    connect(&document, &Document::changed, this, &TimelineView::findTracks);
    connect(&document, &Document::selectionChanged, this, &TimelineView::findTracks);
    connect(&player, &Player::targetChanged, this, [this, &player] {
        if (player.target() < m_first - 1 || player.target() >= m_first + m_length)
            show(player.target() - m_length / 4, m_length);
    });
}

void TimelineView::show(double first, double length)
{
    constexpr double fewestFrames = 20;
    const double frames = std::max(1, m_document.info().frames());
    m_length = std::clamp(length, std::min(fewestFrames, frames), frames);
    m_first = std::clamp(first, 0.0, frames - m_length);
    findTracks();
    Q_EMIT rangeChanged();
}

void TimelineView::zoomAbout(double frame, double factor)
{
    const double share = (frame - m_first) / m_length;
    show(m_first, m_length / factor); // which may stop short at a limit
    show(frame - share * m_length, m_length);
}

int TimelineView::selectedRow() const
{
    const auto found = std::ranges::find(m_trackIds, m_document.selectedId());
    return found == m_trackIds.end() ? -1 : static_cast<int>(found - m_trackIds.begin());
}

void TimelineView::setLabelFilter(std::optional<std::string> label)
{
    m_label = std::move(label);
    findTracks();
}

void TimelineView::findTracks()
{
    std::vector<int> ids;
    for (const auto& [id, track] : m_document.project().tracks) {
        const bool isInView = track->firstFrame() < m_first + m_length && track->lastFrame() + 1 > m_first;
        if (id == m_document.selectedId() || (isInView && (!m_label || *m_label == track->label)))
            ids.push_back(id);
    }
    if (ids == m_trackIds)
        return;
    Q_EMIT tracksAboutToChange();
    m_trackIds = std::move(ids);
    Q_EMIT tracksChanged();
}

} // namespace goshawk::ui
