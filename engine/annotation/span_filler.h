#pragma once

#include "engine/annotation/project.h"
#include "engine/schedule/tracking_thread.h"

#include <set>
#include <unordered_map>

namespace goshawk {

/// The runs that fill a span: forward, then backward if the span has a goal; or the one run of a lead span. No ids yet.
std::vector<Job> runsOfSpan(const Track& track, int spanIndex, const Settings& settings);

/// Keeps an engine working on just those spans of a project that are stale, and puts its results there.
/// For the thread that owns the project.
class SpanFiller {
public:
    /// Job ids with this bit are never the filler's.
    static constexpr JobId foreignJob = JobId{1} << 63U;

    SpanFiller(Project& project, TrackingThread& engine) : m_project(project), m_engine(engine) {}

    /// Call after these tracks have been changed, added or removed.
    void follow(std::span<const int> trackIds, Priority priority);
    void followAll();
    /// Cancels all work; the spans stay stale until they are followed again.
    void pause();
    /// Returns the tracks that have changed.
    std::set<int> apply(std::span<const JobUpdate> updates);

    bool isIdle() const { return m_work.empty(); }
    /// Since the filler was last idle.
    std::int64_t stepsDone() const { return m_stepsDone; }
    std::int64_t stepsLeft() const { return m_stepsLeft; }

private:
    /// One stale span. Its vectors stay empty until its runs begin.
    struct Work {
        int trackId = 0;
        int originFrame = 0;
        bool isLead = false;
        JobId firstJob = 0;
        int stepsLeft = 0;
        std::array<std::vector<Estimate>, 2> estimates = {};
        std::shared_ptr<Samples> preview = {};
    };

    void drop(Ticket ticket, std::unordered_set<JobId>& cancelled);
    void absorb(Ticket ticket, const JobUpdate& update, Track& track);

    Project& m_project;
    TrackingThread& m_engine;
    std::unordered_map<Ticket, Work> m_work;
    std::unordered_map<JobId, Ticket> m_ticketOfJob;
    std::unordered_map<int, std::set<Ticket>> m_ticketsOfTrack;
    std::int64_t m_stepsDone = 0;
    std::int64_t m_stepsLeft = 0;
};

struct FillProgress {
    std::int64_t stepsDone = 0;
    std::int64_t stepsLeft = 0;
    std::string deviceName;
    std::string decoders;
    std::string whyNotGpu;
    /// Since the last call.
    std::vector<std::string> newSetbacks;
};

/// Tracks every stale span. `onProgress` is called many times a second, and stops the work by throwing.
FillProgress fillStaleSpans(Project& project, const std::shared_ptr<const Video>& video, const EngineOptions& options,
                            const std::function<void(const FillProgress&)>& onProgress = {});

} // namespace goshawk
