#include "engine/analysis/assignment.h"
#include "engine/analysis/benchmark.h"
#include "engine/analysis/motion.h"
#include "engine/analysis/settings_fit.h"
#include "engine/analysis/world_map.h"
#include "engine/annotation/track_edits.h"
#include "engine/video/joined_video.h"
#include "tests/support/ball.h"

#include <numeric>
#include <random>

using namespace goshawk;
using namespace goshawk::test;

namespace {

/// A box in every frame from `first` on.
Track trackThrough(int id, int first, const std::vector<Box>& boxes)
{
    Track track{.id = id};
    for (const Box& box : boxes)
        track.keys.push_back({first++, {box}});
    return track;
}

Project projectOf(const std::vector<Track>& tracks)
{
    Project project;
    for (const Track& track : tracks)
        project.put(track);
    return project;
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aParabolaIsMeasuredExactlyAtUnevenTimes_data()
    {
        QTest::addColumn<double>("smoothingSeconds");
        for (const double seconds : {0.0, 0.4, 3600.0})
            QTest::addRow("%g s", seconds) << seconds;
    }
    void aParabolaIsMeasuredExactlyAtUnevenTimes()
    {
        QFETCH(const double, smoothingSeconds);
        std::mt19937 random(1);
        std::vector<double> times;
        FrameSamples samples;
        for (int frame = 0; frame < 60; ++frame) {
            // Whole 32nds of a second, which floats hold exactly; and late, where sums of powers would lose digits.
            times.push_back(times.empty() ? 86'400 : times.back() + (1 + static_cast<int>(random() % 3)) / 32.0);
            const auto t = static_cast<float>(times.back() - times.front());
            samples.emplace_back(
                frame, Sample{Box::about({16 + 32 * t, 64 * t * t}, 20, 10, std::remainder(256 * t, 360.0F))});
        }
        const Measurement measurement{
            .calibration = parseCalibration("16,0,16,8=2 m"), .yPointsUp = true, .smoothingSeconds = smoothingSeconds};
        const std::vector<Motion> motions = motionOf(samples, measurement, times);
        QCOMPARE(motions.size(), samples.size());
        for (const Motion& motion : motions) {
            const double t = times[static_cast<size_t>(motion.frame)] - times.front();
            CHECK_NEAR(motion.x, 8 * t, 1e-4);
            CHECK_NEAR(motion.velocityY, -32 * t, 1e-3);
            CHECK_NEAR(motion.accelerationY, -32, 1e-2);
            CHECK_NEAR(motion.speed, std::hypot(8, 32 * t), 1e-3);
            CHECK_NEAR(motion.width, 5, 1e-3);
            CHECK_NEAR(motion.angleDeg, -256 * t, 0.01);
        }
    }

    void smoothingDoesNotReachAcrossAGap()
    {
        FrameSamples samples;
        for (int frame = 0; frame < 26; ++frame) {
            const bool isLost = frame == 10 || frame == 21 || frame == 24;
            samples.emplace_back(frame, Sample{{real(frame) + (frame >= 10 ? 500.0F : 0.0F), 0, 10, 10},
                                               isLost ? BoxState::Lost : BoxState::Tracked});
        }
        const std::vector<Motion> motions = motionOf(samples, {.framesPerSecond = 10, .smoothingSeconds = 5}, {});
        QCOMPARE(motions.size(), 23U);
        for (const Motion& motion : std::span(motions).first(22))
            CHECK_NEAR(motion.speed, 10, 1e-6);
        QVERIFY(std::isnan(motions[21].acceleration) && std::isnan(motions[22].speed));
        CHECK_NEAR(motions.back().distance, 9 + 9 + 1, 1e-6);
    }

    void smoothingIsALeastSquaresFitOfItsStretch()
    {
        FrameSamples samples;
        for (int frame = 0; frame < 41; ++frame)
            samples.emplace_back(frame, Sample{Box::about({frame == 20 ? 35.0F : 0.0F, 0}, 10, 10)});
        const std::vector<Motion> motions = motionOf(samples, {.framesPerSecond = 10}, {});
        // Savitzky and Golay's five weights.
        for (size_t frame = 17; const double weight : {0, -3, 12, 17, 12, -3, 0})
            CHECK_NEAR(motions[frame++].x, weight, 1e-6);
    }

    void aRectangleUndoesThePerspective()
    {
        Measurement measurement{.calibration = parseCalibration("100,400,500,400,400,200,200,200 = 4 × 6 m")};
        const WorldMap map(measurement);
        // The diagonals cross in the middle, and the sides meet on the horizon at y = 0.
        CHECK_NEAR(cv::norm(map.toWorld({300, 800.0F / 3}) - cv::Point2d(2, 3)), 0, 1e-4);
        CHECK_NEAR(map.toPicture({4, 6}).x, 400, 1e-3);
        QVERIFY(std::isnan(map.toWorld({300, -10}).x));
        measurement.origin = {400, 200};
        CHECK_NEAR(cv::norm(WorldMap(measurement).toWorld({100, 400}) - cv::Point2d(-4, -6)), 0, 1e-4);
    }

    void aSizeIsReadAsPeopleWriteIt()
    {
        for (const char* size : {"1.5m", " 1,5 m ", "15e-1 m", "+1.50 m"})
            QCOMPARE(makeCalibration({{0, 0}, {9, 9}}, size).sizeText(), "1.5 m");
        CHECK_ERROR("not a length", parseCalibration("0,0,9,9=1,500 m"));
        CHECK_ERROR("not a length", parseCalibration("0,0,9,9=-1 m"));
        CHECK_ERROR("with its unit", parseCalibration("0,0,9,9=2"));
        CHECK_ERROR("a pixel apart", parseCalibration("5,5,5,5=2 m"));
        CHECK_ERROR("in order round", parseCalibration("0,0,9,9,9,0,0,9=2x1 m"));
        CHECK_ERROR("list of X,Y", parseCalibration("0,0,9=2 m"));
    }

    void anAttributeIsNotTakenForAMotionColumn()
    {
        const TemporaryFolder folder;
        Track track = trackThrough(1, 0, {{0, 0, 5, 5}, {1, 0, 5, 5}});
        track.attributes["speed_px_per_s"][0] = "high";
        Project project = projectOf({track});
        project.vocabulary.attributes.push_back({"speed_px_per_s"});
        for (const bool isExported : {false, true}) {
            project.measurement = {.framesPerSecond = 10, .isExported = isExported};
            Notes notes;
            writeAnnotations({{project, {}}}, folder / "a.csv", formatNamed("csv"), {}, notes);
            QVERIFY(readAnnotations(folder / "a.csv", {}, notes).project.track(1)->attributes == track.attributes);
        }
    }

    void theBestPairsAreAsGoodAsAnyOrder()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 300; ++trial) {
            std::array<std::array<double, 6>, 6> worths{};
            std::vector<Candidate> candidates;
            for (int cell = 0; cell < 36; ++cell)
                if (random() % 3 == 0)
                    candidates.push_back(
                        {cell / 6, cell % 6, worths[cell / 6][cell % 6] = static_cast<double>(1 + random() % 9)});
            double best = 0;
            std::array order{0, 1, 2, 3, 4, 5};
            do {
                double sum = 0;
                for (size_t left = 0; left < order.size(); ++left)
                    sum += worths[left][order[left]];
                best = std::max(best, sum);
            } while (std::ranges::next_permutation(order).found);
            double found = 0;
            std::set<int> taken;
            for (const Candidate& pair : bestPairs(candidates)) {
                found += pair.worth;
                QVERIFY(taken.insert(pair.left).second && taken.insert(10 + pair.right).second);
            }
            QCOMPARE(found, best);
        }
    }

