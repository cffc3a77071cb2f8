#include "engine/annotation/span_filler.h"
#include "engine/annotation/track_edits.h"
#include "engine/schedule/scheduler.h"
#include "engine/timing/timing_journal.h"
#include "engine/video/joined_video.h"
#include "tests/schedule/failing_device.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace goshawk;
using namespace goshawk::test;

namespace {

Box truthAt(int frame)
{
    return Box::about({160 + 90 * std::sin(real(frame) / 20), 120 + 60 * std::sin(real(frame) / 13)}, 44, 36);
}

/// A scheduler on the calling thread.
struct Rig {
    Rig(const std::shared_ptr<const Video>& video, int cacheFrames, size_t checkpointBytes = 0, int threads = 2)
        : budget(std::make_shared<CpuBudget>(threads)), device(openDevice(deviceUnderTest(), budget).device),
          cache(video, *device, *budget, {Frame::sizeBytes(video->info().geometry) * static_cast<size_t>(cacheFrames)},
                nullptr),
          scheduler(*device, cache, checkpointBytes, nullptr)
    {
    }

    std::map<JobId, JobUpdate> finish()
    {
        std::map<JobId, JobUpdate> results;
        for (std::vector<JobUpdate> updates; !scheduler.isIdle(); updates.clear()) {
            scheduler.advance(updates);
            for (const JobUpdate& update : updates) {
                JobUpdate& result = results[update.id];
                std::ranges::copy(update.estimates, std::back_inserter(result.estimates));
                result.status = update.status;
                result.inspection = update.inspection;
            }
        }
        return results;
    }

