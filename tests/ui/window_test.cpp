#include "engine/formats/format.h"
#include "tests/support/projects.h"
#include "tests/support/window.h"
#include "ui/model/convert.h"
#include "ui/panels/plots_panel.h"
#include "ui/panels/stage_table.h"
#include "ui/panels/track_list.h"
#include "ui/timeline/review_strip.h"
#include "ui/timeline/timeline.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QStatusBar>
#include <QTableView>
#include <QToolButton>

using namespace goshawk;
using namespace goshawk::test;

class WindowTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 60;
    const Scene m_scene = driftingScene(frames);
    TemporaryFolder m_folder;
    const fs::path m_clip = m_folder / "clip.mp4";

    Box truthAt(int frame) const { return m_scene.actors.front().boxAt(frame); }

    void start(User& user)
    {
        user.open(m_clip);
        user.draw(truthAt(0));
        user.waitForTracking();
    }

    static void typeInto(User& user, QWidget& field, const char* text)
    {
        field.setFocus();
        user.press("Ctrl+A");
        QTest::keyClicks(&field, text);
        user.press("Return");
        User::waitUntil([&] { return user.window.canvas().hasFocus(); }, "the keys to go back to the canvas");
    }

private Q_SLOTS:
    void initTestCase() { encode(*film(m_scene), m_clip); }
    void cleanup() { fs::remove_all(qgetenv("XDG_DATA_HOME").toStdString()); }

    void aDrawnTargetIsTrackedShownAndExported_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("kcf") << "kcf";
        QTest::newRow("accurate") << "accurate";
    }
    /// GOSHAWK_TEST_CLIP may name a real clip, with its true boxes in a .txt beside it. GOSHAWK_TEST_SCREENSHOTS may
    /// name a folder.
    void aDrawnTargetIsTrackedShownAndExported()
    {
        QFETCH(const QString, name);
        fs::path clip = qgetenv("GOSHAWK_TEST_CLIP").toStdString();
        Notes notes;
        const TrackPtr truth =
            clip.empty() ? nullptr
                         : readAnnotations(fs::path(clip).replace_extension(".txt"), {}, notes, "otb").project.track(1);
        const auto trueBox = [&](int frame) {
            return truth ? truth->at(frame).value_or(Sample{}).box : truthAt(frame);
        };
        User user(preset(name.toStdString()));
        user.open(truth ? clip : m_clip);
        const int last = user.document.info().frames() - 1;
        user.draw(trueBox(0));
        user.waitForTracking();
        QCOMPARE(user.document.selected()->lastFrame(), last);
        QCOMPARE(user.tracking.deviceName().startsWith("CPU"), deviceUnderTest() == "cpu");

        const ui::Insight& insight = user.window.workbench().inspector.insight();
        for (const int frame : {last, 1, last / 2}) {
            user.goTo(frame);
            QCOMPARE_GT(overlap(user.sample().box, trueBox(frame)), truth ? 0.4 : 0.85);
            QTRY_VERIFY_WITH_TIMEOUT(insight.frame == frame && !insight.runs.empty(), 60'000);
            QVERIFY(!insight.isRecomputed);
            QCOMPARE(insight.runs.front().seen->responses.size(), name == "kcf" ? 15U : 1U);
        }
        const auto& plots = user.find<ui::PlotsPanel>();
        QTRY_VERIFY(plots.selectedCurves() && plots.selectedCurves()->frames == last + 1);
        for (const char* stage : {"search.correlate", "search.features", "decode", "upload"})
            QTRY_COMPARE(user.find<ui::StageTable>().findItems(stage, Qt::MatchExactly).size(), 1);
        QTRY_VERIFY(user.find<ui::ReviewStrip>().isComplete() && !user.find<ui::ReviewStrip>().frames().empty());
        if (const QString folder = qEnvironmentVariable("GOSHAWK_TEST_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(500);
            QVERIFY(user.window.grab().save(folder + "/" + name + ".png"));
        }

        const TemporaryFolder out;
        user.willAnswer(out / "boxes.csv");
        user.press("Ctrl+E");
        QCOMPARE(statesOf(*readAnnotations(out / "boxes.csv", {}, notes).project.track(1)),
                 statesOf(*user.document.selected()));
        user.willAnswer(out / "log.csv");
        user.choose("export_timings");
        CHECK_CONTAINS(readFile(out / "log.csv"),
                       "," + std::to_string(last) + "," + "search.correlate" + "," + deviceUnderTest());
        user.willAnswer(out / "log.json");
        user.choose("export_timings");
        QVERIFY(readFile(out / "log.json").starts_with("{\"traceEvents\""));
        QCOMPARE(user.messages(), "");
    }

    void pastTheLastKeyframeRStopsWhereTheTargetWasLastSeen()
    {
        User user;
        start(user);
        user.document.editSelected("", [](Track& track) {
            Samples samples = *track.span(0).samples;
            for (Sample& sample : std::span(samples).subspan(40))
                sample.state = BoxState::Lost;
            track.span(0).samples = std::make_shared<const Samples>(std::move(samples));
        });
        for (const int frame : {40, 59}) {
            user.press("R");
            QCOMPARE(user.player.frame(), frame);
        }
    }

    void keysAndTheTimelineMoveThroughTheVideo()
    {
        User user;
        start(user);
        for (const auto& [key, frame] : {std::pair{"Right", 1},
                                         {"F", 2},
                                         {"V", 12},
                                         {"D", 11},
                                         {"C", 1},
                                         {"End", 59},
                                         {"E", 0},
                                         {"R", 59},
                                         {"Home", 0}}) {
            user.press(key);
            QCOMPARE(user.player.frame(), frame);
        }
        auto& timeline = user.find<ui::Timeline>();
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {},
                          {qRound(timeline.scale().xOf(33.5)), timeline.laneRect(0).center().y()});
        QTRY_COMPARE(user.player.frame(), 33);
        auto& strip = user.find<ui::ReviewStrip>();
        QTRY_VERIFY(strip.frames().size() > 3);
        QTest::mouseClick(&strip, Qt::LeftButton, {}, strip.cellRect(2).center());
        QTRY_COMPARE(user.player.frame(), strip.frames()[2]);
        user.press("Up");
        user.press("Space");
        QVERIFY(user.player.isPlaying() && user.player.speed() == 2);
        QTRY_VERIFY(!user.player.isPlaying());
        QCOMPARE(user.player.frame(), 59);
        const QRgb before = user.player.image().pixel(5, 5);
        user.press("B");
        QTRY_COMPARE_GT(qGray(user.player.image().pixel(5, 5)), qGray(before));
    }

    void zoomKeepsThePointUnderTheCursor()
    {
        User user;
        start(user);
        const ui::ViewTransform& view = user.window.canvas().view();
        const QPointF cursor(250, 200);
        const QPointF pinned = view.toPicture(cursor);
        const double zoom = view.zoom();
        QWheelEvent wheel(cursor, cursor, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&user.window.canvas(), &wheel);
        QCOMPARE_GT(view.zoom(), 1.9 * zoom);
        CHECK_NEAR(QLineF(view.toPicture(cursor), pinned).length(), 0, 1e-6);
        user.mouse(QTest::MousePress, ui::toPoint(pinned), {}, Qt::RightButton);
        user.mouse(QTest::MouseMove, ui::toPoint(pinned + QPointF(20, 0)));
        user.mouse(QTest::MouseRelease, ui::toPoint(pinned), {}, Qt::RightButton);
        CHECK_NEAR(view.toPicture(cursor).x(), pinned.x() - 20, 0.5);
        user.press("Z");
        user.press("End");
        CHECK_NEAR(view.toPicture(QRectF(user.window.canvas().rect()).center()).x(), user.sample().box.centre().x,
                   0.01);
    }

    void aDragIsOneStepAndUndoRestoresTheBoxes()
    {
        User user;
        start(user);
        const std::string before = describe(user.document.project());
        user.goTo(30);
        const Box was = user.sample().box;
        std::string statesAtEdit;
        connect(&user.document, &ui::Document::edited, &user.window,
                [&] { statesAtEdit = statesOf(*user.document.selected()); });
        user.drag(was.centre(), {was.centre().x + 6, was.centre().y});
        QCOMPARE(user.sample().state, BoxState::Keyframe);
        CHECK_NEAR(user.sample().box.x, was.x + 6, 0.6);
        QCOMPARE(statesAtEdit, 'K' + std::string(29, '?') + 'K');
        user.waitForTracking();
        const std::string after = describe(user.document.project());
        user.press("Ctrl+Z");
        QVERIFY(!user.tracking.isBusy());
        QCOMPARE(describe(user.document.project()), before);
        user.press("Ctrl+Shift+Z");
        QCOMPARE(describe(user.document.project()), after);

        user.mouse(QTest::MousePress, was.centre());
        user.mouse(QTest::MouseMove, {was.centre().x, was.centre().y + 20});
        user.press("Esc");
        user.mouse(QTest::MouseRelease, was.centre());
        QCOMPARE(describe(user.document.project()), after);
        QCOMPARE(user.document.undoStack().count(), 2);

        user.goTo(20);
        const ui::Insight& insight = user.window.workbench().inspector.insight();
        QTRY_VERIFY(insight.frame == 20 && insight.runs.size() == 2);
        QVERIFY(!insight.isRecomputed);
        user.goTo(10);
        user.press("K"); // splits the span without tracking it again
        user.goTo(21);
        QTRY_VERIFY(insight.frame == 21 && insight.isRecomputed);
    }

    void boxesAreResizedTurnedAndNudged()
    {
        User user;
        start(user);
        const Box first = user.sample().box;
        user.drag({first.x + first.w, first.y + first.h}, {first.x + first.w + 10, first.y + first.h - 8});
        CHECK_NEAR(overlap(user.sample().box, {first.x, first.y, first.w + 10, first.h - 8}), 1, 0.03);
        user.draw(first, Qt::ShiftModifier);
        for (const char* key : {"Shift+Right", "Shift+Right", "Shift+Up"})
            user.press(key);
        CHECK_NEAR(overlap(user.sample().box, {first.x + 2, first.y - 1, first.w, first.h}), 1, 1e-3);
        user.press("Ctrl+Z");
        user.press("T");
        const QPointF handle =
            ui::Grip{ui::Grip::Kind::Turn, 0, -1}.position(first, user.window.canvas().view().zoom());
        user.drag(ui::toPoint(handle), {first.centre().x + 30, first.centre().y - 30});
        CHECK_NEAR(user.sample().box.angleDeg, 45, 1.5);
        user.press("L");
        user.press("Shift+Left");
        user.press("Del");
        CHECK_NEAR(user.sample().box.x, first.x, 1e-3);
        QTRY_VERIFY(user.window.statusBar()->currentMessage().contains("locked"));
        user.press("L");
        user.press("Del");
        QVERIFY(user.document.project().tracks.empty());
    }

    void aDragJustBesideABoxDrawsANewOne()
    {
        const Box box{100, 100, 80, 200};
        QVERIFY(!ui::Grip::at(box, {185, 115}, 1, false));
        QVERIFY(ui::Grip::at(box, {181, 115}, 1, false) == ui::Grip(ui::Grip::Kind::Resize, 1, 0));
        QVERIFY(ui::Grip::at(box, {185, 200}, 1, false) == ui::Grip(ui::Grip::Kind::Resize, 1, 0));
    }

    void handlesWorkAtAnyZoom()
    {
        for (const double zoom : {0.02, 1.0, 60.0}) {
            const Box box{100, 100, 3, 200, 30};
            for (const ui::Grip& grip : ui::Grip::handles(true))
                QVERIFY(ui::Grip::at(box, grip.position(box, zoom), zoom, true) == grip);
            QVERIFY(ui::Grip::at(box, ui::toQt(box.centre()), zoom, true) == ui::Grip{});
        }
        const Box box{100, 100, 40, 20, 90};
        const Box wider = ui::Grip{ui::Grip::Kind::Resize, 1, 0}.dragged(box, {120, 130}, {125, 140});
        CHECK_NEAR(overlap(wider, {110, 90, 20, 50}), 1, 1e-4);
    }

    void flagsCutsAndMergesGoByKey()
    {
        User user(preset("fast"));
        start(user);
        const auto expectAfter = [&](int frame, const char* key, const std::string& states) {
            user.goTo(frame);
            user.press(key);
            user.waitForTracking();
            QCOMPARE(statesOf(*user.document.selected()), states);
        };
        expectAfter(11, "]", "Kttttttttttt");
        expectAfter(8, "K", "KtttttttKttt");
        expectAfter(5, "O", "KttttO..Kttt");
        expectAfter(5, "O", "KtttttttKttt");
        expectAfter(3, "I", "K~~~~~~~Kttt");
        expectAfter(2, "[", "..~~~~~~Kttt");
        expectAfter(2, "Shift+Return", "tt~~~~~~Kttt");
        expectAfter(10, "Alt+M", "..........tt");
        QCOMPARE(user.document.selectedId(), 2);
        user.press("M");
        user.press("Tab");
        QTRY_COMPARE(user.document.project().tracks.size(), 1U);
        QCOMPARE(statesOf(*user.document.selected()), "tt~~~~~~Kttt");
        user.press("Q");
        QVERIFY(valueAt(user.document.selected()->occluded, 11) && !valueAt(user.document.selected()->occluded, 9));
        user.press("Return");
        user.waitForTracking();
        user.goTo(40);
        user.press("Y");
        user.press("G");
        QCOMPARE_GT(user.player.frame(), 40);
    }

    void labelsIdsAndAttributesAreTyped()
    {
        User user(preset("fast"));
        const QAbstractItemModelTester tester(user.find<QTableView>().model());
        start(user);
        QTRY_VERIFY(user.find<QComboBox>("label").isEnabled());
        typeInto(user, user.find<QComboBox>("label"), "<b>cart & horse");
        user.draw({200, 20, 30, 30});
        QCOMPARE(user.document.selected()->label, "<b>cart & horse");
        typeInto(user, user.find<QComboBox>("label"), "dog");
        typeInto(user, user.find<QLineEdit>("id"), "1");
        QCOMPARE(user.document.selectedId(), 2);
        typeInto(user, user.find<QLineEdit>("id"), "40");
        QCOMPARE(user.document.selectedId(), 40);
        user.press("Shift+Tab");
        user.press("2");
        QCOMPARE(user.document.project().track(1)->label, "dog");
        user.press("1");
        user.window.workbench().timeline.setLabelFilter("<b>cart & horse");
        QCOMPARE(user.find<QTableView>().model()->rowCount(), 1);
        QCOMPARE(user.find<QTableView>().model()->index(0, 0).data(), "1 <b>cart & horse");

        Vocabulary vocabulary = user.document.project().vocabulary;
        vocabulary.attributes = {{"speed", Attribute::Kind::Number, true}};
        user.document.apply("", {.vocabulary = vocabulary});
        user.goTo(9);
        const auto speedField = [&]() -> QLineEdit* {
            for (QLineEdit* field : user.window.findChildren<QLineEdit*>())
                if (field->accessibleName() == "speed")
                    return field;
            return nullptr;
        };
        QTRY_VERIFY(speedField());
        typeInto(user, *speedField(), "-1x.5");
        QCOMPARE(user.document.selected()->attributeAt("speed", 20), "-1.5");
        QCOMPARE(user.document.selected()->attributeAt("speed", 8), "");
    }

    void stopEndsARunWhereItIs()
    {
        User user;
        user.choose("demo");
        User::waitUntil([&] { return user.document.selected()->lastFrame() > 0; }, "the first results");
        QCoreApplication::sendPostedEvents();
        QVERIFY(user.find<QToolButton>("stop_button").isVisible());
        QTest::mouseClick(&user.find<QToolButton>("stop_button"), Qt::LeftButton);
        QVERIFY(!user.tracking.isBusy() && !user.document.project().isStale());
        QCOMPARE_LT(user.document.selected()->lastFrame(), 449);
        user.press("Return");
        user.waitForTracking();
        QCOMPARE(user.document.selected()->lastFrame(), 449);
    }

    void anExportFinishesStaleSpansFirst()
    {
        User user;
        start(user);
        user.goTo(40);
        user.nudgeAndStop();
        QVERIFY(user.document.project().isStale() && !user.tracking.isBusy());
        const TemporaryFolder out;
        user.willAnswer(out / "boxes.csv");
        user.press("Ctrl+E");
        QCOMPARE(std::ranges::count(readFile(out / "boxes.csv"), '\n'), 1 + 41);
    }

    void badInputLeavesTheWorkAlone()
    {
        User user;
        start(user);
        user.willAnswer("Keep for Later");
        user.open(m_folder.write("<b>notes.mp4", "not a video"));
        CHECK_CONTAINS(user.messages(), "<b>notes.mp4: is not a video");
        user.willAnswer(m_folder.write("late.csv", "frame,x,y,w,h\n500,1,1,5,5\n"));
        user.choose("import");
        CHECK_CONTAINS(user.messages(), "has no frame 500");
        QCOMPARE(user.document.project().tracks.size(), 1U);
    }

    void aDeviceThatCannotBeUsedIsReported()
    {
        User withoutGpu({}, "cuda:99");
        withoutGpu.open(m_clip);
        QTRY_VERIFY(withoutGpu.messages().find("cuda:99 cannot be used") != std::string::npos);
    }

    void helpListsTheKeys()
    {
        User user;
        user.press("F1");
        const auto* help = user.find<QDialog>().findChild<QTreeWidget*>();
        const auto rows = help->findItems("Go › Most Doubtful Frame", Qt::MatchExactly | Qt::MatchRecursive);
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows.front()->text(1), "G");
    }
};

GOSHAWK_TEST_MAIN(QApplication, WindowTest)
#include "window_test.moc"
