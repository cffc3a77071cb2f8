#include "engine/schedule/round_planner.h"

#include <ranges>

namespace goshawk {
namespace {

constexpr int mostStepsPerRound = 32;
constexpr size_t waitingRunsInView = 256;
/// A run's two keyframes, beside its steps.
constexpr int keyframeRoom = 2;

/// Whole groups of pictures where they fit, so that no frame is decoded only to reach another.
std::vector<int> cutIntoBlocks(const VideoInfo& info, int longestBlock)
{
    std::vector<int> starts{0};
    while (starts.back() + longestBlock < info.frames()) {
        const int entry = info.entryFrameFor(starts.back() + longestBlock);
        starts.push_back(entry > starts.back() ? entry : starts.back() + longestBlock);
    }
    return starts;
}

} // namespace

RoundPlanner::RoundPlanner(FrameCache& cache, Appetite appetite)
    : m_cache(cache), m_appetite(appetite),
      m_blockStarts(cutIntoBlocks(cache.info(),
                                  std::min((cache.capacity() - keyframeRoom) / 2, std::max(cache.readAhead(), 512)))),
      m_wishes(cache.info().frames(), cache.capacity())
{
}

bool RoundPlanner::sweepsBack(const Job& job) const
{
    return job.run.direction < 0 && !fitsTheCache(job);
}

bool RoundPlanner::fitsTheCache(const Job& job) const
{
    return job.steps + keyframeRoom <= m_cache.capacity();
}

void RoundPlanner::wishForKeyframes(const Run& run)
{
    if (run.started)
        return;
    m_wishes.add(run.job.run.from.frame);
    m_wishes.add(run.job.run.goal.value_or(run.job.run.from).frame);
}

int RoundPlanner::furthestAhead(const Run& run) const
{
    // To the end of a group of the usual length, so that its decoder need not come back to it.
    constexpr int longestGroup = 300;
    const int ahead = run.nextFrame() + m_cache.readAhead();
    const int entry = m_cache.info().entryFrameFor(ahead);
    const auto next = std::ranges::upper_bound(m_cache.info().entryFrames, entry);
    const int end = next == m_cache.info().entryFrames.end() ? m_cache.info().frames() : *next;
    return std::min(run.lastFrame(), end - entry <= longestGroup ? end - 1 : ahead);
}

int RoundPlanner::wishForSteps(const Run& run)
{
    const int next = run.nextFrame();
    if (run.job.run.direction > 0) {
        const int furthest = furthestAhead(run);
        m_wishes.add(next, furthest);
        return furthest;
    }
    // Within the forward sweep it keeps all its frames, which others need too; else its block and the one before.
    int top = next;
    auto block = std::ranges::upper_bound(m_blockStarts, next);
    for (int blocks = 0; top >= run.lastFrame() && (blocks < 2 || !run.sweepsBack); ++blocks) {
        const int bottom = std::max(run.lastFrame(), *--block);
        m_wishes.add(bottom, top);
        top = bottom - 1;
    }
    return run.sweepsBack ? top + 1 : next;
}

void RoundPlanner::wishFor(const Run& run, const Run& leader, Stretch& stretch)
{
    if (run.priority != stretch.priority)
        stretch = {.priority = run.priority};
    // Frames that an earlier run has yet to come to would be decoded for both.
    const bool isAhead = run.firstPlace() > stretch.wishedTo + 1 && run.firstPlace() <= stretch.neededTo;
    // A stretch of its own that the list cuts short would be decoded in pieces, each from the start of its group.
    const bool isCutShort = run.firstPlace() > stretch.neededTo && !run.job.run.goal && run.job.run.direction > 0 &&
                            furthestAhead(run) - run.nextFrame() >= m_cache.capacity() - m_wishes.size();
    if (isAhead || (isCutShort && &run != &leader) || run.sweepsBack != leader.sweepsBack || m_wishes.isFull())
        return;
    // Keyframes last: if the list filled up in between, a decoder would pass frames that are wanted a moment later.
    if (!run.started && run.job.run.direction > 0)
        m_wishes.add(run.job.run.from.frame);
    // In the sweep's own order, so that a list that fills up is cut off at its far end and has no holes.
    if (run.job.run.direction < 0 && !run.sweepsBack)
        m_wishes.add(run.lastFrame(), run.nextFrame());
    stretch.wishedTo = std::max(stretch.wishedTo, run.placeOf(wishForSteps(run)));
    stretch.neededTo = std::max(stretch.neededTo, run.lastPlace());
    wishForKeyframes(run);
}

std::span<Run* const> RoundPlanner::plan(std::span<Run> running, std::span<const Run> waiting)
{
    const Run& leader = running.front();
    m_wishes.clear();
    // A whole span is needed soon in any case, and in rising order no decoder has to leave a group half done.
    if (leader.job.run.goal && fitsTheCache(leader.job))
        m_wishes.add(leader.firstPlace(), leader.lastPlace());
    wishForKeyframes(leader);
    wishForSteps(leader);
    const int leaderWishes = m_wishes.size();
    Stretch stretch;
    for (const Run& run : running)
        wishFor(run, leader, stretch);
    for (const Run& run : waiting | std::views::reverse | std::views::take(waitingRunsInView))
        wishFor(run, leader, stretch);
    m_cache.wish(m_wishes.frames());
    // Others join the leader if their frames are due soon; the rest of the list is for the decoders to work ahead on.
    chooseRuns(running, std::max(leaderWishes, m_wishes.size() / 2));
    return m_round;
}

void RoundPlanner::chooseRuns(std::span<Run> running, int soon)
{
    const auto isSoon = [&](int frame) { return m_wishes.hasAmongFirst(soon, frame); };
    m_round.clear();
    for (Run& run : running) {
        if (run.priority != running.front().priority || std::ssize(m_round) == m_appetite.runs)
            break;
        const RunSpec& spec = run.job.run;
        if (spec.settings.shape() == running.front().job.run.settings.shape() && isSoon(run.nextFrame()) &&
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

} // namespace goshawk
