#pragma once

#include "engine/schedule/checkpoints.h"
#include "engine/schedule/frame_cache.h"
#include "engine/schedule/wish_list.h"

#include <unordered_set>

namespace goshawk {

/// Works off any number of jobs with a fixed pool of runs: the urgent ones first, the rest in one sweep through the
/// video. What goes into a round depends on the jobs alone, never on how fast frames arrive, so results repeat.
/// For one thread.
class Scheduler {
public:
    Scheduler(Device& device, FrameCache& cache, const Settings& settings, size_t checkpointBytes, TimingSink* timings);

    void submit(std::span<const Job> jobs, Priority priority);
    /// Unknown ids are ignored.
    void cancel(const std::unordered_set<JobId>& ids);
    bool isIdle() const { return m_running.empty() && m_waiting.empty(); }

    /// Runs one round and appends its results, or does nothing if its frames have not come within a few milliseconds.
    void advance(std::vector<JobUpdate>& updates);

private:
    struct Run {
        Job job;
        Priority priority = Priority::Sweep;
        int slot = -1;
        bool started = false;
        int steps = 0;
        /// The first frame of the lost stretch that it is in.
        std::optional<int> lostSince = {};
        int stepsThisRound = 0;
        JobUpdate::Status status = JobUpdate::Status::Running;

        int nextFrame() const { return job.run.frameAfter(steps + 1); }
        int lastFrame() const { return job.run.frameAfter(job.steps); }
        auto order() const { return std::tuple{priority, std::min(nextFrame(), lastFrame()), job.id}; }
    };

    void admit();
    void resumeFromCheckpoint(Run& run);
    void wishForKeyframes(const Run& run);
    void wishForSteps(const Run& run);
    void planRound();
    bool gatherFrames();
    void report(Run& run, std::span<const Estimate> estimates, std::vector<JobUpdate>& updates);
    void retire(const std::function<bool(const Run&)>& isOver);

    FrameCache& m_cache;
    const Settings m_settings;
    const Appetite m_appetite;
    TimingSink* const m_timings;
    Tracker m_tracker;
    Checkpoints m_checkpoints;
    std::vector<int> m_freeSlots;
    std::vector<Run> m_running;
    std::vector<Run> m_waiting; ///< the most urgent last
    WishList m_wishes;
    std::vector<Run*> m_round;
    std::vector<Seed> m_seeds;
    std::vector<RunFrame> m_work;
};

} // namespace goshawk
