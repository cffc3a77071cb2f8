#include "engine/annotation/track_edits.h"
#include "tests/support/projects.h"
#include "tests/support/window.h"
#include "ui/model/track_commands.h"

#include <QApplication>
#include <QProcess>

using namespace goshawk;
using namespace goshawk::test;

namespace {

constexpr int frames = 60;

Box truthAt(int frame)
{
    return driftingScene(frames).actors.front().boxAt(frame);
}

/// Edit n puts a keyframe off the target by an amount of its own, and writes n into the track's label.
void applyNumberedEdit(Track& track, int number)
{
    const int frame = number * 7 % 5 * 12;
    Box box = truthAt(frame);
    box.x += real(number % 9) * 3;
    setKeyframe(track, frame, box);
    track.label = std::to_string(number);
}

} // namespace

class PersistenceTest : public QObject {
    Q_OBJECT

    TemporaryFolder m_clips;
    std::unique_ptr<TemporaryFolder> m_folder;
    fs::path m_clip;
    fs::path m_project;

    /// Returns the project as it was left.
    std::string makeProject()
    {
        User user(preset("fast"));
        user.open(m_clip);
        user.draw(truthAt(0));
        user.willAnswer(m_project);
        user.press("Ctrl+S");
        user.waitForTracking();
        return describe(user.document.project());
    }

private Q_SLOTS:
    void initTestCase() { encode(*film(driftingScene(frames)), m_clips / "clip.mp4"); }
    void init()
    {
        m_folder = std::make_unique<TemporaryFolder>();
        m_clip = m_folder->write("clip.mp4", readFile(m_clips / "clip.mp4"));
        m_project = *m_folder / "work.goshawk";
        fs::remove_all(qgetenv("XDG_DATA_HOME").toStdString());
    }

    void unnamedWorkIsOfferedBack()
    {
        std::string left;
        {
            User user;
            user.open(m_clip);
            user.draw(truthAt(0));
            user.waitForTracking();
            left = describe(user.document.project());
            QVERIFY(!user.window.close());
            user.willAnswer("Keep for Later");
            QVERIFY(user.window.close());
        }
        {
            User user;
            user.willAnswer("Continue");
            user.window.opener().offerUnnamedWork();
            QCOMPARE(describe(user.document.project()), left);
        }
        {
            User user;
            user.willAnswer("Continue");
            user.open(m_clip);
            QCOMPARE(describe(user.document.project()), left);
            user.willAnswer("Discard");
            QVERIFY(user.window.close());
        }
        QVERIFY(ui::Storage::unnamedWork().empty());
    }

    void aStaleSpanIsTakenUpAfterReopening()
    {
        makeProject();
        QVERIFY(ui::Storage::unnamedWork().empty());
        {
            User user;
            user.open(m_project);
            user.goTo(40);
            user.nudgeAndStop();
        }
        QVERIFY(readProjectFile(m_project).annotations.project.isStale());
        User user;
        user.open(m_project);
        user.waitForTracking();
        QCOMPARE(statesOf(*user.document.selected()), 'K' + std::string(39, 't') + 'K');
        QVERIFY(user.document.project().settings == preset("fast"));
    }

    void releasedBoxesBeyondThePictureDoNoHarm()
    {
        makeProject();
        for (const bool imports : {true, false}) {
            User user;
            user.open(m_project);
            if (imports) {
                user.willAnswer(m_folder->write(
                    "far.csv", "track,frame,x,y,w,h\n5,0,900,0,9,9\n5,1,900,0,9,9\n5,2,-9000,0,9000,0.1\n"));
                user.choose("import");
                user.choose("release");
            }
            user.waitForTracking();
            QCOMPARE(user.messages(), "");
            QVERIFY(!user.document.project().isStale());
            QCOMPARE(user.document.project().tracks.at(5)->keys.back().sample.state, BoxState::Keyframe);
        }
    }

    void aMovedVideoIsAskedForAndAnotherIsNoticed()
    {
        const std::string left = makeProject();
        fs::rename(m_clip, *m_folder / "moved.mp4");
        encode(*film(driftingScene(frames, {10, 10, 30, 30})), *m_folder / "other.mp4");
        {
            User user;
            for (const std::string& answer : {std::string("Locate Video"), (*m_folder / "other.mp4").string(),
                                              std::string("Locate Video"), (*m_folder / "moved.mp4").string()})
                user.willAnswer(answer);
            user.open(m_project);
            CHECK_CONTAINS(user.messages(), "is no longer at");
            CHECK_CONTAINS(user.messages(), "other.mp4 is not the video");
            QCOMPARE(describe(user.document.project()), left);
        }
        QCOMPARE(readProjectHeader(m_project).annotations.video.path.filename(), "moved.mp4");
    }

    void aSecondWindowWorksOnACopy()
    {
        const std::string left = makeProject();
        User first;
        first.open(m_project);
        User second;
        second.open(m_project);
        CHECK_CONTAINS(first.messages() + second.messages(), "is open in another Goshawk window");
        second.press("Shift+Right");
        QCOMPARE(second.window.workbench().storage.flush(), QString());
        QVERIFY(second.window.workbench().storage.hasUnnamedWork());
        QCOMPARE(describe(readProjectFile(m_project).annotations.project), left);
    }

    void workThatCannotBeSavedGoesElsewhere()
    {
        m_project = m_folder->write("stick/note", "").parent_path() / "work.goshawk";
        makeProject();
        User user;
        user.open(m_project);
        fs::remove_all(m_project.parent_path());
        user.willAnswer("Save As");
        user.willAnswer(*m_folder / "rescued.goshawk");
        user.press("H");
        QTRY_VERIFY(user.hasAnswered() && user.window.workbench().storage.state() == ui::Storage::State::Saved);
        CHECK_CONTAINS(user.messages(), "work.goshawk: cannot be saved");
        QVERIFY(readProjectFile(*m_folder / "rescued.goshawk").annotations.project.track(1)->hidden);
    }