    void aSwapCountsAsTwoSwitches()
    {
        const Box a{0, 0, 10, 10};
        const Box b{50, 0, 10, 10};
        const Project truth = projectOf({trackThrough(1, 0, {a, a, a, a, a}), trackThrough(2, 0, {b, b, b, b, b})});
        const Project result = projectOf({trackThrough(2, 0, {a, a, a, b, b}), trackThrough(7, 1, {b, b, a, a, a})});
        const CrowdScores scores = scoreCrowd(result, truth);
        QCOMPARE((std::array{scores.misses(), scores.falsePositives(), scores.idSwitches}),
                 (std::array<std::int64_t, 3>{1, 1, 2}));
        QCOMPARE(scores.mota(), 0.6);
        QCOMPARE(scores.idf1(), 0.5);
        QCOMPARE(pairById(result, truth), (Pairing{{2, 2}}));
        const Project renumbered =
            projectOf({trackThrough(2, 0, {a, a, a, a, a}), trackThrough(1, 0, {b, b, b, b, b})});
        QCOMPARE(pairByIdOrOverlap(renumbered, truth), (Pairing{{1, 2}, {2, 1}}));
    }

    void tracksWithSettingsOfTheirOwnTrackAsTheyWouldAlone()
    {
        const Scene scene = driftingScene(12);
        std::vector<Settings> all{preset("accurate"), preset("kcf"), preset("fast"), preset("fast"), preset("kcf")};
        assign(all[3], "window_factor=3");
        assign(all[4], "scales=3");
        Project together;
        for (const Settings& settings : all) {
            Track track = newTrack(together.nextTrackId(), 0, scene.actors.front().boxAt(0), 11);
            track.settings = settings;
            together.put(track);
        }
        fillStaleSpans(together, film(scene), {.device = deviceUnderTest()});
        for (int id = 1; const Settings& settings : all) {
            Project alone{.tracks = {}, .vocabulary = {}, .settings = settings};
            alone.put(newTrack(1, 0, scene.actors.front().boxAt(0), 11));
            fillStaleSpans(alone, film(scene), {.device = deviceUnderTest()});
            QVERIFY(alone.track(1)->at(11) == together.track(id++)->at(11));
        }
        QVERIFY(together.track(3)->at(11) != together.track(4)->at(11));
    }

