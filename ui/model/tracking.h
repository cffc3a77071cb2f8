#pragma once

#include "engine/annotation/span_filler.h"
#include "engine/timing/timing_journal.h"
#include "ui/model/document.h"
#include "ui/model/throttle.h"

#include <QElapsedTimer>

namespace goshawk::ui {

/// Keeps the worker thread filling the document's stale spans, and takes its results at most once a screen refresh.
class Tracking : public QObject {
    Q_OBJECT

public:
    Tracking(Document& document, EngineOptions options);
    ~Tracking() override;

    bool isBusy() const { return m_filler && !m_filler->isIdle(); }
    /// From 0 to 1, since it was last idle.
    double progress() const;
    double framesPerSecond() const { return m_framesPerSecond; }
    /// Empty while the device starts.
    const QString& deviceName() const { return m_deviceName; }
    const QString& whyNotGpu() const { return m_whyNotGpu; }
    /// Null while no video is open.
    std::shared_ptr<TimingJournal> journal() const { return m_journal; }

    const EngineOptions& options() const { return m_options; }
    /// Unfinished spans start again there.
    void moveTo(const std::string& device, size_t cacheBytes);
    /// For an engine beside this one, on the same device.
    EngineOptions optionsForSideJob() const;

    /// Ends open-ended runs where they are. Spans between keyframes stay stale until resume() or their next edit.
    void stop();
    void resume();

    /// Replays a run up to its last step; replayed() then tells what that step saw.
    JobId replay(Job job);
    void cancel(JobId replay);

Q_SIGNALS:
    void statusChanged();
    void replayed(goshawk::JobId id, const std::shared_ptr<const goshawk::Inspection>& inspection);
    /// All work so far is forgotten, replays too.
    void restarted();
    void failed(const QString& cause);

private:
    void shutDown();
    void startEngine();
    void followEdit(const std::vector<int>& trackIds);
    void takeReport();
    void measureRate();

    Document& m_document;
    EngineOptions m_options;
    std::shared_ptr<TimingJournal> m_journal;
    std::unique_ptr<TrackingThread> m_engine;
    std::unique_ptr<SpanFiller> m_filler;
    Throttle m_reports;
    JobId m_lastReplay = SpanFiller::foreignJob;
    QString m_deviceName;
    QString m_whyNotGpu;
    QElapsedTimer m_rateClock;
    std::int64_t m_stepsAtRateClock = 0;
    double m_framesPerSecond = 0;
};

} // namespace goshawk::ui