    void revertBringsBackASnapshotAndCanBeUndone()
    {
        const std::string left = makeProject();
        User user;
        user.open(m_project);
        user.choose("kcf");
        user.press("Del");
        QTRY_COMPARE(user.window.workbench().storage.snapshots().size(), 2U);
        auto& menu = user.find<QMenu>("revert");
        Q_EMIT menu.aboutToShow();
        menu.actions().back()->trigger();
        QCOMPARE(describe(user.document.project()), left);
        user.press("Ctrl+Z");
        QVERIFY(user.document.project().tracks.empty());
    }

    void editsUndosAndReopeningsMatchASimpleModel()
    {
        makeProject();
        std::mt19937 random(1);
        auto user = std::make_unique<User>();
        user->open(m_project);
        std::vector<std::string> history{keyframesOf(user->document.project())};
        size_t present = 0;
        for (int action = 0; action < 400; ++action) {
            ui::Document& document = user->document;
            const int stepsBefore = document.undoStack().index();
            const int kind = randomBelow(40, random);
            if (kind == 0) {
                user = nullptr;
                user = std::make_unique<User>();
                user->open(m_project);
                history = {history[present]};
                present = 0;
            } else if (kind < 9) {
                document.undoStack().undo();
                present -= present > 0 ? 1 : 0;
            } else if (kind < 14) {
                document.undoStack().redo();
                present += present + 1 < history.size() ? 1 : 0;
            } else if (kind < 18) {
                kind == 14 ? user->waitForTracking() : QTest::qWait(randomBelow(20, random));
            } else {
                document.select(1 + randomBelow(3, random));
                if (!document.selected())
                    document.addTrack(randomBelow(frames, random), randomBox(random));
                else if (kind == 18)
                    ui::deleteSelected(document);
                else
                    document.editSelected("", [&](Track& track) { editAtRandom(track, frames, random); });
                if (document.undoStack().index() > stepsBefore) {
                    history.resize(++present);
                    history.push_back(keyframesOf(document.project()));
                }
            }
            QCOMPARE(keyframesOf(user->document.project()), history[present]);
        }
        user->waitForTracking();
        QVERIFY(!user->document.project().isStale());
        QCOMPARE(user->window.workbench().storage.flush(), QString());
        QCOMPARE(describe(readProjectFile(m_project).annotations.project), describe(user->document.project()));
        QCOMPARE(user->messages(), "");
    }

    /// The victim of the next test, in a process of its own. It says when it has made each edit.
    void editUntilKilled()
    {
        const fs::path project = qgetenv("GOSHAWK_TEST_VICTIM").toStdString();
        if (project.empty())
            QSKIP("runs only as the victim of the next test");
        User user;
        user.open(project);
        std::mt19937 random(2);
        for (int number = parseNumber<int>(user.document.selected()->label).value_or(0) + 1; number < INT_MAX;
             ++number) {
            user.document.editSelected("", [&](Track& track) { applyNumberedEdit(track, number); });
            std::fprintf(stderr, "edit %d %lld\n", number, static_cast<long long>(nowNs()));
            QTest::qWait(randomBelow(60, random));
        }
    }

    /// GOSHAWK_TEST_KILLS says how often; 100 takes three minutes.
    void aKillLosesNoEditOlderThanASecond()
    {
        makeProject();
        std::mt19937 random(3);
        for (int kills = qEnvironmentVariable("GOSHAWK_TEST_KILLS", "6").toInt(); kills > 0; --kills) {
            QProcess victim;
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("GOSHAWK_TEST_VICTIM", m_project.c_str());
            environment.insert("TMPDIR", m_folder->path().c_str());
            victim.setProcessEnvironment(environment);
            victim.setReadChannel(QProcess::StandardError);
            victim.start(QCoreApplication::applicationFilePath(), {"editUntilKilled"});
            while (!victim.peek(4096).contains("edit "))
                QVERIFY(victim.waitForReadyRead());
            QTest::qSleep(randomBelow(2200, random));
            const std::int64_t killedNs = nowNs();
            victim.kill();
            victim.waitForFinished();

            int owed = 0;
            for (const QByteArray& line : victim.readAll().split('\n'))
                if (const QByteArrayList parts = line.split(' ');
                    parts.size() == 3 && parts[2].toLongLong() < killedNs - 1'000'000'000)
                    owed = parts[1].toInt();
            // The file alone, without whatever lies beside it.
            const Project found =
                readProjectFile(m_folder->write("copy/work.goshawk", readFile(m_project))).annotations.project;
            const int last = parseNumber<int>(found.track(1)->label).value_or(0);
            QCOMPARE_GE(last, owed);

            // Tracking the same keyframes afresh must give each box that the file calls tracked.
            Track fresh = *found.track(1);
            if (last > 0)
                applyNumberedEdit(fresh, last);
            retrack(fresh);
            Project expected = found;
            expected.put(fresh);
            QCOMPARE(keyframesOf(found), keyframesOf(expected));
            fillStaleSpans(expected, openVideo(m_clip), {.device = "cpu"});
            found.track(1)->forEachSample(0, frames, [&](int frame, const Sample& sample) {
                QVERIFY(sample.state == BoxState::Stale || sample == expected.track(1)->at(frame));
            });
        }
    }
};

GOSHAWK_TEST_MAIN(QApplication, PersistenceTest)
#include "persistence_test.moc"