    void fittingMendsSettingsThatLoseTheTarget()
    {
        // It zigzags too fast for a narrow window, and its keyframes are at the corners.
        const auto boxAt = [](int frame) { return Box{20 + 27 * real(std::abs((frame + 8) % 16 - 8)), 100, 40, 40}; };
        Track track = newTrack(1, 0, boxAt(0), 0);
        for (const int frame : {8, 16, 24})
            setKeyframe(track, frame, boxAt(frame));
        Settings narrow = preset("kcf");
        assignLines(narrow, "scales=1\nangles=1\nwindow_factor=1.6");
        const auto fit = [&](const Track& keyed) {
            return fitSettings(std::array{std::make_shared<const Track>(keyed)}, narrow,
                               film({320, 240, 25, 30, {{boxAt}}}), {.device = deviceUnderTest()}, [](auto, auto) {});
        };
        const SettingsFit found = fit(track);
        QCOMPARE(found.settingsTried, 27);
        QCOMPARE(found.keyframesTried, 4);
        QVERIFY(found.present.settings == narrow);
        QCOMPARE_GT(found.best.meanIou, found.present.meanIou + 0.1);
        QCOMPARE_GT(found.best.settings.windowFactor, narrow.windowFactor);
        CHECK_ERROR("two keyframes", fit(newTrack(1, 0, boxAt(0), 9)));
    }

    void aPartThatVanishesStopsNoOther()
    {
        const TemporaryFolder folder;
        encode(*film(driftingScene(5)), folder / "gone.mp4");
        std::set<size_t> failed;
        const auto whole = joined({openVideo(folder / "gone.mp4"), film({64, 400, 3, 30, {}})},
                                  [&](size_t part, const std::string&) { failed.insert(part); });
        fs::remove(folder / "gone.mp4");
        const auto reader = whole->makeReader(1);
        QCOMPARE(reader->read(2).geometry().width, 320);
        QCOMPARE(reader->read(7).geometry().width, 64);
        QCOMPARE(failed, std::set<size_t>{0});
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, AnalysisTest)
#include "analysis_test.moc"
