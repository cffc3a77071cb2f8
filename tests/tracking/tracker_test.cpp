#include "engine/tracking/tracker.h"
#include "tests/support/support.h"

#include <opencv2/imgproc.hpp>

#include <deque>

using namespace goshawk;
using namespace goshawk::test;

namespace {

thread_local std::int64_t allocations = 0;

std::deque<Frame> framesOf(Device& device, const Scene& scene, bool grey = false)
{
    std::deque<Frame> frames;
    const auto video = film(scene);
    const auto reader = video->makeReader(1);
    for (int number = 0; number < scene.frames; ++number) {
        cv::Mat image = reader->read(number).toBgr();
        if (grey)
            cv::cvtColor(image, image, cv::COLOR_BGR2GRAY);
        frames.emplace_back(device, Picture(image), number);
    }
    return frames;
}

/// One estimate a frame; the first is the given box.
std::vector<Estimate> follow(Tracker& tracker, const std::deque<Frame>& frames, const Box& box, bool rotated = false,
                             size_t stepsPerCall = 16)
{
    tracker.start(std::array{Seed{0, {&frames.front(), box}, rotated}});
    std::vector<Estimate> estimates{{box, 1}};
    while (estimates.size() < frames.size()) {
        std::vector<RunFrame> work;
        for (size_t frame = estimates.size(); frame < frames.size() && work.size() < stepsPerCall; ++frame)
            work.push_back({0, &frames[frame]});
        std::ranges::copy(tracker.step(work), std::back_inserter(estimates));
    }
    return estimates;
}

Scene sceneOf(int frames, const std::function<Box(int)>& boxAt)
{
    return {.width = 640, .height = 480, .frames = frames, .actors = {{boxAt}}};
}

/// Hidden for 60 frames from frame 20 on, and then far away. A neighbour of another look stays in view.
Scene hideAndSeekScene()
{
    Scene scene = sceneOf(100, [](int frame) {
        return frame < 20   ? Box{60 + real(frame), 80, 40, 48}
               : frame < 80 ? Box{}
                            : Box{600 - real(frame), 380, 40, 48};
    });
    scene.actors.push_back({[](int frame) { return Box{150, 70 + real(frame) / 2, 40, 48}; }, 2});
    return scene;
}

double boxErrorPx(const Box& a, const Box& b)
{
    return std::max({centreDistancePx(a, b), std::abs(double{a.w} - b.w), std::abs(double{a.h} - b.h)});
}

} // namespace

#ifndef __SANITIZE_ADDRESS__
[[gnu::noinline]] void* operator new(size_t bytes)
{
    ++allocations;
    return std::malloc(bytes);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept
{
    std::free(memory);
}
#endif

class TrackerTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Device> m_device;

    static void addPresetRows(bool maskedOnly = false)
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : presetNames())
            if (!maskedOnly || preset(name).filter == FilterKind::Masked)
                QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }

    static Settings currentPreset()
    {
        QFETCH(const QString, name);
        return preset(name.toStdString());
    }

    std::vector<Estimate> follow(const Settings& settings, const Scene& scene, bool rotated = false)
    {
        Tracker tracker(*m_device, settings, 1);
        return ::follow(tracker, framesOf(*m_device, scene), scene.actors.front().boxAt(0), rotated);
    }

    /// A textured sheet fills the window, so all that the tracker sees makes the change. It then stays for some frames.
    std::vector<Estimate> followSheet(const Settings& settings, Point shiftPx, float zoom, float turnDeg)
    {
        const Scene scene = sceneOf(13, [=](int frame) {
            return frame == 0 ? Box::about({320, 240}, 150, 150)
                              : Box::about({320 + shiftPx.x, 240 + shiftPx.y}, 150 * zoom, 150 * zoom, turnDeg);
        });
        Tracker tracker(*m_device, settings, 1);
        return ::follow(tracker, framesOf(*m_device, scene), Box::about({320, 240}, 52, 52), true);
    }

