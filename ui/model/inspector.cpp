#include "ui/model/inspector.h"

namespace goshawk::ui {
namespace {

/// A replay may take this long before a newer wish breaks it off; and, while tracking runs, one is begun this rarely.
constexpr int patienceMs = 300;

bool isSameReplay(const Job& a, const Job& b)
{
    return a.run == b.run && a.steps == b.steps;
}

/// Between two keyframes the stored box is a blend, but its confidence is that of one of the runs.
bool gives(const Insight& insight, const Sample& stored)
{
    return std::ranges::any_of(insight.runs, [&](const Insight::Run& run) {
        const Estimate& estimate = run.seen->estimate;
        const double errorPx = centreDistancePx(estimate.box, stored.box) + std::abs(estimate.box.w - stored.box.w);
        return std::abs(estimate.confidence - stored.confidence) < 1e-3F && (insight.runs.size() > 1 || errorPx < 0.05);
    });
}

} // namespace

Inspector::Inspector(Document& document, Player& player, Tracking& tracking)
    : m_document(document), m_player(player), m_tracking(tracking), m_refresh(30, [this] { refresh(); })
{
    m_refresh.follow(document, &Document::changed);
    m_refresh.follow(document, &Document::selectionChanged);
    m_refresh.follow(player, &Player::frameShown);
    connect(&tracking, &Tracking::replayed, this, &Inspector::take);
    connect(&tracking, &Tracking::restarted, this, &Inspector::forget);
}

void Inspector::setWatchedBy(const QObject* view, bool isWatched)
{
    if (isWatched)
        m_watchers.insert(view);
    else
        m_watchers.erase(view);
    m_refresh.request();
}

void Inspector::forget()
{
    for (const Job& job : std::exchange(m_jobs, {}))
        if (m_jobsLeft > 0)
            m_tracking.cancel(job.id);
    m_jobsLeft = 0;
}

QString Inspector::planReplays(std::vector<Job>& jobs, Sample& stored) const
{
    const TrackPtr track = m_document.selected();
    const int frame = m_player.frame();
    if (!track || m_watchers.empty())
        return tr("Select a track to see what the tracker saw.");
    const std::optional<Sample> sample = track->at(frame);
    if (!sample || sample->state == BoxState::Outside)
        return tr("The track has no box in this frame.");
    if (track->keyAt(frame))
        return tr("This is a keyframe. Step to a tracked frame to see its response.");
    if (sample->state == BoxState::Stale)
        return tr("This frame has not been tracked yet.");
    if (track->span(track->spanAt(frame)).fill != Fill::Tracking)
        return tr("This box is interpolated or imported, so it has no response.");
    jobs = runsOfSpan(*track, track->spanAt(frame), m_document.project().settingsOf(*track));
    for (Job& job : jobs)
        job.steps = std::abs(frame - job.run.from.frame);
    stored = *sample;
    return {};
}

void Inspector::refresh()
{
    const bool mustWait =
        (m_jobsLeft > 0 || m_tracking.isBusy()) && m_sinceBegun.isValid() && m_sinceBegun.elapsed() < patienceMs;
    if (mustWait) {
        m_refresh.request();
        return;
    }
    std::vector<Job> jobs;
    Sample stored;
    const QString reason = planReplays(jobs, stored);
    if (!jobs.empty() && std::ranges::equal(jobs, m_jobs, isSameReplay) && m_next.trackId == m_document.selectedId())
        return;
    forget();
    m_next = {m_document.selectedId(), m_player.frame(), m_player.image(), stored, {}, false, reason};
    if (jobs.empty()) {
        m_insight = m_next;
        Q_EMIT insightChanged();
        return;
    }
    m_sinceBegun.start();
    for (Job& job : jobs) {
        job.id = m_tracking.replay(job);
        m_next.runs.push_back({job.run.direction, nullptr});
    }
    m_jobsLeft = static_cast<int>(jobs.size());
    m_jobs = std::move(jobs);
}

void Inspector::take(JobId id, const std::shared_ptr<const Inspection>& inspection)
{
    const auto job = std::ranges::find(m_jobs, id, &Job::id);
    if (job == m_jobs.end())
        return;
    m_next.runs[static_cast<size_t>(job - m_jobs.begin())].seen = inspection;
    if (--m_jobsLeft > 0)
        return;
    m_next.isRecomputed = !gives(m_next, m_next.stored);
    m_insight = m_next;
    Q_EMIT insightChanged();
}

} // namespace goshawk::ui
