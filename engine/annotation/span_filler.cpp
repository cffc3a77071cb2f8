#include "engine/annotation/span_filler.h"

#include "engine/annotation/span_merge.h"
#include "engine/core/error.h"

namespace goshawk {

std::vector<Job> runsOfSpan(const Track& track, int spanIndex, const Settings& settings)
{
    const auto anchorOf = [](const Keyframe& key) { return Anchor{key.frame, key.sample.box}; };
    const Anchor from = anchorOf(track.origin(spanIndex));
    const int length = track.spanLength(spanIndex);
    const Keyframe* goal = track.goal(spanIndex);
    if (!goal)
        return {{0, {from, spanIndex == Track::leadSpan ? -1 : 1, std::nullopt, track.rotated, settings}, length}};
    // One step more, onto the far keyframe, shows whether the run arrived.
    return {{0, {from, 1, anchorOf(*goal), track.rotated, settings}, length + 1},
            {0, {anchorOf(*goal), -1, from, track.rotated, settings}, length + 1}};
}

void SpanFiller::follow(std::span<const int> trackIds, Priority priority)
{
    std::unordered_set<JobId> cancelled;
    std::vector<Job> jobs;
    std::vector<std::pair<TrackPtr, int>> unserved;
    for (const int id : trackIds) {
        const TrackPtr track = m_project.track(id);
        std::set<Ticket> obsolete = m_ticketsOfTrack[id];
        for (int index = Track::leadSpan; track && index < track->keyCount(); ++index)
            if (track->span(index).isStale() && obsolete.erase(track->span(index).ticket) == 0)
                unserved.emplace_back(track, index);
        for (const Ticket ticket : obsolete)
            drop(ticket, cancelled);
    }
    if (isIdle())
        m_stepsDone = 0;
    for (const auto& [track, index] : unserved) {
        // Not the ticket itself: undo and redo bring a ticket back while results of its cancelled jobs are under way.
        Work work{track->id, track->origin(index).frame, index == Track::leadSpan, 2 * newTicket()};
        for (JobId id = work.firstJob; Job job : runsOfSpan(*track, index, m_project.settingsOf(*track))) {
            job.id = id++;
            jobs.push_back(job);
            work.stepsLeft += job.steps;
        }
        const Ticket ticket = track->span(index).ticket;
        m_stepsLeft += work.stepsLeft;
        m_ticketOfJob[work.firstJob] = ticket;
        m_ticketsOfTrack[track->id].insert(ticket);
        m_work[ticket] = std::move(work);
    }
    if (!cancelled.empty())
        m_engine.cancel(std::move(cancelled));
    if (!jobs.empty())
        m_engine.submit(std::move(jobs), priority);
}

void SpanFiller::followAll()
{
    std::vector<int> ids;
    for (const auto& entry : m_project.tracks)
        ids.push_back(entry.first);
    follow(ids, Priority::Sweep);
}

void SpanFiller::pause()
{
    std::unordered_set<JobId> cancelled;
    while (!isIdle())
        drop(m_work.begin()->first, cancelled);
    m_engine.cancel(std::move(cancelled));
}

void SpanFiller::drop(Ticket ticket, std::unordered_set<JobId>& cancelled)
{
    const Work& work = m_work.at(ticket);
    cancelled.insert({work.firstJob, work.firstJob + 1});
    m_stepsLeft -= work.stepsLeft;
    m_ticketOfJob.erase(work.firstJob);
    m_ticketsOfTrack[work.trackId].erase(ticket);
    m_work.erase(ticket);
}

std::set<int> SpanFiller::apply(std::span<const JobUpdate> updates)
{
    std::map<int, Track> changed;
    for (const JobUpdate& update : updates) {
        if (const auto found = m_ticketOfJob.find(update.id / 2 * 2); found != m_ticketOfJob.end()) {
            const int id = m_work.at(found->second).trackId;
            absorb(found->second, update, changed.try_emplace(id, *m_project.track(id)).first->second);
        }
    }
    std::set<int> ids;
    for (auto& [id, track] : changed) {
        m_project.put(std::move(track));
        ids.insert(id);
    }
    return ids;
}

void SpanFiller::absorb(Ticket ticket, const JobUpdate& update, Track& track)
{
    Work& work = m_work.at(ticket);
    const int index = work.isLead ? Track::leadSpan : track.spanAt(work.originFrame);
    const auto steps = static_cast<int>(update.estimates.size());
    work.stepsLeft -= steps;
    m_stepsLeft -= steps;
    m_stepsDone += steps;
    const Keyframe* goal = track.goal(index);
    Span& span = track.span(index);
    if (!work.preview) {
        span.samples = nullptr;
        work.preview = std::make_shared<Samples>();
        if (goal)
            track.forEachSample(work.originFrame + 1, goal->frame - 1,
                                [&](int, const Sample& sample) { work.preview->push_back(sample); });
    }
    Samples& samples = *work.preview;
    span.samples = work.preview;

    if (goal) {
        // Until both runs are in, each shows its own half.
        const bool isBackward = update.id != work.firstJob;
        std::vector<Estimate>& run = work.estimates[isBackward ? 1 : 0];
        for (const Estimate& estimate : update.estimates) {
            if (2 * run.size() < samples.size())
                samples[isBackward ? samples.size() - 1 - run.size() : run.size()] = {estimate.box, BoxState::Stale,
                                                                                      estimate.confidence};
            run.push_back(estimate);
        }
        if (work.stepsLeft > 0)
            return;
        const auto& [forward, backward] = work.estimates;
        span.samples = std::make_shared<const Samples>(
            mergeRuns(track.origin(index).sample.box, goal->sample.box, forward, backward));
    } else {
        std::ranges::transform(update.estimates, std::back_inserter(samples), sampleOf);
        if (update.status == JobUpdate::Status::Running)
            return;
        while (update.status == JobUpdate::Status::TimedOut && !samples.empty() &&
               samples.back().state == BoxState::Lost)
            samples.pop_back();
    }
    span.ticket = 0;
    std::unordered_set<JobId> finished;
    drop(ticket, finished);
}

FillProgress fillStaleSpans(Project& project, const std::shared_ptr<const Video>& video, const EngineOptions& options,
                            const std::function<void(const FillProgress&)>& onProgress)
{
    TrackingThread engine(video, options);
    SpanFiller filler(project, engine);
    filler.followAll();
    FillProgress progress;
    while (!filler.isIdle() || progress.deviceName.empty()) {
        const EngineReport report = engine.takeReport(std::chrono::milliseconds(50));
        if (!report.failure.empty())
            throw Error(report.failure);
        filler.apply(report.updates);
        progress.stepsDone = filler.stepsDone();
        progress.stepsLeft = filler.stepsLeft();
        progress.newSetbacks = report.setbacks;
        if (!report.deviceName.empty()) {
            progress.deviceName = report.deviceName;
            progress.decoders = report.decoders;
            progress.whyNotGpu = report.whyNotGpu;
        }
        if (onProgress)
            onProgress(progress);
    }
    return progress;
}

} // namespace goshawk
