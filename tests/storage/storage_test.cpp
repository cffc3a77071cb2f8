#include "engine/annotation/track_edits.h"
#include "engine/formats/format.h"
#include "engine/storage/autosaver.h"
#include "engine/storage/database.h"
#include "engine/storage/snapshots.h"
#include "tests/support/projects.h"
#include "tests/support/support.h"

#include <sys/resource.h>

#include <csignal>

using namespace goshawk;
using namespace goshawk::test;

namespace {

/// Something of every kind that version 1 can hold. The fixture was written from this, so it must not change.
Project versionOneProject()
{
    Project project{.tracks = {}, .vocabulary = {}, .settings = {}};
    project.vocabulary.labels = {{"car", 0x112233}, {"a,\"b\" 視", 0xFFEEDD}};
    project.vocabulary.attributes = {{"make", Attribute::Kind::Choice, false, {"x", "y, z"}},
                                     {"parked", Attribute::Kind::Flag, true}};
    const auto samples = [](std::initializer_list<BoxState> states) {
        Samples made;
        for (const BoxState state : states)
            made.push_back({{1.5F + static_cast<float>(made.size()), 2.25F, 30, 40, 5}, state, 0.5F, 0.25F});
        return std::make_shared<const Samples>(made);
    };
    Track track{.id = 7, .label = "car", .rotated = true, .locked = true, .reachFirst = 0, .reachLast = 19};
    track.lead.samples = samples({BoxState::Tracked, BoxState::Lost});
    track.keys = {
        {2,
         {{10.125F, 20, 30, 40, -15}},
         {.reviewed = true, .samples = samples({BoxState::Tracked, BoxState::Interpolated})}},
        {5, {{11, 21, 31, 41}}, {.fill = Fill::Interpolation}},
        {8, {{12, 22, 32, 42}, BoxState::Imported}, {.fill = Fill::Imported, .samples = samples({BoxState::Imported})}},
        {10, {{13, 23, 33, 43}, BoxState::Tracked, 0.75F, 0.125F}},
        {11, {{13, 23, 33, 43}, BoxState::Outside}},
        {15, {{14, 24, 34, 44}}, {.ticket = newTicket()}}};
    track.occluded = {{3, true}, {6, false}};
    track.attributes = {{"make", {{0, "y, z"}}}, {"parked", {{4, "true"}, {9, "false"}}}};
    project.put(track);
    project.put({.id = 9, .hidden = true, .keys = {{19, {{0, 0, 1, 1}}}}});
    return project;
}

/// While it lives, no file can grow beyond a size, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes)
    {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_before); }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;

private:
    rlimit m_before{};
};

std::string contentOf(const fs::path& path)
{
    return describe(readProjectFile(path).annotations.project);
}

Measurement versionTwoMeasurement()
{
    return {parseCalibration("10,20.5,110,25,120,90,5,80=2.5x0.1µm"), Point{3.25F, -4}, true, true, 239.76, 0.1, true};
}

} // namespace

class StorageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryFolder> m_folder;
    fs::path m_path;
    VideoInfo m_video;

    std::unique_ptr<ProjectWriter> makeWriter() { return std::make_unique<ProjectWriter>(m_path, m_video, "0123abcd"); }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<TemporaryFolder>();
        m_path = *m_folder / "file:a?b.goshawk";
        m_video = film(driftingScene(20))->info();
        m_video.path = *m_folder / "clips/a.mp4";
        m_video.fingerprint = 0xFEDCBA98;
    }

    void theVersionOneFixtureOpensWhole()
    {
        const fs::path fixture = GOSHAWK_SOURCE_DIR "/tests/storage/version1.goshawk";
        const auto [project, video] = readProjectFile(fixture).annotations;
        Project expected = versionOneProject();
        expected.settings = project.settings;
        QCOMPARE(describe(project), describe(expected));
        QCOMPARE(project.settings.windowPx, 192);
        QVERIFY(isSameFootage(video, m_video));
        QCOMPARE(video.timesSeconds, m_video.timesSeconds);
    }

    void aVersionOneFileTakesWhatVersionTwoAdds()
    {
        fs::copy_file(GOSHAWK_SOURCE_DIR "/tests/storage/version1.goshawk", m_path);
        Project project = readProjectFile(m_path).annotations.project;
        const auto writer = makeWriter();
        writer->adopt(project);
        Track track = *project.tracks.begin()->second;
        for (const std::optional<Settings>& own :
             {std::optional(preset("kcf")), std::optional(preset("fast")), std::optional<Settings>()}) {
            track.settings = own;
            project.put(track);
            project.measurement = own ? versionTwoMeasurement() : Measurement{};
            writer->save(project);
            QCOMPARE(describe(readProjectFile(m_path).annotations.project), describe(project));
        }
    }

    void theVersionTwoFixtureOpensWhole()
    {
        const Project project =
            readProjectFile(GOSHAWK_SOURCE_DIR "/tests/storage/version2.goshawk").annotations.project;
        QVERIFY(project.measurement == versionTwoMeasurement());
        const Track& first = *project.tracks.begin()->second;
        QVERIFY(project.settingsOf(first).filter == FilterKind::Kernelised);
        Project expected = versionOneProject();
        Track own = *expected.tracks.begin()->second;
        own.settings = first.settings;
        expected.put(own);
        expected.settings = project.settings;
        expected.measurement = project.measurement;
        QCOMPARE(describe(project), describe(expected));
    }

    void theVideoIsFoundAfterBothHaveMoved()
    {
        makeWriter()->save(versionOneProject());
        QCOMPARE(m_folder->fileNames(), words("file:a?b.goshawk"));
        const fs::path moved = m_folder->write("elsewhere/b.goshawk", readFile(m_path));
        QCOMPARE(readProjectHeader(moved).annotations.video.path,
                 fs::canonical(m_folder->path()) / "elsewhere/clips/a.mp4");
    }

    void eachSaveLeavesJustTheProject()
    {
        std::mt19937 random(1);
        Project project = versionOneProject();
        std::unique_ptr<ProjectWriter> writer = makeWriter();
        for (int edit = 0; edit < 300; ++edit) {
            const int id = randomBelow(4, random);
            Track track = project.track(id) ? *project.track(id) : newTrack(id, id, randomBox(random), 19);
            if (errorOf([&] { editAtRandom(track, 20, random); }) != "no error")
                continue;
            if (edit % 3 != 0)
                pretendToTrack(track);
            project.put(track);
            if (edit % 17 == 0)
                project.tracks.erase(id);
            if (edit % 50 == 0)
                project.vocabulary.addLabel(std::to_string(edit));
            writer->save(project);
            QCOMPARE(contentOf(m_path), describe(project));
            if (edit % 40 == 0) {
                writer = nullptr;
                writer = makeWriter();
                project = readProjectFile(m_path).annotations.project;
                writer->adopt(project);
            }
        }
    }

    void aSecondWriterIsTurnedAway()
    {
        std::unique_ptr<ProjectWriter> first = makeWriter();
        first->save({});
        QVERIFY(isProjectInUse(m_path));
        CHECK_ERROR("is open in another", makeWriter());
        CHECK_ERROR("is open in another", requireWritable(m_path, formatNamed("csv"), {.overwrite = true}));
        first = nullptr;
        QVERIFY(!isProjectInUse(m_path));
        CHECK_ERROR("no error", makeWriter());
        CHECK_ERROR("cannot be written: No such file", ProjectWriter(*m_folder / "missing/a.goshawk", m_video, ""));
    }

    void aFullDiskLosesNothing()
    {
        Project project = versionOneProject();
        Autosaver saver(makeWriter(), [](const std::string&) {});
        saver.save(project);
        QCOMPARE(saver.flush(), "");
        const std::string before = contentOf(m_path);
        project.vocabulary.addLabel(std::string(200'000, 'x'));
        std::string failure;
        {
            const FileSizeLimit limit(fs::file_size(m_path) + 1000);
            saver.save(project);
            failure = saver.flush();
        }
        CHECK_CONTAINS(failure, "a?b.goshawk: cannot be saved");
        QCOMPARE(contentOf(m_path), before);
        QCOMPARE(saver.flush(), "");
        QCOMPARE(contentOf(m_path), describe(project));
    }

    void foreignAndNewerFilesAreNamedAsSuch()
    {
        CHECK_ERROR("none.goshawk: No such file", readProjectFile(*m_folder / "none.goshawk"));
        CHECK_ERROR("is not a Goshawk project",
                    readProjectFile(m_folder->write("text.goshawk", std::string(200, 'x'))));
        CHECK_ERROR("is not a Goshawk project", readProjectFile(m_folder->write("empty.goshawk", "")));
        makeWriter()->save(versionOneProject());
        Database(m_path, Database::Access::Write).execute("PRAGMA user_version = 99");
        CHECK_ERROR("has format version 99", readProjectFile(m_path));
        CHECK_ERROR("holds keyframes", requireWritable(m_path, formatNamed("goshawk"), {}));
    }

    void damageIsNoticed()
    {
        makeWriter()->save(versionOneProject());
        const std::string whole = readFile(m_path);
        CHECK_ERROR("is damaged", readProjectFile(m_folder->write("cut.goshawk", whole.substr(0, whole.size() / 2))));
        for (const char* harm :
             {"UPDATE spans SET boxes = zeroblob(64) WHERE frame = 2", "DELETE FROM spans WHERE frame = 2",
              "DELETE FROM tracks WHERE id = 9", "UPDATE keyframes SET w = -1",
              "UPDATE keyframes SET frame = 4000 WHERE track = 9", "DROP TABLE labels", "UPDATE spans SET fill = 9"}) {
            const fs::path copy = m_folder->write("harmed.goshawk", whole);
            Database(copy, Database::Access::Write).execute(harm);
            CHECK_ERROR("harmed.goshawk: is damaged", readProjectFile(copy));
        }
    }

    void snapshotsRollOverByReason()
    {
        const Snapshots snapshots(m_folder->path(), "0123abcd");
        snapshots.add({versionOneProject(), m_video}, "at opening");
        for (int count = 0; count < 7; ++count) {
            snapshots.add({{}, m_video}, "while working");
            QTest::qSleep(2);
        }
        QCOMPARE(snapshots.list().size(), 5U);
        QCOMPARE(snapshots.list().back().reason, "at opening");
        QCOMPARE(contentOf(snapshots.list().back().path), describe(versionOneProject()));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, StorageTest)
#include "storage_test.moc"
