// Measuring, comparing and tuning in the real window.

#include "engine/annotation/track_edits.h"
#include "engine/storage/project_file.h"
#include "tests/support/ball.h"
#include "tests/support/window.h"
#include "ui/canvas/analysis_painter.h"
#include "ui/model/convert.h"
#include "ui/panels/plots_panel.h"
#include "ui/panels/timings_panel.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QToolButton>
#include <fmt/format.h>

using namespace goshawk;
using namespace goshawk::test;

namespace {

void type(QDoubleSpinBox& box, const char* text)
{
    box.selectAll();
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
}

const ui::Curve& curveOf(const User& user, std::string_view id)
{
    const auto& plots = user.find<ui::PlotsPanel>();
    QTest::qWait(250); // until it has heard of the last change
    User::waitUntil([&] { return plots.selectedCurves() != nullptr; }, "the plots");
    return plots.selectedCurves()->ofQuantity.at(&*std::ranges::find(ui::Quantity::all(), id, &ui::Quantity::id));
}

} // namespace

class AnalysingTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 60;
    const Scene m_scene = driftingScene(frames);
    TemporaryFolder m_folder;

    void trackTheTarget(User& user) const
    {
        user.willAnswer("Start Afresh");
        user.open(m_folder / "clip.mp4");
        user.forgetAnswers();
        user.draw(m_scene.actors.front().boxAt(0));
        user.waitForTracking();
    }

