#pragma once

#include "engine/schedule/checkpoints.h"
#include "engine/schedule/round_planner.h"

#include <unordered_set>

namespace goshawk {

/// Works off any number of jobs with a fixed pool of runs: the urgent ones first, the rest in a sweep through the
/// video. What goes into a round depends on the jobs alone, never on how fast frames arrive, so results repeat.
/// For one thread.
class Scheduler {
public:
    Scheduler(Device& device, FrameCache& cache, size_t checkpointBytes, TimingSink* timings);

    void submit(std::span<const Job> jobs, Priority priority);
    /// Unknown ids are ignored.
    void cancel(const std::unordered_set<JobId>& ids);
    bool isIdle() const { return m_running.empty() && m_waiting.empty(); }

    /// The jobs that are not done, for another scheduler to adopt() when this one's device has failed.
    std::vector<Run> unfinished() const;
    void adopt(std::span<const Run> runs);

    /// Runs one round and appends its results, or does nothing if its frames have not come within a few milliseconds.
    void advance(std::vector<JobUpdate>& updates);

private:
    bool isInUse(const TrackerShape& shape) const;
    bool hasRoomFor(const Run& run) const;
    Tracker& trackerFor(const Run& run);
    void admit();
    void resumeFromCheckpoint(Run& run);
    bool gatherFrames(std::span<Run* const> round);
    void track(std::span<Run* const> round, std::vector<JobUpdate>& updates);
    void report(Run& run, std::span<const Estimate> estimates, std::vector<JobUpdate>& updates);
    void retire(const std::function<bool(const Run&)>& isOver);

    Device& m_device;
    FrameCache& m_cache;
    TimingSink* const m_timings;
    /// One for each shape in use, the latest first. A run has the same slot in whichever is its own.
    std::list<std::pair<TrackerShape, Tracker>> m_trackers;
    Checkpoints m_checkpoints;
    std::vector<int> m_freeSlots;
    std::vector<Run> m_running;
    std::vector<Run> m_waiting; ///< the most urgent last
    RoundPlanner m_planner;
    std::vector<Seed> m_seeds;
    std::vector<RunFrame> m_work;
};

} // namespace goshawk
