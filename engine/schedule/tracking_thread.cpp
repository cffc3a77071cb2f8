#include "engine/schedule/tracking_thread.h"

#include "engine/schedule/scheduler.h"
#include "engine/tracking/devices.h"

namespace goshawk {

struct TrackingThread::Parts {
    Parts(const std::shared_ptr<const Video>& video, const EngineOptions& options)
        : budget(std::make_shared<CpuBudget>(options.threads)), choice(openDevice(options.device, budget)),
          cache(video, *choice.device, *budget, options.cache, options.timings)
    {
    }

    std::shared_ptr<CpuBudget> budget;
    DeviceChoice choice;
    FrameCache cache;
    std::unique_ptr<Scheduler> scheduler;
};

TrackingThread::TrackingThread(std::shared_ptr<const Video> video, const Settings& settings, EngineOptions options,
                               std::function<void()> onReport)
    : m_options(std::move(options)), m_onReport(std::move(onReport))
{
    restart(settings);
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
    post([jobs = std::move(jobs), priority](Parts& parts) { parts.scheduler->submit(jobs, priority); });
}

void TrackingThread::cancel(std::unordered_set<JobId> ids)
{
    post([ids = std::move(ids)](Parts& parts) { parts.scheduler->cancel(ids); });
}

void TrackingThread::restart(const Settings& settings)
{
    post([this, settings](Parts& parts) {
        parts.scheduler.reset(); // first, so that both never hold device memory
        parts.scheduler = std::make_unique<Scheduler>(*parts.choice.device, parts.cache, settings,
                                                      m_options.checkpointBytes, m_options.timings);
    });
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

void TrackingThread::serve(const std::shared_ptr<const Video>& video)
{
    if (m_options.yieldsCores)
        yieldCoresToOtherThreads();
    Parts parts(video, m_options);
    publish([&](EngineReport& report) {
        report.deviceName = parts.choice.device->name();
        report.whyNotGpu = parts.choice.whyNotGpu;
    });
    for (std::vector<JobUpdate> updates;; updates.clear()) {
        std::unique_lock lock(m_mutex);
        m_commanded.wait(lock, [&] { return m_closing || !m_commands.empty() || !parts.scheduler->isIdle(); });
        if (m_closing)
            return;
        const std::vector<Command> commands = std::exchange(m_commands, {});
        lock.unlock();
        for (const Command& command : commands)
            command(parts);
        parts.scheduler->advance(updates);
        if (!updates.empty())
            publish([&](EngineReport& report) { std::ranges::move(updates, std::back_inserter(report.updates)); });
    }
}

} // namespace goshawk