private Q_SLOTS:
    void initTestCase() { encode(*film(m_scene), m_folder / "clip.mp4"); }

    void aThrownBallFallsAtTheRightRate()
    {
        const Box ball = filmThrownBall(m_folder / "ball.mp4");
        User user;
        user.open(m_folder / "ball.mp4");
        user.draw(ball);
        user.waitForTracking();
        user.choose("line");
        user.willAnswer("five");
        user.willAnswer("OK");
        user.willAnswer("5 m");
        user.drag({70, 440}, {570, 440});
        QTRY_COMPARE(user.document.project().measurement.calibration.unit, "m");
        CHECK_CONTAINS(user.messages(), "not a size with its unit");
        QCOMPARE(user.document.project().tracks.size(), 1U);

        const ui::Curve::Extremes plotted = curveOf(user, "acceleration").between(20, 70);
        CHECK_NEAR(plotted.low, gravity, 0.02 * gravity);
        CHECK_NEAR(plotted.high, gravity, 0.02 * gravity);
        user.willAnswer(m_folder / "ball.csv");
        user.choose("export_csv");
        CHECK_NEAR(meanOfColumn(readFile(m_folder / "ball.csv"), "acceleration_y_m_per_s2"), gravity, 0.02 * gravity);
        for (const auto& [name, magic] : {std::pair{"plots.png", "\x89PNG"}, {"plots.PDF", "%PDF"}}) {
            user.willAnswer(m_folder / name);
            user.choose("save_plots");
            QCOMPARE(readFile(m_folder / name, 4), magic);
        }

        type(user.find<QDoubleSpinBox>("rate"), "240");
        user.willAnswer(m_folder / "ball.goshawk");
        user.choose("save_as");
        QCOMPARE(readProjectFile(m_folder / "ball.goshawk").annotations.project.measurement.framesPerSecond, 240.0);
        user.document.undoStack().undo();
        QCOMPARE(user.find<QDoubleSpinBox>("rate").value(), 0.0);
        user.document.undoStack().undo();
        QVERIFY(user.document.project().measurement == Measurement{});
    }

    void aRectangleTakesFourClicksAndEscCancels()
    {
        User user;
        trackTheTarget(user);
        const auto click = [&](Point at) { user.mouse(QTest::MouseClick, at); };
        user.choose("plane");
        click({20, 200});
        user.press("Esc");
        user.choose("plane");
        user.willAnswer("3x2 ft");
        std::ranges::for_each(std::array<Point, 4>{{{40, 220}, {280, 220}, {220, 120}, {100, 120}}}, click);
        QTRY_COMPARE(user.document.project().measurement.calibration.sizeText(), "3 x 2 ft");
        CHECK_NEAR(user.document.project().measurement.calibration.points.front().x, 40, 1);
    }

    void plotsZoomPanAndSeek()
    {
        User user;
        trackTheTarget(user);
        curveOf(user, "scale");
        QTest::qWait(100);
        QWidget& chart = *user.find<ui::PlotsPanel>().findChild<QWidget*>("chart");
        const ui::TimelineView& view = user.window.workbench().timeline;
        const QPoint middle = chart.rect().center();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, middle);
        const int clicked = user.player.target();
        CHECK_NEAR(clicked, frames / 2.0, 6);
        QWheelEvent wheel(middle, chart.mapToGlobal(middle), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&chart, &wheel);
        CHECK_NEAR(view.length(), frames * 0.512, 0.01);
        QTest::qWait(100);
        const double first = view.first();
        QTest::mousePress(&chart, Qt::LeftButton, {}, middle);
        QTest::mouseMove(&chart, middle - QPoint(60, 0));
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, middle - QPoint(60, 0));
        QCOMPARE_GT(view.first(), first + 3);
        QCOMPARE(user.player.target(), clicked);

        // New rows have no size until they are drawn.
        const double panned = view.first();
        user.find<ui::PlotsPanel>().showQuantities({"speed"});
        QTest::mousePress(&chart, Qt::LeftButton, {}, middle);
        QTest::mouseMove(&chart, middle - QPoint(60, 0));
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, middle - QPoint(60, 0));
        QCOMPARE(view.first(), panned);
        QCOMPARE(user.player.target(), clicked);
    }

    void aReferenceIsPairedScoredAndLeftAlone()
    {
        User user;
        trackTheTarget(user);
        std::string truth = "track,frame,x,y,w,h\n1,0,250,10,20,20\n";
        for (int frame = 0; frame < frames; ++frame)
            truth += fmt::format("9,{},{},{},48,40\n", frame,
                                 60 + 2 * frame +
                                     (frame == 45   ? 30
                                      : frame == 12 ? 15
                                                    : 0),
                                 70 + frame);
        user.willAnswer(m_folder.write("truth.csv", truth));
        user.choose("reference");
        const ui::Comparison& comparison = user.window.workbench().comparison;
        QTRY_COMPARE(comparison.verdict().pairing, (Pairing{{9, 1}}));
        QCOMPARE(user.document.project().tracks.size(), 1U);
        QCOMPARE(user.document.undoStack().count(), 1);
        CHECK_CONTAINS(user.find<QLabel>("figures").text().toStdString(), "Track 1: AUC 0.9");
        CHECK_NEAR(curveOf(user, "iou").between(0, frames).low, 18.0 / 78, 0.03);
        for (const int worst : {45, 12}) {
            user.press("J");
            QCOMPARE(user.player.frame(), worst);
        }
        user.choose("close_reference");
        QVERIFY(!comparison.reference());
    }

    void aSettingTracksAgainAndLeavesAGhost()
    {
        User user;
        trackTheTarget(user);
        user.goTo(0);
        user.draw({200, 20, 40, 40});
        user.waitForTracking();
        const TrackPtr other = user.document.selected();
        user.document.select(1);
        const TrackPtr before = user.document.selected();
        const int steps = user.document.undoStack().count();
        user.choose("settings");
        user.find<QComboBox>("scope").setCurrentIndex(1);
        type(user.find<QDoubleSpinBox>("window"), "101");
        user.waitForTracking();
        QCOMPARE(user.document.undoStack().count(), steps + 1);
        QCOMPARE(user.document.project().settingsOf(*user.document.selected()).windowPx, 104);
        QVERIFY(user.document.selected()->at(30) != before->at(30));
        QCOMPARE(user.window.workbench().comparison.ghostOf(1), before);
        QCOMPARE(user.document.project().track(2), other);

        user.willAnswer(m_folder / "own.txt");
        user.choose("save_settings");
        Settings saved;
        assignFile(saved, m_folder / "own.txt");
        QVERIFY(user.document.selected()->settings == saved);
        user.document.undoStack().undo();
        QCOMPARE(user.document.selected(), before);
        user.find<QComboBox>("scope").setCurrentIndex(0);
        user.willAnswer(m_folder / "own.txt");
        user.choose("load_settings");
        QVERIFY(user.document.project().settings == saved);
        type(user.find<QDoubleSpinBox>("lost_timeout"), "off");
        QVERIFY(std::isinf(user.document.project().settings.lostTimeoutSeconds));
    }

    void fittingSaysWhatItFound()
    {
        User user(preset("fast"));
        trackTheTarget(user);
        user.choose("fit_settings");
        CHECK_CONTAINS(user.messages(), "two keyframes");
        user.goTo(10);
        user.press("K");
        user.choose("fit_settings");
        CHECK_CONTAINS(user.messages(), "27 settings were tried on 2 keyframes");
    }

    void theResponseLiesOverTheTarget()
    {
        User user;
        trackTheTarget(user);
        user.press("U");
        user.goTo(20);
        QTRY_VERIFY(ui::inspectionOnShow(user.window.workbench()));
        const Inspection& seen = *ui::inspectionOnShow(user.window.workbench());
        QCOMPARE(ui::responseAt(seen, ui::toQt(m_scene.actors.front().boxAt(20).centre())).value_or(0),
                 seen.peakHeight);
        QVERIFY(!ui::responseAt(seen, {-500, 0}));
    }

    void timingsShowAStepTheLimitAndAPinnedRun()
    {
        User user(preset("kcf"));
        trackTheTarget(user);
        QTRY_COMPARE(user.find<ui::StepTimeline>().step().size(), 11U);
        CHECK_CONTAINS(user.find<QLabel>("limit").text().toStdString(), "is the limit");
        user.find<QToolButton>("pin").click();
        user.choose("fast");
        user.waitForTracking();
        const auto cell = [&](const char* stage, int column) {
            const auto rows = user.find<ui::StageTable>().findItems(stage, Qt::MatchExactly);
            return rows.empty() ? 0 : rows.front()->text(column).toDouble();
        };
        QTRY_VERIFY(cell("search.features", ui::StageTable::Median) > 0);
        QCOMPARE_GT(cell("search.features", ui::StageTable::Pinned), 0.0);
        QCOMPARE(cell("train.features", ui::StageTable::Median), 0.0);
        QCOMPARE_GT(cell("train.features", ui::StageTable::Pinned), 0.0);
    }
};

GOSHAWK_TEST_MAIN(QApplication, AnalysingTest)
#include "analysing_test.moc"