    std::shared_ptr<CpuBudget> budget;
    std::shared_ptr<Device> device;
    FrameCache cache;
    Scheduler scheduler;
};

Job jobFrom(JobId id, int frame, int direction, int steps)
{
    return {id, {{frame, truthAt(frame)}, direction, std::nullopt, false, preset("fast")}, steps};
}

std::vector<Job> spanJobs(int frames, int spacing, int tracks, int stagger = 1)
{
    std::vector<Job> jobs;
    for (int id = 0; id < tracks; ++id) {
        Track track = newTrack(id, id * stagger % spacing, truthAt(id * stagger % spacing), 0);
        for (int frame = track.firstFrame() + spacing; frame < frames; frame += spacing)
            setKeyframe(track, frame, truthAt(frame));
        for (int index = 0; index + 1 < track.keyCount(); ++index)
            for (const Job& job : runsOfSpan(track, index, preset("fast")))
                jobs.push_back({jobs.size(), job.run, job.steps});
    }
    return jobs;
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 300;
    TemporaryFolder m_folder;
    std::shared_ptr<const Video> m_video;

private Q_SLOTS:
    void initTestCase()
    {
        encode(*film({320, 240, frames, 30, {{truthAt}}}), m_folder / "clip.mp4");
        m_video = openVideo(m_folder / "clip.mp4");
    }

    void resultsDoNotDependOnCacheOrThreads()
    {
        std::vector<Job> jobs = spanJobs(120, 50, 1);
        jobs.push_back(jobFrom(100, 7, 1, 100));
        jobs.push_back(jobFrom(101, 140, -1, 140));
        std::map<JobId, JobUpdate> first;
        for (const auto& [cacheFrames, threads] : {std::pair{1000, 2}, {1, 1}, {30, 5}}) {
            Rig rig(m_video, cacheFrames, 0, threads);
            rig.scheduler.submit(jobs, Priority::Sweep);
            const std::map<JobId, JobUpdate> results = rig.finish();
            first = first.empty() ? results : first;
            for (const Job& job : jobs) {
                const std::vector<Estimate>& estimates = results.at(job.id).estimates;
                QCOMPARE(std::ssize(estimates), job.steps);
                QCOMPARE_GT(overlap(estimates.back().box, truthAt(job.run.frameAfter(job.steps))), 0.8);
                QVERIFY(estimates == first.at(job.id).estimates);
            }
        }
    }

    void moreSpansThanSlotsTakeOneSweep()
    {
        const std::vector<Job> jobs = spanJobs(frames, 10, 6);
        QCOMPARE_GT(jobs.size(), 300U);
        Rig rig(m_video, 60);
        rig.scheduler.submit(jobs, Priority::Sweep);
        QCOMPARE(rig.finish().size(), jobs.size());
        QCOMPARE_LE(rig.cache.framesDecoded(), frames * 11 / 10);
    }

    void staggeredSpansShareTheirDecoding_data()
    {
        QTest::addColumn<int>("spacing");
        QTest::addColumn<int>("cacheFrames");
        QTest::addColumn<double>("mostPasses");
        QTest::newRow("short spans") << 40 << 200 << 1.05;
        QTest::newRow("spans beyond the read-ahead") << 250 << 400 << 1.1;
        QTest::newRow("spans that only just fit") << 90 << 100 << 1.3;
        // Two sweeps, and for each run half a group of pictures to reach the keyframe that it is headed for.
        QTest::newRow("spans that do not fit") << 400 << 120 << 2.6;
    }
    void staggeredSpansShareTheirDecoding()
    {
        QFETCH(const int, spacing);
        QFETCH(const int, cacheFrames);
        QFETCH(const double, mostPasses);
        const auto video = looped(m_video, 5);
        const std::vector<Job> jobs = spanJobs(video->info().frames(), spacing, 5, 73);
        Rig rig(video, cacheFrames);
        rig.scheduler.submit(jobs, Priority::Sweep);
        QCOMPARE(rig.finish().size(), jobs.size());
        QCOMPARE_LE(static_cast<double>(rig.cache.framesDecoded()) / video->info().frames(), mostPasses);
    }

    void runsFarApartDoNotTakeEachOthersDecoder()
    {
        encode(*m_video, m_folder / "long-groups.mp4", "-c:v libx264 -preset veryfast -crf 16 -g 150 -sc_threshold 0");
        const auto video = looped(openVideo(m_folder / "long-groups.mp4"), 8);
        std::vector<Job> jobs;
        for (int first = 0; first < video->info().frames(); first += 2 * frames) {
            jobs.push_back(jobFrom(jobs.size(), 0, 1, 2 * frames - 1));
            jobs.back().run.from.frame = first;
        }
        Rig rig(video, 2000);
        rig.scheduler.submit(jobs, Priority::Sweep);
        QCOMPARE(rig.finish().size(), jobs.size());
        // On a busy machine a few groups are begun twice.
        QCOMPARE_LE(rig.cache.framesDecoded(), video->info().frames() * 5 / 4);
    }

    void workGoesOnWhenTheDeviceFails_data()
    {
        QTest::addColumn<bool>("outOfMemory");
        QTest::addColumn<int>("failures");
        QTest::addColumn<QString>("remedy");
        QTest::newRow("short of memory") << true << 2 << "cache of at most 25 frames";
        QTest::newRow("no memory at all") << true << 1000 << "going on with the CPU";
        QTest::newRow("broken") << false << 1000 << "the GPU failed: on purpose; going on with the CPU";
    }
    void workGoesOnWhenTheDeviceFails()
    {
        QFETCH(const bool, outOfMemory);
        QFETCH(const int, failures);
        QFETCH(const QString, remedy);
        Project sound{.tracks = {}, .vocabulary = {}, .settings = preset("fast")};
        Track keyed = newTrack(1, 0, truthAt(0), 200);
        setKeyframe(keyed, 90, truthAt(90));
        sound.put(keyed);
        sound.put(newTrack(2, 30, truthAt(30), 150));
        Project troubled = sound;
        const FillProgress expected = fillStaleSpans(sound, m_video, {.device = "cpu"});

        const auto open = [&](std::string_view /*request*/, const std::shared_ptr<CpuBudget>& budget) {
            return DeviceChoice{
                std::make_shared<FailingDevice>(budget, DeviceFailure("on purpose", outOfMemory), 4, failures), ""};
        };
        std::string told;
        const FillProgress done = fillStaleSpans(
            troubled, m_video, {.cache = {100 * Frame::sizeBytes(m_video->info().geometry)}, .open = open},
            [&](const FillProgress& progress) {
                told = progress.newSetbacks.empty() ? told : progress.newSetbacks.back();
            });
        CHECK_CONTAINS(told, remedy.toStdString());
        QCOMPARE(done.deviceName.starts_with("CPU"), failures > 2);
        QCOMPARE(done.stepsDone, expected.stepsDone);
        for (const auto& [id, track] : sound.tracks)
            for (int frame = 0; frame < frames; ++frame)
                QVERIFY(troubled.track(id)->at(frame) == track->at(frame));
    }

    void aLongBackwardRunDecodesLittleTwice()
    {
        Rig rig(m_video, 100);
        rig.scheduler.submit(std::array{jobFrom(1, frames - 1, -1, frames - 1)}, Priority::Sweep);
        QCOMPARE(rig.finish().at(1).status, JobUpdate::Status::Finished);
        QCOMPARE_LE(rig.cache.framesDecoded(), 2 * frames);
    }

    void anEditGoesFirstAndACancelledJobEnds()
    {
        Rig rig(m_video, 1000);
        rig.scheduler.submit(spanJobs(frames, 10, 6), Priority::Sweep);
        std::vector<JobUpdate> updates;
        while (updates.empty())
            rig.scheduler.advance(updates);
        rig.scheduler.submit(std::array{jobFrom(1000, 250, 1, 40)}, Priority::Edit);
        for (updates.clear(); updates.empty();)
            rig.scheduler.advance(updates);
        QCOMPARE(updates.size(), 1U);
        QCOMPARE(updates.front().id, 1000U);
        std::unordered_set<JobId> all;
        for (JobId id = 0; id <= 1000; ++id)
            all.insert(id);
        rig.scheduler.cancel(all);
        QVERIFY(rig.scheduler.isIdle());
        CHECK_ERROR("has no frame 300", rig.scheduler.submit(std::array{jobFrom(1, 290, 1, 10)}, Priority::Sweep));
    }

    void aReplayGivesTheStoredBox()
    {
        for (const size_t checkpointBytes : {size_t{0}, size_t{1} << 20U, size_t{1} << 28U}) {
            Rig rig(m_video, 1000, checkpointBytes);
            rig.scheduler.submit(std::array{jobFrom(1, 0, 1, 250)}, Priority::Sweep);
            const std::vector<Estimate> stored = rig.finish().at(1).estimates;
            for (const int steps : {200, 201, 1, 64, 65, 199}) {
                rig.scheduler.submit(std::array{jobFrom(2, 0, 1, steps)}, Priority::Inspect);
                QVERIFY(rig.finish().at(2).inspection->estimate == stored[static_cast<size_t>(steps - 1)]);
            }
        }
    }

    void checkpointsThinOutToTheirBudget()
    {
        Checkpoints checkpoints(2000);
        const RunSpec run = jobFrom(1, 0, 1, 0).run;
        for (int steps = 1; steps <= 100'000; ++steps)
            if (checkpoints.wants(run, steps))
                checkpoints.add(run, steps, Tracker::Checkpoint(100));
        QCOMPARE_LE(checkpoints.sizeBytes(), 2000U);
        for (int steps = 20'000; steps <= 100'000; steps += 1000)
            QCOMPARE_LT(steps - checkpoints.nearest(run, steps).steps, 17'000);
    }

    void aTargetThatLeavesForGoodEndsItsTrack()
    {
        const Scene scene = driftingScene(250, {200, 100, 40, 40}, {4, 0});
        Project project;
        project.put(newTrack(1, 0, scene.actors.front().boxAt(0), scene.frames - 1));
        const FillProgress done = fillStaleSpans(project, film(scene), {.device = deviceUnderTest()});
        CHECK_NEAR(project.track(1)->lastFrame(), 26, 5);
        QCOMPARE(done.stepsDone, project.track(1)->lastFrame() + 151);
        QVERIFY(!project.isStale());
    }

    void theLogHoldsEveryStageOfEveryStep()
    {
        TimingJournal journal;
        Project project{.tracks = {}, .vocabulary = {}, .settings = preset("kcf")};
        project.put(newTrack(1, 0, truthAt(0), 40));
        fillStaleSpans(project, m_video, {.device = deviceUnderTest(), .timings = &journal});
        double shares = 0;
        std::int64_t records = 0;
        std::map<std::string, StageSummary> stages;
        for (const StageSummary& stage : journal.statistics().summary()) {
            stages[stage.name] = stage;
            shares += stage.isPartOfStep ? stage.share : 0;
            records += stage.count;
            QCOMPARE_LE(stage.medianUs, stage.percentile95Us);
        }
        CHECK_NEAR(shares, 1, 1e-6);
        QCOMPARE(stages.at("search.correlate").count, 40);
        QCOMPARE(stages.at("upload").count, 41);
        QCOMPARE_GT(stages.at("search.features").medianUs, 0.0);

        journal.exportTo(m_folder / "log.csv");
        const std::string csv = readFile(m_folder / "log.csv");
        QVERIFY(csv.starts_with("step,frame,stage,device,runs,start_us,duration_us\n"));
        QCOMPARE(std::ranges::count(csv, '\n'), records + 1);
        CHECK_CONTAINS(csv, "\n40,40,response.update," + deviceUnderTest() + ",1,");

        journal.exportTo(m_folder / "log.JSON");
        std::map<int, double> threadEndsUs;
        for (const auto& value :
             QJsonDocument::fromJson(QByteArray::fromStdString(readFile(m_folder / "log.JSON")))[u"traceEvents"]
                 .toArray()) {
            const QJsonObject event = value.toObject();
            if (event[u"ph"] != "X")
                continue;
            double& endUs = threadEndsUs[event[u"tid"].toInt()];
            QCOMPARE_GE(event[u"ts"].toDouble(), endUs - 1e-6);
            endUs = event[u"ts"].toDouble() + event[u"dur"].toDouble();
            --records;
        }
        QCOMPARE(records, 0);
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, ScheduleTest)
#include "schedule_test.moc"
