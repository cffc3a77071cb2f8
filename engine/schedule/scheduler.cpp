#include "engine/schedule/scheduler.h"

namespace goshawk {
namespace {

constexpr int poolRuns = 256;
/// Slots that the sweep leaves free, so that an edit never waits for one.
constexpr int urgentRuns = 16;
/// Each holds several hundred megabytes of a GPU.
constexpr int sweepTrackers = 2;
constexpr std::chrono::milliseconds patience{3};

} // namespace

Scheduler::Scheduler(Device& device, FrameCache& cache, size_t checkpointBytes, TimingSink* timings)
    : m_device(device), m_cache(cache), m_timings(timings), m_checkpoints(checkpointBytes),
      m_planner(cache, device.appetite())
{
    for (int slot = poolRuns - 1; slot >= 0; --slot)
        m_freeSlots.push_back(slot);
}

void Scheduler::submit(std::span<const Job> jobs, Priority priority)
{
    for (const Job& job : jobs) {
        requireValid(job.run.settings);
        m_cache.info().requireFrame(job.run.from.frame);
        m_cache.info().requireFrame(job.run.frameAfter(job.steps));
        m_cache.info().requireFrame(job.run.goal.value_or(job.run.from).frame);
    }
    if (priority == Priority::Edit)
        for (std::vector<Run>* runs : {&m_running, &m_waiting})
            for (Run& run : *runs)
                run.priority = run.priority == Priority::Edit ? Priority::Sweep : run.priority;
    std::vector<Run> runs;
    for (const Job& job : jobs)
        runs.push_back({.job = job, .priority = priority});
    adopt(runs);
}

std::vector<Run> Scheduler::unfinished() const
{
    std::vector<Run> runs = m_waiting;
    std::ranges::copy_if(m_running, std::back_inserter(runs),
                         [](const Run& run) { return run.status == JobUpdate::Status::Running; });
    return runs;
}

void Scheduler::adopt(std::span<const Run> runs)
{
    for (const Run& run : runs)
        m_waiting.push_back({run.job, run.priority, run.stepsReported, m_planner.sweepsBack(run.job)});
    std::ranges::sort(m_waiting, std::greater{}, &Run::order);
}

void Scheduler::cancel(const std::unordered_set<JobId>& ids)
{
    const auto isCancelled = [&](const Run& run) { return ids.contains(run.job.id); };
    std::erase_if(m_waiting, isCancelled);
    retire(isCancelled);
}

void Scheduler::retire(const std::function<bool(const Run&)>& isOver)
{
    std::erase_if(m_running, [&](const Run& run) {
        if (!isOver(run))
            return false;
        m_freeSlots.push_back(run.slot);
        return true;
    });
    if (isIdle())
        m_cache.wish({});
}

bool Scheduler::isInUse(const TrackerShape& shape) const
{
    return std::ranges::any_of(m_running, [&](const Run& run) { return run.job.run.settings.shape() == shape; });
}

/// Each lower priority leaves some slots and a tracker to those above it.
bool Scheduler::hasRoomFor(const Run& run) const
{
    const int ranksAbove = static_cast<int>(run.priority);
    if (std::ssize(m_freeSlots) <= std::array{0, 2, urgentRuns}.at(static_cast<size_t>(ranksAbove)))
        return false;
    return isInUse(run.job.run.settings) || std::ranges::count_if(m_trackers, [&](const auto& entry) {
                                                return isInUse(entry.first);
                                            }) < sweepTrackers + 2 - ranksAbove;
}

Tracker& Scheduler::trackerFor(const Run& run)
{
    const Settings& settings = run.job.run.settings;
    const auto found =
        std::ranges::find_if(m_trackers, [&](const auto& entry) { return entry.first == settings.shape(); });
    if (found != m_trackers.end())
        return found->second;
    m_trackers.remove_if([&](const auto& entry) { return &entry != &m_trackers.front() && !isInUse(entry.first); });
    return m_trackers.emplace_front(settings.shape(), Tracker(m_device, settings, poolRuns)).second;
}

void Scheduler::admit()
{
    while (!m_waiting.empty() && hasRoomFor(m_waiting.back())) {
        Run& run = m_running.emplace_back(m_waiting.back());
        m_waiting.pop_back();
        run.slot = m_freeSlots.back();
        m_freeSlots.pop_back();
        trackerFor(run);
        if (run.priority == Priority::Inspect)
            resumeFromCheckpoint(run);
    }
    std::ranges::sort(m_running, {}, &Run::order);
}

void Scheduler::resumeFromCheckpoint(Run& run)
{
    if (const Checkpoints::Saved saved = m_checkpoints.nearest(run.job.run, run.job.steps - 1); saved.state) {
        trackerFor(run).restore(run.slot, *saved.state);
        run.started = true;
        run.steps = saved.steps;
    }
}

bool Scheduler::gatherFrames(std::span<Run* const> round)
{
    const auto deadline = std::chrono::steady_clock::now() + patience;
    bool hasAll = true;
    const auto await = [&](int number) {
        const Frame* frame = hasAll ? m_cache.await(number, deadline) : nullptr;
        hasAll = frame != nullptr;
        return frame;
    };
    m_seeds.clear();
    m_work.clear();
    for (const Run* run : round) {
        const RunSpec& spec = run->job.run;
        if (!run->started) {
            const Sighting goal = spec.goal ? Sighting{await(spec.goal->frame), spec.goal->box} : Sighting{};
            m_seeds.push_back({run->slot, {await(spec.from.frame), spec.from.box}, spec.rotated, goal, spec.settings});
        }
        for (int step = 1; step <= run->stepsThisRound; ++step)
            m_work.push_back({run->slot, await(spec.frameAfter(run->steps + step))});
    }
    return hasAll;
}

void Scheduler::advance(std::vector<JobUpdate>& updates)
{
    if (isIdle())
        return;
    admit();
    const std::span<Run* const> round = m_planner.plan(m_running, m_waiting);
    const std::int64_t startNs = nowNs();
    const bool hasFrames = gatherFrames(round);
    const std::int64_t waitedNs = nowNs() - startNs;
    if (hasFrames)
        track(round, updates);
    if (m_timings && round.front()->priority != Priority::Inspect)
        m_timings->recordRound(waitedNs, nowNs() - startNs - waitedNs);
    retire([](const Run& run) { return run.status != JobUpdate::Status::Running; });
}

void Scheduler::track(std::span<Run* const> round, std::vector<JobUpdate>& updates)
{
    Tracker& tracker = trackerFor(*round.front());
    const bool replays = round.front()->priority == Priority::Inspect;
    tracker.recordTimings(replays ? nullptr : m_timings);
    if (!m_seeds.empty())
        tracker.start(m_seeds);

    std::span<const RunFrame> work = m_work;
    std::span<const Estimate> estimates = replays ? std::span<const Estimate>{} : tracker.step(work);
    for (Run* run : round) {
        const auto count = static_cast<size_t>(run->stepsThisRound);
        run->started = true;
        if (!replays) {
            report(*run, estimates.first(count), updates);
            estimates = estimates.subspan(count);
        } else if (run->steps += run->stepsThisRound; run->steps < run->job.steps) {
            tracker.step(work.first(count));
        } else {
            tracker.step(work.first(count - 1));
            const auto seen = std::make_shared<Inspection>(tracker.inspect(work[count - 1]));
            run->status = JobUpdate::Status::Finished;
            updates.push_back({run->job.id, run->status, {}, seen});
            m_checkpoints.setLatest(run->job.run, run->steps, tracker.save(run->slot));
        }
        work = work.subspan(count);
        if (run->status == JobUpdate::Status::Running && m_checkpoints.wants(run->job.run, run->steps))
            m_checkpoints.add(run->job.run, run->steps, tracker.save(run->slot));
    }
}

void Scheduler::report(Run& run, std::span<const Estimate> estimates, std::vector<JobUpdate>& updates)
{
    const auto timeOf = [&](int frame) { return m_cache.info().timesSeconds[static_cast<size_t>(frame)]; };
    JobUpdate& update = updates.emplace_back();
    update.id = run.job.id;
    for (const Estimate& estimate : estimates) {
        const int frame = run.nextFrame();
        run.lostSince = estimate.lost ? std::optional(run.lostSince.value_or(frame)) : std::nullopt;
        if (++run.steps <= run.stepsReported)
            continue;
        run.stepsReported = run.steps;
        update.estimates.push_back(estimate);
        if (!run.job.run.goal && run.lostSince &&
            std::abs(timeOf(frame) - timeOf(*run.lostSince)) >= run.job.run.settings.lostTimeoutSeconds) {
            run.status = JobUpdate::Status::TimedOut;
            break;
        }
        if (run.steps == run.job.steps)
            run.status = JobUpdate::Status::Finished;
    }
    update.status = run.status;
}

} // namespace goshawk
