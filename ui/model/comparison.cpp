#include "ui/model/comparison.h"

namespace goshawk::ui {
namespace {

Comparison::Verdict verdictOf(const Project& result, const Project& truth)
{
    Comparison::Verdict verdict{pairByIdOrOverlap(result, truth), {}, {}, scoreCrowd(result, truth)};
    verdict.mean = score(result, truth, verdict.pairing);
    for (const auto& [known, found] : verdict.pairing)
        verdict.ofTracks[found] = score(result.track(found).get(), *truth.track(known));
    return verdict;
}

} // namespace

Comparison::Comparison(Document& document) : m_document(document), m_judging(250, [this] { judge(); })
{
    m_judging.follow(document, &Document::changed);
    connect(&document, &Document::aboutToClose, this, [this] {
        setReference(nullptr);
        dropGhosts();
    });
    connect(&document, &Document::retuned, this, [this](const Tracks& earlier) {
        // Of several quick changes, the last one that was tracked to its end is the one to compare with.
        for (const auto& [id, track] : earlier)
            if (!track->isStale())
                m_ghosts[id] = track;
        Q_EMIT changed();
    });
}

void Comparison::setReference(std::shared_ptr<const Reference> reference)
{
    m_reference = std::move(reference);
    m_verdict = {};
    m_visited.clear();
    m_judging.request();
    Q_EMIT referenceChanged();
    Q_EMIT changed();
}

void Comparison::judge()
{
    if (!m_reference)
        return;
    if (m_background.isBusy()) {
        m_judging.request();
        return;
    }
    m_background.run(
        [result = m_document.project().snapshot(), truth = m_reference] { return verdictOf(result, truth->project); },
        [this, judged = m_reference](const Verdict& verdict) {
            if (judged != m_reference)
                return;
            m_verdict = verdict;
            Q_EMIT changed();
        });
}

TrackPtr Comparison::referenceOf(int trackId) const
{
    const auto pair = std::ranges::find(m_verdict.pairing, trackId, &Pairing::value_type::second);
    return pair == m_verdict.pairing.end() ? nullptr : m_reference->project.track(pair->first);
}

std::optional<Comparison::Place> Comparison::nextWorst(int frameOnShow)
{
    constexpr int stretchFrames = 15;
    const int selected = m_document.selectedId();
    const bool goesOn = !m_visited.empty() && m_visited.back().frame == frameOnShow &&
                        (selected == Document::noTrack || selected == m_visited.back().trackId);
    if (!goesOn)
        m_visited.clear();
    std::optional<Place> worst;
    for (const auto& pair : m_verdict.pairing) {
        const TrackPtr track = m_document.project().track(pair.second);
        if (!track || (selected != Document::noTrack && selected != track->id))
            continue;
        m_reference->project.track(pair.first)->forEachSample(0, INT_MAX, [&](int frame, const Sample& known) {
            const Place place{track->id, frame, overlapWith(track->at(frame), known.box)};
            const auto isNear = [&](const Place& seen) {
                return seen.trackId == place.trackId && std::abs(seen.frame - frame) <= stretchFrames;
            };
            if (known.isVisible() && (!worst || place.iou < worst->iou) && std::ranges::none_of(m_visited, isNear))
                worst = place;
        });
    }
    worst ? m_visited.push_back(*worst) : m_visited.clear();
    return worst;
}

TrackPtr Comparison::ghostOf(int trackId) const
{
    const auto found = m_ghosts.find(trackId);
    return found == m_ghosts.end() ? nullptr : found->second;
}

void Comparison::dropGhosts()
{
    m_ghosts.clear();
    Q_EMIT changed();
}

} // namespace goshawk::ui
