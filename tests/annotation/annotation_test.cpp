#include "engine/analysis/scores.h"
#include "engine/annotation/doubt.h"
#include "engine/annotation/span_filler.h"
#include "engine/annotation/span_merge.h"
#include "engine/annotation/track_edits.h"
#include "engine/formats/track_builder.h"
#include "tests/support/projects.h"
#include "tests/support/support.h"

using namespace goshawk;
using namespace goshawk::test;

namespace {

Box boxAt(int frame)
{
    return {10 + 4 * real(frame), 20, 20, 20};
}

/// "..KtttKtttKttt", with the last span open-ended.
Track trackedTrack()
{
    Track track = newTrack(1, 2, boxAt(2), 13);
    setKeyframe(track, 6, boxAt(6));
    setKeyframe(track, 10, boxAt(10));
    pretendToTrack(track);
    return track;
}

Track importedTrack(int frames, const std::function<Box(int)>& box = boxAt)
{
    Notes notes;
    TrackBuilder builder({});
    for (int frame = 0; frame < frames; ++frame)
        builder.add(1, frame, box(frame));
    return *builder.finish(notes).track(1);
}

std::vector<Estimate> runOf(int steps, const std::function<Estimate(int step)>& estimateAt)
{
    std::vector<Estimate> run;
    for (int step = 1; step <= steps; ++step)
        run.push_back(estimateAt(step));
    return run;
}

} // namespace

class AnnotationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editsLeaveOnlyTheirNeighboursStale()
    {
        const std::vector<std::pair<const char*, std::function<void(Track&)>>> cases{
            {"..KtttKtttKttt", [](Track&) {}},
            {"..K?K?KtttKttt", [](Track& t) { setKeyframe(t, 4, boxAt(0)); }},
            {"..KtttK???K", [](Track& t) { setKeyframe(t, 10, boxAt(0)); }},
            {"K?KtttKtttKttt", [](Track& t) { setKeyframe(t, 0, boxAt(0)); }},
            {"..KtttKtttK?????K", [](Track& t) { setKeyframe(t, 16, boxAt(0)); }},
            {"..KtttKtKtKttt", [](Track& t) { pinKeyframe(t, 8); }},
            {"..K???????Kttt", [](Track& t) { removeKeyframe(t, 6); }},
            {"..KtttKtO.Kttt", [](Track& t) { setOutside(t, 8); }},
            {"..KtttK~~~Kttt", [](Track& t) { setFill(t, 7, Fill::Interpolation); }},
            {"..KtttKtt", [](Track& t) { cutAfter(t, 8); }},
            {".....tKtttKttt", [](Track& t) { cutBefore(t, 5); }},
            {"........ttKttt", [](Track& t) { t = splitOff(t, 8, 2); }},
            {"ttKtttKtttKttt",
             [](Track& t) {
                 trackBackward(t, 0);
                 pretendToTrack(t);
             }},
        };
        for (const auto& [expected, edit] : cases) {
            Track track = trackedTrack();
            edit(track);
            QCOMPARE(statesOf(track), expected);
        }
    }

    void impossibleEditsAreRefused()
    {
        Track track = trackedTrack();
        CHECK_ERROR("nothing of the track", cutAfter(track, 1));
        CHECK_ERROR("nothing of the track", cutBefore(track, 14));
        CHECK_ERROR("first keyframe", setOutside(track, 2));
        CHECK_ERROR("overlap in time", merge(track, trackedTrack()));
        QCOMPARE(describe(track), describe(trackedTrack()));
        setKeyframe(track, 4, boxAt(4));
        CHECK_ERROR("still being tracked", markReviewed(track, 8));
    }

    void reviewedBoxesOutliveEditsBeyondThem()
    {
        Track track = trackedTrack();
        const Track before = track;
        markReviewed(track, 8);
        setKeyframe(track, 10, boxAt(0));
        retrack(track);
        QCOMPARE(statesOf(track), "..KtttKtt?K");
        for (int frame = 2; frame <= 8; ++frame)
            QVERIFY(track.at(frame) == before.at(frame) && track.isReviewed(frame));
        setKeyframe(track, 4, boxAt(0));
        QVERIFY(!track.isReviewed(3) && !track.isReviewed(5) && track.isReviewed(7));
    }

    void importedBoxesStayUntilReleased()
    {
        Track track = importedTrack(9);
        setKeyframe(track, 4, boxAt(0));
        setKeyframe(track, 11, boxAt(0));
        retrack(track);
        QCOMPARE(statesOf(track), "mmmmKmmmm??K");
        QVERIFY(track.at(5).value_or(Sample{}).box == boxAt(5));
        releaseToTracker(track);
        QCOMPARE(statesOf(track), "K???K???K??K");
    }

    void thinningKeepsTheCorners()
    {
        Track track = importedTrack(13, [](int frame) { return boxAt(std::abs(frame - 5)); });
        thinToKeyframes(track);
        QCOMPARE(statesOf(track), "K????K??????K");
    }

    void randomEditsKeepATrackSound()
    {
        constexpr int frames = 40;
        for (unsigned seed = 0; seed < 400; ++seed) {
            std::mt19937 random(seed);
            Track track = seed % 3 == 0 ? importedTrack(30) : trackedTrack();
            for (int edit = 0; edit < 40; ++edit) {
                Track edited = track;
                if (errorOf([&] { editAtRandom(edited, frames, random); }) == "no error")
                    track = edited;
                const Track untracked = track;
                if (randomBelow(2, random) == 0)
                    pretendToTrack(track);
                const std::string state = "seed " + std::to_string(seed) + "\n" + describe(track);
                QVERIFY2(!track.keys.front().isOutside() && track.firstFrame() >= 0 && track.lastFrame() < frames,
                         state.c_str());
                for (int index = Track::leadSpan; index < track.keyCount(); ++index) {
                    const Span& span = track.span(index);
                    const bool hasBoxes = !span.isStale() && span.fill != Fill::Interpolation;
                    QVERIFY2(span.sampleCount() == (hasBoxes ? track.filledLength(index) : 0), state.c_str());
                    QVERIFY2(!span.isStale() ||
                                 (track.spanLength(index) > 0 && span.fill == Fill::Tracking && !span.reviewed),
                             state.c_str());
                    QVERIFY2(track.origin(index).sample.state != BoxState::Stale &&
                                 track.origin(index).sample.box.isValid(),
                             state.c_str());
                }
                untracked.forEachSample(0, frames, [&](int frame, const Sample& sample) {
                    QVERIFY2(sample.state == BoxState::Stale || track.at(frame) == sample, state.c_str());
                });
            }
        }
    }

    void driftIsSpreadSoThatNoJumpIsLeft()
    {
        const auto drifting = [](int frame, int step) {
            return Estimate{{boxAt(frame).x, 20 + real(step) / 4, 20, 20}, 0.8F};
        };
        const Samples merged = mergeRuns(boxAt(0), boxAt(20), runOf(20, [&](int step) { return drifting(step, step); }),
                                         runOf(20, [&](int step) { return drifting(20 - step, step); }));
        QCOMPARE(merged.size(), 19U);
        for (int frame = 1; const Sample& sample : merged) {
            CHECK_NEAR(overlap(sample.box, boxAt(frame++)), 1, 1e-3);
            QVERIFY(sample.state == BoxState::Tracked && sample.doubt < doubtfulAbove);
        }
    }

    void theRunThatArrivedWinsAndAGapIsBridged()
    {
        const Estimate astray{{200, 200, 20, 20}, 0.1F, true, true};
        const auto forward = runOf(20, [&](int step) { return step < 8 ? Estimate{boxAt(step), 0.8F} : astray; });
        const auto backwardUntil = [&](int last) {
            return runOf(20, [&](int step) {
                return 20 - step >= last ? Estimate{boxAt(20 - step), 0.8F}
                                         : Estimate{{100, 150, 20, 20}, 0.1F, true, true};
            });
        };
        for (const auto& [backward, states] :
             {std::pair{backwardUntil(0), "KtttttttttttttttttttK"}, {backwardUntil(13), "Kttttttt~~~~~tttttttK"}}) {
            Track track = newTrack(1, 0, boxAt(0), 0);
            setKeyframe(track, 20, boxAt(20));
            track.span(0) = {.samples =
                                 std::make_shared<const Samples>(mergeRuns(boxAt(0), boxAt(20), forward, backward))};
            QCOMPARE(statesOf(track), states);
            track.forEachSample(
                0, 20, [](int frame, const Sample& sample) { CHECK_NEAR(overlap(sample.box, boxAt(frame)), 1, 1e-3); });
            CHECK_NEAR(mostDoubtful(track).value_or(Advice{}).frame, 12, 3);
            markReviewed(track, 20);
            QVERIFY(!mostDoubtful(track));
        }
    }

    void aConfirmedBoxRetracksOnlyTheSideInDoubt()
    {
        Track track = newTrack(1, 0, boxAt(0), 0);
        setKeyframe(track, 8, boxAt(8));
        Samples samples(7, {boxAt(4), BoxState::Tracked, 0.9F, 0});
        samples[5].doubt = 1;
        track.span(0) = {.samples = std::make_shared<const Samples>(samples)};
        pinKeyframe(track, 4);
        QCOMPARE(statesOf(track), "KtttK???K");
    }

    void runsThatBothFollowedSomethingElseAreBridged()
    {
        const auto strays = [](int frame, int step, float toY) {
            return step < 6 ? Estimate{boxAt(frame), 0.9F}
                            : Estimate{{boxAt(frame).x, toY, 20, 20}, 0.6F - real(step) / 100};
        };
        const Samples merged =
            mergeRuns(boxAt(0), boxAt(20), runOf(20, [&](int step) { return strays(step, step, 100); }),
                      runOf(20, [&](int step) { return strays(20 - step, step, 200); }));
        for (int frame = 1; const Sample& sample : merged) {
            QCOMPARE(sample.state == BoxState::Interpolated, frame >= 6 && frame <= 14);
            CHECK_NEAR(overlap(sample.box, boxAt(frame++)), 1, 1e-3);
        }
    }

    void spansAreFilledFromBothEnds()
    {
        const auto truthAt = [](int frame) {
            return Box::about({160 + 90 * std::sin(real(frame) / 9), 120 + real(frame) / 2}, 40 + real(frame) / 4, 36);
        };
        Track track = newTrack(1, 10, truthAt(10), 79);
        setKeyframe(track, 60, truthAt(60));
        trackBackward(track, 0);
        Project project;
        project.put(track);
        fillStaleSpans(project, film({320, 240, 80, 30, {{truthAt}}}), {.device = deviceUnderTest()});
        QCOMPARE(statesOf(*project.track(1)),
                 std::string(10, 't') + 'K' + std::string(49, 't') + 'K' + std::string(19, 't'));
        project.track(1)->forEachSample(
            0, 79, [&](int frame, const Sample& sample) { QCOMPARE_GT(overlap(sample.box, truthAt(frame)), 0.85); });
    }

    void resultsOfAnEarlierEditAreDropped()
    {
        const auto video = film(driftingScene(30));
        Project project;
        project.put(newTrack(1, 0, {60, 70, 48, 40}, 29));
        TrackingThread engine(video, {.device = deviceUnderTest()});
        SpanFiller filler(project, engine);
        filler.followAll();
        std::vector<JobUpdate> early;
        while (early.empty())
            early = engine.takeReport(std::chrono::milliseconds(100)).updates;
        project.put(newTrack(1, 0, {200, 20, 30, 30}, 29));
        filler.follow(std::array{1}, Priority::Edit);
        QVERIFY(filler.apply(early).empty());
        while (!filler.isIdle())
            filler.apply(engine.takeReport(std::chrono::milliseconds(100)).updates);
        QCOMPARE(project.track(1)->lastFrame(), 29);
        QCOMPARE_GT(overlap(project.track(1)->at(3).value_or(Sample{}).box, {200, 20, 30, 30}), 0.8);
    }

    void scoresAreTheBenchmarks()
    {
        // IoUs of 1, 2/3 and 0, at distances of 0, 4 and 40 px, and a frame with no result.
        const Track truth = importedTrack(4, [](int) { return Box{0, 0, 20, 20}; });
        const Track result = importedTrack(3, [](int frame) {
            return Box{frame == 0 ? 0.0F : frame == 1 ? 4.0F : 40.0F, 0, 20, 20};
        });
        const Scores scores = score(&result, truth);
        QCOMPARE(scores.frames, 4);
        CHECK_NEAR(scores.meanIou, (1 + 2.0 / 3) / 4, 1e-9);
        CHECK_NEAR(scores.auc(), (20 + 14) / 21.0 / 4, 1e-9);
        CHECK_NEAR(scores.precision(), 0.5, 1e-9);
        CHECK_NEAR(scores.normPrecision, (51 + 31) / 51.0 / 4, 1e-9);
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, AnnotationTest)
#include "annotation_test.moc"
