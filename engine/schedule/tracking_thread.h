#pragma once

#include "engine/schedule/frame_cache.h"
#include "engine/schedule/job.h"
#include "engine/tracking/devices.h"

#include <unordered_set>

namespace goshawk {

struct EngineOptions {
    /// As openDevice() takes it.
    std::string device = "auto";
    /// Zero uses every core.
    int threads = 0;
    CacheOptions cache = {};
    /// Memory for the states that make replays quick.
    size_t checkpointBytes = 0;
    /// Let other threads, such as a window's, have the cores first.
    bool yieldsCores = false;
    /// Must outlive the engine.
    TimingSink* timings = nullptr;
    /// For a program that brings a device of its own.
    std::function<DeviceChoice(std::string_view request, std::shared_ptr<CpuBudget>)> open = openDevice;
};

/// What has happened since the last report was taken.
struct EngineReport {
    /// Set when the device is ready, and again whenever the work has had to move.
    std::string deviceName;
    std::string decoders;
    std::string whyNotGpu;
    /// What went wrong on the GPU, and what was done about it.
    std::vector<std::string> setbacks;
    std::vector<JobUpdate> updates;
    /// After a failure the engine does nothing more.
    std::string failure;
};

/// Opens the device and runs the scheduler on a thread of its own. No call waits for either.
class TrackingThread {
public:
    /// `onReport` is called, on that thread, when there is a new report to take.
    TrackingThread(std::shared_ptr<const Video> video, EngineOptions options, std::function<void()> onReport = {});
    ~TrackingThread();
    TrackingThread(const TrackingThread&) = delete;
    TrackingThread& operator=(const TrackingThread&) = delete;

    void submit(std::vector<Job> jobs, Priority priority);
    void cancel(std::unordered_set<JobId> ids);

    EngineReport takeReport(std::chrono::milliseconds patience = {});

private:
    class Parts;
    using Command = std::function<void(Parts&)>;

    void post(Command command);
    void work(Parts& parts, std::deque<Command>& commands);
    void serve(const std::shared_ptr<const Video>& video);
    void publish(const std::function<void(EngineReport&)>& fill);

    const EngineOptions m_options;
    const std::function<void()> m_onReport;
    std::mutex m_mutex;
    std::condition_variable m_commanded;
    std::condition_variable m_reported;
    std::deque<Command> m_commands;
    EngineReport m_report;
    bool m_hasReport = false;
    bool m_closing = false;
    std::jthread m_thread;
};

} // namespace goshawk
