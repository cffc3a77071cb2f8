#include "engine/schedule/tracking_thread.h"

#include "engine/schedule/scheduler.h"

#include <fmt/format.h>

namespace goshawk {

/// The device and all that lives on it. What is missing is built on first use, and takes over the unfinished jobs.
class TrackingThread::Parts {
public:
    Parts(TrackingThread& engine, std::shared_ptr<const Video> video)
        : m_engine(engine), m_video(std::move(video)), m_choice(options().open(options().device, m_budget))
    {
    }

    bool isIdle() const { return m_scheduler && m_scheduler->isIdle(); }

    Scheduler& scheduler()
    {
        if (!m_cache) {
            m_cache.emplace(m_video, *m_choice.device, *m_budget, m_cacheOptions, options().timings);
            m_engine.publish([&](EngineReport& report) {
                report.deviceName = m_choice.device->name();
                report.decoders = m_cache->plan().text();
                report.whyNotGpu = m_choice.whyNotGpu;
            });
        }
        if (!m_scheduler) {
            m_scheduler.emplace(*m_choice.device, *m_cache, options().checkpointBytes, options().timings);
            m_scheduler->adopt(std::exchange(m_backlog, {}));
        }
        return *m_scheduler;
    }

    /// Makes do with half the memory while that may help, and else moves to the CPU. Returns what to tell the user.
    std::string retreat(const DeviceFailure& failure)
    {
        if (m_scheduler)
            m_backlog = m_scheduler->unfinished();
        const int frames = m_cache ? m_cache->capacity() : 0;
        const int decoders = m_cache ? m_cache->plan().decoders : 0;
        m_scheduler.reset();
        m_cache.reset();
        constexpr int fewestFrames = 16;
        if (failure.isOutOfMemory && frames >= fewestFrames) {
            m_cacheOptions.budgetBytes = static_cast<size_t>(frames / 2) * Frame::sizeBytes(m_video->info().geometry);
            m_cacheOptions.mostDecoders = divideUp(decoders, 2);
            return fmt::format("the GPU ran out of memory; going on with a cache of at most {} frames", frames / 2);
        }
        m_cacheOptions = options().cache;
        m_choice = {openDevice("cpu", m_budget).device, failure.what()};
        return fmt::format("{}; going on with the CPU", failure.what());
    }

private:
    const EngineOptions& options() const { return m_engine.m_options; }

    TrackingThread& m_engine;
    const std::shared_ptr<const Video> m_video;
    const std::shared_ptr<CpuBudget> m_budget = std::make_shared<CpuBudget>(options().threads);
    CacheOptions m_cacheOptions = options().cache;
    std::vector<Run> m_backlog;
    DeviceChoice m_choice;
    std::optional<FrameCache> m_cache;
    std::optional<Scheduler> m_scheduler;
};

TrackingThread::TrackingThread(std::shared_ptr<const Video> video, EngineOptions options,
                               std::function<void()> onReport)
    : m_options(std::move(options)), m_onReport(std::move(onReport))
{
    m_thread = std::jthread([this, video = std::move(video)] {
        try {
            serve(video);
        } catch (const std::bad_alloc&) {
            publish([](EngineReport& report) { report.failure = "out of memory; try a smaller cache"; });
        } catch (const std::exception& error) {
            publish([&](EngineReport& report) { report.failure = error.what(); });
        }
    });
}

TrackingThread::~TrackingThread()
{
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_commanded.notify_one();
}

void TrackingThread::submit(std::vector<Job> jobs, Priority priority)
{
    post([jobs = std::move(jobs), priority](Parts& parts) { parts.scheduler().submit(jobs, priority); });
}

void TrackingThread::cancel(std::unordered_set<JobId> ids)
{
    post([ids = std::move(ids)](Parts& parts) { parts.scheduler().cancel(ids); });
}

EngineReport TrackingThread::takeReport(std::chrono::milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_reported.wait_for(lock, patience, [&] { return m_hasReport; });
    m_hasReport = false;
    return std::exchange(m_report, {});
}

void TrackingThread::post(Command command)
{
    const std::scoped_lock lock(m_mutex);
    m_commands.push_back(std::move(command));
    m_commanded.notify_one();
}

void TrackingThread::publish(const std::function<void(EngineReport&)>& fill)
{
    std::unique_lock lock(m_mutex);
    fill(m_report);
    const bool isNews = !std::exchange(m_hasReport, true);
    lock.unlock();
    m_reported.notify_one();
    if (isNews && m_onReport)
        m_onReport();
}

void TrackingThread::work(Parts& parts, std::deque<Command>& commands)
{
    std::vector<JobUpdate> updates;
    std::optional<DeviceFailure> failure;
    try {
        for (; !commands.empty(); commands.pop_front())
            commands.front()(parts);
        parts.scheduler().advance(updates);
    } catch (const DeviceFailure& caught) {
        failure = caught;
    }
    if (!updates.empty())
        publish([&](EngineReport& report) { std::ranges::move(updates, std::back_inserter(report.updates)); });
    if (failure)
        publish([setback = parts.retreat(*failure)](EngineReport& report) { report.setbacks.push_back(setback); });
}

void TrackingThread::serve(const std::shared_ptr<const Video>& video)
{
    if (m_options.yieldsCores)
        yieldCoresToOtherThreads();
    Parts parts(*this, video);
    for (std::deque<Command> commands;; work(parts, commands)) {
        std::unique_lock lock(m_mutex);
        m_commanded.wait(lock, [&] { return m_closing || !m_commands.empty() || !parts.isIdle(); });
        if (m_closing)
            return;
        std::ranges::move(m_commands, std::back_inserter(commands));
        m_commands.clear();
    }
}

} // namespace goshawk
