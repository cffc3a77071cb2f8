#include "ui/model/tracking.h"

#include "engine/annotation/track_edits.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

Tracking::Tracking(Document& document, EngineOptions options)
    : m_document(document), m_options(std::move(options)), m_reports(16, [this] { takeReport(); })
{
    m_options.cache.keepsUsedFrames = true;
    m_options.checkpointBytes = size_t{256} << 20U;
    m_options.yieldsCores = true;
    connect(&document, &Document::aboutToClose, this, &Tracking::shutDown);
    connect(&document, &Document::opened, this, [this] {
        m_journal = m_document.video() ? std::make_shared<TimingJournal>() : nullptr;
        resume();
    });
    connect(&document, &Document::retuned, this, [this] { m_journal->statistics().clear(); });
    connect(&document, &Document::edited, this, &Tracking::followEdit);
}

Tracking::~Tracking()
{
    shutDown();
}

void Tracking::shutDown()
{
    m_filler = nullptr;
    m_engine = nullptr;
    m_framesPerSecond = 0;
}

void Tracking::startEngine()
{
    m_options.timings = m_journal.get();
    m_engine = std::make_unique<TrackingThread>(m_document.video(), m_options, [this] {
        QMetaObject::invokeMethod(this, [this] { m_reports.request(); }, Qt::QueuedConnection);
    });
    m_filler = std::make_unique<SpanFiller>(m_document.projectForTracking(), *m_engine);
    Q_EMIT restarted();
}

void Tracking::moveTo(const std::string& device, size_t cacheBytes)
{
    if (device == m_options.device && cacheBytes == m_options.cache.budgetBytes)
        return;
    shutDown();
    m_options.device = device;
    m_options.cache.budgetBytes = cacheBytes;
    m_deviceName.clear();
    m_whyNotGpu.clear();
    resume();
}

EngineOptions Tracking::optionsForSideJob() const
{
    EngineOptions options = m_options;
    options.checkpointBytes = 0;
    options.timings = nullptr;
    return options;
}

double Tracking::progress() const
{
    const auto done = static_cast<double>(isBusy() ? m_filler->stepsDone() : 0);
    return isBusy() ? done / (done + static_cast<double>(m_filler->stepsLeft())) : 1;
}

void Tracking::resume()
{
    if (!m_document.video())
        return;
    if (!m_engine)
        startEngine();
    m_filler->followAll();
    Q_EMIT statusChanged();
}

void Tracking::stop()
{
    if (!isBusy())
        return;
    m_filler->pause();
    Change change;
    for (const auto& [id, running] : m_document.project().tracks) {
        if (running->lead.isStale() || running->keys.back().after.isStale()) {
            Track track = *running;
            stopWhereItIs(track);
            change.put(std::move(track));
        }
    }
    if (!change.tracks.empty()) {
        m_document.apply(tr("Stop Tracking"), std::move(change));
        m_filler->pause(); // that edit has woken the other spans of those tracks
    }
    Q_EMIT statusChanged();
}

void Tracking::followEdit(const std::vector<int>& trackIds)
{
    if (!m_engine) {
        resume();
        return;
    }
    m_filler->follow(trackIds, trackIds.size() <= 2 ? Priority::Edit : Priority::Sweep);
    Q_EMIT statusChanged();
}

JobId Tracking::replay(Job job)
{
    job.id = ++m_lastReplay;
    if (m_engine)
        m_engine->submit({job}, Priority::Inspect);
    return job.id;
}

void Tracking::cancel(JobId replay)
{
    if (m_engine)
        m_engine->cancel({replay});
}

void Tracking::takeReport()
{
    if (!m_engine)
        return;
    const EngineReport report = m_engine->takeReport();
    if (!report.deviceName.empty()) {
        m_deviceName = toText(report.deviceName);
        m_whyNotGpu = toText(report.whyNotGpu);
    }
    for (const std::string& setback : report.setbacks)
        Q_EMIT m_document.message(tr("Tracking: %1.").arg(toText(setback)));
    if (!m_filler->apply(report.updates).empty()) {
        measureRate();
        Q_EMIT m_document.changed();
    }
    for (const JobUpdate& update : report.updates)
        if (update.inspection)
            Q_EMIT replayed(update.id, update.inspection);
    if (!report.failure.empty())
        shutDown(); // the next edit tries again
    Q_EMIT statusChanged();
    if (!report.failure.empty())
        Q_EMIT failed(toText(report.failure));
}

void Tracking::measureRate()
{
    const std::int64_t steps = m_filler->stepsDone();
    const bool isComparable = m_rateClock.isValid() && steps > m_stepsAtRateClock;
    if (isComparable && isBusy() && m_rateClock.elapsed() < 500)
        return;
    if (isComparable)
        m_framesPerSecond =
            static_cast<double>(steps - m_stepsAtRateClock) * 1e9 / static_cast<double>(m_rateClock.nsecsElapsed());
    m_stepsAtRateClock = steps;
    isBusy() ? m_rateClock.start() : m_rateClock.invalidate();
}

} // namespace goshawk::ui
