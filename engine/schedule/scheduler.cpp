#include "engine/schedule/scheduler.h"

#include <ranges>

namespace goshawk {
namespace {

constexpr int poolRuns = 256;
/// Slots that the sweep leaves free, so that an edit never waits for one.
constexpr int urgentRuns = 16;
constexpr int mostStepsPerRound = 32;
constexpr std::chrono::milliseconds patience{3};

} // namespace

Scheduler::Scheduler(Device& device, FrameCache& cache, const Settings& settings, size_t checkpointBytes,
                     TimingSink* timings)
    : m_cache(cache), m_settings(settings), m_appetite(device.appetite()), m_timings(timings),
      m_tracker(device, settings, poolRuns), m_checkpoints(checkpointBytes),
      m_wishes(cache.info().frames(), cache.capacity())
{
    for (int slot = poolRuns - 1; slot >= 0; --slot)
        m_freeSlots.push_back(slot);
}

void Scheduler::submit(std::span<const Job> jobs, Priority priority)
{
    for (const Job& job : jobs) {
        m_cache.info().requireFrame(job.run.from.frame);
        m_cache.info().requireFrame(job.run.frameAfter(job.steps));
        m_cache.info().requireFrame(job.run.goal.value_or(job.run.from).frame);
    }
    if (priority == Priority::Edit)
        for (std::vector<Run>* runs : {&m_running, &m_waiting})
            for (Run& run : *runs)
                run.priority = run.priority == Priority::Edit ? Priority::Sweep : run.priority;
    for (const Job& job : jobs)
        m_waiting.push_back({.job = job, .priority = priority});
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

void Scheduler::admit()
{
    // Each lower priority leaves some slots to those above it.
    const auto reserveFor = [](Priority priority) {
        return priority == Priority::Sweep ? urgentRuns : priority == Priority::Edit ? 2 : 0;
    };
    while (!m_waiting.empty() && std::ssize(m_freeSlots) > reserveFor(m_waiting.back().priority)) {
        Run& run = m_running.emplace_back(m_waiting.back());
        m_waiting.pop_back();
        run.slot = m_freeSlots.back();
        m_freeSlots.pop_back();
        if (run.priority == Priority::Inspect)
            resumeFromCheckpoint(run);
    }
    std::ranges::sort(m_running, {}, &Run::order);
}

void Scheduler::resumeFromCheckpoint(Run& run)
{
    if (const Checkpoints::Saved saved = m_checkpoints.nearest(run.job.run, run.job.steps - 1); saved.state) {
        m_tracker.restore(run.slot, *saved.state);
        run.started = true;
        run.steps = saved.steps;
    }
}

void Scheduler::wishForKeyframes(const Run& run)
{
    if (run.started)
        return;
    m_wishes.add(run.job.run.from.frame);
    m_wishes.add(run.job.run.goal.value_or(run.job.run.from).frame);
}

void Scheduler::wishForSteps(const Run& run)
{
    const RunSpec& spec = run.job.run;
    const int next = run.nextFrame();
    if (spec.direction > 0) {
        m_wishes.add(next, std::min(run.lastFrame(), next + m_cache.readAhead()));
        return;
    }
    // Decoders only go forward, so a backward run takes fixed blocks: the one that it is in, and the one before.
    const int blockFrames = std::min((m_cache.capacity() - 2) / 2, std::max(m_cache.readAhead(), 512));
    const int blockStart = next / blockFrames * blockFrames;
    m_wishes.add(std::max(run.lastFrame(), blockStart), next);
    m_wishes.add(std::max(run.lastFrame(), blockStart - blockFrames), blockStart - 1);
}

void Scheduler::planRound()
{
    m_wishes.clear();
    wishForKeyframes(m_running.front());
    wishForSteps(m_running.front());
    const int leaderWishes = m_wishes.size();
    // Keyframes last: if the list filled up in between, a decoder would pass frames that are wanted a moment later.
    const auto wishFor = [&](const Run& run) {
        if (!run.started && run.job.run.direction > 0)
            m_wishes.add(run.job.run.from.frame);
        wishForSteps(run);
        wishForKeyframes(run);
    };
    std::ranges::for_each(m_running, wishFor);
    std::ranges::for_each(m_waiting | std::views::reverse | std::views::take(poolRuns), wishFor);
    m_cache.wish(m_wishes.frames());

    // Others join the leader if their frames are due soon; the rest of the list is for the decoders to work ahead on.
    const int soon = std::max(leaderWishes, m_wishes.size() / 2);
    const auto isSoon = [&](int frame) { return m_wishes.hasAmongFirst(soon, frame); };
    m_round.clear();
    for (Run& run : m_running) {
        if (run.priority != m_running.front().priority || std::ssize(m_round) == m_appetite.runs)
            break;
        const RunSpec& spec = run.job.run;
        if (isSoon(run.nextFrame()) &&
            (run.started || (isSoon(spec.from.frame) && isSoon(spec.goal.value_or(spec.from).frame))))
            m_round.push_back(&run);
    }
    const int steps = std::clamp(m_appetite.runFrames / static_cast<int>(m_round.size()), 1, mostStepsPerRound);
    for (Run* run : m_round) {
        run->stepsThisRound = 1;
        while (run->stepsThisRound < std::min(steps, run->job.steps - run->steps) &&
               isSoon(run->job.run.frameAfter(run->steps + run->stepsThisRound + 1)))
            ++run->stepsThisRound;
    }
}

bool Scheduler::gatherFrames()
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
    for (const Run* run : m_round) {
        const RunSpec& spec = run->job.run;
        if (!run->started) {
            const Sighting goal = spec.goal ? Sighting{await(spec.goal->frame), spec.goal->box} : Sighting{};
            m_seeds.push_back({run->slot, {await(spec.from.frame), spec.from.box}, spec.rotated, goal});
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
    planRound();
    if (!gatherFrames())
        return;
    const bool replays = m_round.front()->priority == Priority::Inspect;
    m_tracker.recordTimings(replays ? nullptr : m_timings);
    if (!m_seeds.empty())
        m_tracker.start(m_seeds);

    std::span<const RunFrame> work = m_work;
    std::span<const Estimate> estimates = replays ? std::span<const Estimate>{} : m_tracker.step(work);
    for (Run* run : m_round) {
        const auto count = static_cast<size_t>(run->stepsThisRound);
        run->started = true;
        if (!replays) {
            report(*run, estimates.first(count), updates);
            estimates = estimates.subspan(count);
        } else if (run->steps += run->stepsThisRound; run->steps < run->job.steps) {
            m_tracker.step(work.first(count));
        } else {
            m_tracker.step(work.first(count - 1));
            run->status = JobUpdate::Status::Finished;
            updates.push_back(
                {run->job.id, run->status, {}, std::make_shared<Inspection>(m_tracker.inspect(work[count - 1]))});
            m_checkpoints.setLatest(run->job.run, run->steps, m_tracker.save(run->slot));
        }
        work = work.subspan(count);
        if (run->status == JobUpdate::Status::Running && m_checkpoints.wants(run->job.run, run->steps))
            m_checkpoints.add(run->job.run, run->steps, m_tracker.save(run->slot));
    }
    retire([](const Run& run) { return run.status != JobUpdate::Status::Running; });
}

void Scheduler::report(Run& run, std::span<const Estimate> estimates, std::vector<JobUpdate>& updates)
{
    const auto timeOf = [&](int frame) { return m_cache.info().timesSeconds[static_cast<size_t>(frame)]; };
    JobUpdate& update = updates.emplace_back();
    update.id = run.job.id;
    for (const Estimate& estimate : estimates) {
        const int frame = run.nextFrame();
        ++run.steps;
        update.estimates.push_back(estimate);
        run.lostSince = estimate.lost ? std::optional(run.lostSince.value_or(frame)) : std::nullopt;
        if (!run.job.run.goal && run.lostSince &&
            std::abs(timeOf(frame) - timeOf(*run.lostSince)) >= m_settings.lostTimeoutSeconds) {
            run.status = JobUpdate::Status::TimedOut;
            break;
        }
        if (run.steps == run.job.steps)
            run.status = JobUpdate::Status::Finished;
    }
    update.status = run.status;
}

} // namespace goshawk