private Q_SLOTS:
    void initTestCase() { m_device = openDevice(deviceUnderTest()).device; }

    void findsAShift_data() { addPresetRows(); }
    void findsAShift()
    {
        const std::vector<Estimate> found = followSheet(currentPreset(), {3.25, -3.25}, 1, 0);
        // The masked filter's cells are wider, and its peak is sharper than they can show.
        const bool isMasked = currentPreset().filter == FilterKind::Masked;
        for (const auto& [estimate, tolerancePx] :
             {std::pair{found[1], isMasked ? 0.8 : 0.15}, {found.back(), isMasked ? 0.35 : 0.1}}) {
            CHECK_NEAR(estimate.box.centre().x - 320, 3.25, tolerancePx);
            CHECK_NEAR(estimate.box.centre().y - 240, -3.25, tolerancePx);
        }
    }

    void findsAZoom_data() { addPresetRows(); }
    void findsAZoom()
    {
        for (const float zoom : {1.06F, 0.94F})
            CHECK_NEAR(followSheet(currentPreset(), {}, zoom, 0).back().box.w / 52, zoom,
                       0.022); // kcf tries scales 3% apart
    }

    void findsATurn_data() { addPresetRows(); }
    void findsATurn()
    {
        for (const float turnDeg : {7.0F, -4.0F})
            CHECK_NEAR(followSheet(currentPreset(), {}, 1, turnDeg).back().box.angleDeg, turnDeg, 0.75);
    }

    void anUprightTrackHasNoAngle_data() { addPresetRows(); }
    void anUprightTrackHasNoAngle()
    {
        const Scene scene = sceneOf(10, [](int frame) { return Box::about({320, 240}, 60, 50, 3 * real(frame)); });
        QCOMPARE(follow(currentPreset(), scene).back().box.angleDeg, 0.0F);
    }

    void otherWindowSizesAndKernelsTrack()
    {
        const Scene scene = driftingScene(12);
        for (const char* lines :
             {"preset=kcf\nkernel=linear", "preset=kcf\nwindow=72\nscales=1\nangles=1",
              "preset=kcf\nwindow=384\nscales=3", "window=104\nchannels=5\nprobe_size=20\nscale_probes=8",
              "window=384\nchannels=32\nprobe_size=64\nscale_probes=33",
              "scale_probes=0\naspect_probes=0\nangle_probes=0"}) {
            Settings settings;
            assignLines(settings, lines);
            QVERIFY2(overlap(follow(settings, scene).back().box, scene.actors.front().boxAt(11)) > 0.85, lines);
        }
    }

    void awkwardBoxesStayFinite_data() { addPresetRows(); }
    void awkwardBoxesStayFinite()
    {
        Tracker tracker(*m_device, currentPreset(), 1);
        const auto check = [&](const std::deque<Frame>& frames, const Box& box) {
            for (const Estimate& estimate : ::follow(tracker, frames, box, true)) {
                QVERIFY(estimate.box.isValid());
                QVERIFY(estimate.confidence >= 0 && estimate.confidence <= 1);
            }
        };
        for (const bool grey : {false, true}) {
            const std::deque<Frame> frames = framesOf(*m_device, driftingScene(5), grey);
            for (const Box& box : {Box{70, 80, 1, 1},
                                   {70, 20, 2, 200},
                                   {60.3F, 70.7F, 47.5F, 39.25F},
                                   {319.5, 239.5, 40, 40},
                                   {-39.5, -39.5, 40, 40},
                                   {0, 0, 320, 240},
                                   {-400, -400, 1200, 1200},
                                   {5, 5, 0.01F, 300}})
                check(frames, box);
        }
        for (const Point step : {Point{12, 0}, {-12, 0}, {0, 12}, {0, -12}})
            check(framesOf(*m_device, driftingScene(22, {140, 100, 40, 40}, step)), {140, 100, 40, 40});
        for (const int side : {1, 3, 64}) {
            std::deque<Frame> blank;
            for (int number = 0; number < 4; ++number)
                blank.emplace_back(
                    *m_device, Picture(cv::Mat(side, side, CV_8UC3, cv::Scalar::all(number == 2 ? 255 : 0))), number);
            check(blank, {0, 0, real(side), real(side)});
        }
    }

    void theSameJobGivesTheSameBits_data() { addPresetRows(); }
    void theSameJobGivesTheSameBits()
    {
        const Scene scene = hideAndSeekScene();
        const std::deque<Frame> frames = framesOf(*m_device, scene);
        const Box box = scene.actors.front().boxAt(0);
        Tracker tracker(*m_device, currentPreset(), 1);
        const std::vector<Estimate> first = ::follow(tracker, frames, box);
        ::follow(tracker, frames, {300, 300, 20, 90}); // leaves another run's state in the slot
        QVERIFY(::follow(tracker, frames, box, false, 1) == first);
        Tracker other(*m_device, currentPreset(), 5);
        QVERIFY(::follow(other, frames, box, false, 100) == first);
    }

    void aRunIsTheSameAloneAndInABatch_data() { addPresetRows(); }
    void aRunIsTheSameAloneAndInABatch()
    {
        const Scene scene = driftingScene(8);
        const std::deque<Frame> frames = framesOf(*m_device, scene);
        constexpr int runs = 70;
        std::vector<Seed> seeds;
        std::vector<RunFrame> work;
        for (int run = 0; run < runs; ++run) {
            const int from = 1 + run % 6;
            Box box = scene.actors.front().boxAt(from);
            box.w += real(run) / 8;
            seeds.push_back({run, {&frames[static_cast<size_t>(from)], box}});
            work.push_back({run, &frames[static_cast<size_t>(run % 4 < 2 ? from + 1 : from - 1)]});
        }
        Tracker batch(*m_device, currentPreset(), runs);
        batch.start(seeds);
        const std::span<const Estimate> together = batch.step(work);
        Tracker single(*m_device, currentPreset(), runs);
        for (size_t run = 0; run < seeds.size(); run += 9) {
            single.start({&seeds[run], 1});
            QVERIFY(single.step({&work[run], 1}).front() == together[run]);
        }
    }

    void theFusedTransformsAgreeWithTheLibrary_data() { addPresetRows(); }
    void theFusedTransformsAgreeWithTheLibrary()
    {
        const Scene scene = driftingScene(12);
        const std::deque<Frame> frames = framesOf(*m_device, scene);
        Tracker fused(*m_device, currentPreset(), 1);
        Tracker library(*m_device, currentPreset(), 1, Transforms::Library);
        fused.start(std::array{Seed{0, {&frames.front(), scene.actors.front().boxAt(0)}}});
        for (size_t frame = 1; frame < frames.size(); ++frame) {
            library.restore(0, fused.save(0));
            const Inspection expected = library.inspect({0, &frames[frame]});
            const Inspection seen = fused.inspect({0, &frames[frame]});
            CHECK_NEAR(boxErrorPx(seen.estimate.box, expected.estimate.box), 0, 0.01);
            CHECK_NEAR(cv::norm(seen.responses.front(), expected.responses.front(), cv::NORM_INF), 0, 1e-3);
        }
    }

    void aStepFromACheckpointAgreesWithTheCpu_data() { addPresetRows(); }
    void aStepFromACheckpointAgreesWithTheCpu()
    {
        Scene scene = demoScene();
        scene.frames = 30;
        const auto cpu = openDevice("cpu").device;
        const std::deque<Frame> frames = framesOf(*m_device, scene);
        const std::deque<Frame> cpuFrames = framesOf(*cpu, scene);
        Tracker tracker(*m_device, currentPreset(), 1);
        Tracker reference(*cpu, currentPreset(), 3);
        tracker.start(std::array{Seed{0, {&frames.front(), scene.actors[1].boxAt(0)}, true}});
        for (size_t frame = 1; frame < frames.size(); ++frame) {
            reference.restore(2, tracker.save(0));
            const Estimate expected = reference.step(std::array{RunFrame{2, &cpuFrames[frame]}}).front();
            const Inspection seen = tracker.inspect({0, &frames[frame]});
            CHECK_NEAR(boxErrorPx(seen.estimate.box, expected.box), 0, 0.05);
            CHECK_NEAR(std::ranges::max(seen.responses[static_cast<size_t>(seen.winner)]), seen.peakHeight, 1e-6);
        }
    }

    void theSteadyStateAllocatesNothing_data() { addPresetRows(); }
    void theSteadyStateAllocatesNothing()
    {
        const Scene scene = driftingScene(12);
        const std::deque<Frame> frames = framesOf(*m_device, scene);
        Tracker tracker(*m_device, currentPreset(), 2);
        const Sighting first{&frames.front(), scene.actors.front().boxAt(0)};
        tracker.start(std::array{Seed{0, first}, Seed{1, first}});
        std::int64_t before = 0;
        for (size_t frame = 1; frame < frames.size(); ++frame) {
            before = frame == 3 ? allocations : before;
            tracker.step(std::array{RunFrame{0, &frames[frame]}, RunFrame{1, &frames[frame]}});
        }
        QCOMPARE(allocations - before, 0);
    }

    void aHiddenTargetIsLostAndFoundElsewhere_data() { addPresetRows(true); }
    void aHiddenTargetIsLostAndFoundElsewhere()
    {
        const Scene scene = hideAndSeekScene();
        const std::vector<Estimate> found = follow(currentPreset(), scene);
        for (int frame = 1; frame < scene.frames; ++frame) {
            const Estimate& estimate = found[static_cast<size_t>(frame)];
            if (frame >= 20 && frame < 80) {
                QVERIFY(estimate.lost);
                QCOMPARE_LT(estimate.confidence, 0.3F);
            } else if (frame < 20 || frame >= 90) {
                QVERIFY(!estimate.lost);
                QCOMPARE_GT(estimate.confidence, 0.7F);
                QCOMPARE_GT(overlap(estimate.box, scene.actors.front().boxAt(frame)), 0.8);
            }
        }
    }

    void aTargetThatLeavesIsNotTakenForItsTwin_data() { addPresetRows(true); }
    void aTargetThatLeavesIsNotTakenForItsTwin()
    {
        Scene scene = sceneOf(70, [](int frame) { return Box{500 + 5 * real(frame), 100, 40, 48}; });
        scene.actors.push_back({[](int frame) { return Box{200 + real(frame), 300, 40, 48}; }});
        const std::vector<Estimate> found = follow(currentPreset(), scene);
        for (const Estimate& estimate : std::span(found).subspan(30))
            QVERIFY(estimate.lost);
    }

    void aTargetThatLeavesIsFoundWhenItReturns_data() { addPresetRows(true); }
    void aTargetThatLeavesIsFoundWhenItReturns()
    {
        const Scene scene = sceneOf(110, [](int frame) {
            return frame < 90 ? Box{500 + 5 * real(frame), 100, 40, 48} : Box{5 * real(frame - 90), 300, 40, 48};
        });
        const std::vector<Estimate> found = follow(currentPreset(), scene);
        for (int frame = 100; const Estimate& estimate : std::span(found).subspan(100))
            QVERIFY(!estimate.lost && overlap(estimate.box, scene.actors.front().boxAt(frame++)) > 0.7);
    }

    void aFullTurnAtTwiceTheSizeIsFollowed()
    {
        const Scene scene = sceneOf(181, [](int frame) {
            const float scale = 1 + real(frame) / 180;
            return Box::about({200 + real(frame), 240}, 70 * scale, 50 * scale, 2 * real(frame));
        });
        for (int frame = 0; const Estimate& estimate : follow(Settings{}, scene, true)) {
            const Box truth = scene.actors.front().boxAt(frame++);
            CHECK_NEAR(estimate.box.angleDeg, truth.angleDeg, 3);
            CHECK_NEAR(estimate.box.w / truth.w, 1, 0.05);
            CHECK_NEAR(estimate.box.h / truth.h, 1, 0.05);
        }
    }

    void aPassingOccluderLeavesNoFalseTurn_data() { addPresetRows(true); }
    void aPassingOccluderLeavesNoFalseTurn()
    {
        Scene scene = demoScene();
        scene.actors.erase(scene.actors.begin()); // leaves the one that turns, and the one that crosses it
        scene.frames = 230;
        CHECK_NEAR(follow(currentPreset(), scene, true).back().box.angleDeg,
                   scene.actors.front().boxAt(scene.frames - 1).angleDeg, 2);
    }

    void aChangingAspectRatioIsFollowed()
    {
        const Scene scene =
            sceneOf(101, [](int frame) { return Box::about({250 + real(frame), 240}, 60 + 0.6F * real(frame), 60); });
        for (int frame = 0; const Estimate& estimate : follow(Settings{}, scene))
            QCOMPARE_GT(overlap(estimate.box, scene.actors.front().boxAt(frame++)), 0.75);
    }

    void settingsAreChecked()
    {
        Settings settings;
        CHECK_ERROR("no setting 'windw'", assign(settings, "windw=64"));
        CHECK_ERROR("32 to 384 in steps of 8", assign(settings, "window=100"));
        CHECK_ERROR("cannot be 'nan'", assign(settings, "label_width=nan"));
        CHECK_ERROR("no effect on this preset", assign(settings, "kernel=linear"));
        CHECK_ERROR("line 2: there is no preset", assignLines(settings, "# a comment\npreset=best"));
        assignLines(settings, "\xEF\xBB\xBF Lost_Timeout = OFF\r\n");
        QVERIFY(std::isinf(settings.lostTimeoutSeconds));
        CHECK_ERROR("line 3: there is no setting", assignLines(settings, "# a comment\r\r\nwindw=64"));
        for (const std::string& name : presetNames()) {
            Settings read;
            assignLines(read, toLines(preset(name)));
            QVERIFY(read == preset(name));
        }
        CHECK_ERROR("there is no device 'gpu'", openDevice("gpu"));
        CHECK_ERROR("cuda:99 cannot be used", openDevice("cuda:99"));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, TrackerTest)
#include "tracker_test.moc"
