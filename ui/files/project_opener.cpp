#include "ui/files/project_opener.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"
#include "engine/formats/format.h"
#include "engine/formats/label_file.h"
#include "engine/video/scene.h"
#include "ui/dialogs/dialogs.h"
#include "ui/files/imports.h"
#include "ui/model/convert.h"
#include "ui/model/history.h"

#include <QDateTime>
#include <QFileInfo>

namespace goshawk::ui {
namespace {

namespace fs = std::filesystem;

std::optional<VideoInfo> footageOf(const fs::path& project)
{
    try {
        return readProjectHeader(project).annotations.video;
    } catch (const Error&) {
        return std::nullopt;
    }
}

QString whenSaved(const fs::path& path)
{
    return QLocale().toString(QFileInfo(pathText(path)).lastModified(), QLocale::ShortFormat);
}

} // namespace

ProjectOpener::ProjectOpener(QWidget& window, Workbench& workbench, VideoFinder& videos, ProjectSaver& saver,
                             const Settings& settings)
    : m_window(window), m_workbench(workbench), m_videos(videos), m_saver(saver), m_settings(settings)
{
}

void ProjectOpener::choose(bool isFolder)
{
    if (const fs::path path = m_videos.askForVideo(isFolder); !path.empty())
        open(path);
}

void ProjectOpener::open(const fs::path& path)
{
    if (!m_saver.mayLeave())
        return;
    if (pathText(path.extension()).compare(u".goshawk", Qt::CaseInsensitive) == 0)
        openProject(path);
    else
        openFootage(fs::absolute(path));
}

void ProjectOpener::openFootage(const fs::path& path, bool asks)
{
    const std::shared_ptr<const Video> video = m_videos.load(path);
    if (!video)
        return;
    m_workbench.document.open(nullptr, {}); // lets go of its file, which may be the one to offer
    std::vector<fs::path> candidates = Storage::unnamedWork();
    candidates.push_back(projectBeside(path));
    for (const fs::path& candidate : candidates) {
        if (const std::optional<VideoInfo> footage = footageOf(candidate);
            !footage || !isSameFootage(*footage, video->info()))
            continue;
        const QString question =
            &candidate == &candidates.back()
                ? tr("The project %1 belongs to this video.").arg(pathText(candidate.filename()))
                : tr("There is work on this video from %1 that has no file name yet.").arg(whenSaved(candidate));
        if (!asks || ask(&m_window, question, {tr("Continue That Work")}, tr("Start Afresh")) == 0) {
            openProject(candidate, video);
            return;
        }
    }
    startProject(video);
}

void ProjectOpener::openWhereLeft(const std::shared_ptr<const Video>& video, Project project)
{
    m_workbench.document.open(video, std::move(project));
    m_workbench.player.seek(lastFrameOf(video->info()));
}

void ProjectOpener::startProject(const std::shared_ptr<const Video>& video)
{
    Document& document = m_workbench.document;
    const fs::path& path = video->info().path;
    Project project{.tracks = {}, .vocabulary = m_sharedVocabulary, .settings = m_settings};
    std::error_code ignored;
    if (const fs::path labels = projectBeside(path).parent_path() / sharedLabelFile; exists(labels, ignored))
        runWithProgress(&m_window, tr("Reading the labels…"), [&](const ProgressCallback& /*progress*/) {
            project.vocabulary.absorb(readLabelFile(labels));
        });
    openWhereLeft(video, std::move(project));
    noteRecentFile(path);

    const fs::path truth = groundTruthOf(path);
    if (!truth.empty() &&
        ask(&m_window, tr("This sequence comes with annotations."), {tr("Import Them")}, tr("Leave Them Out")) == 0)
        importFile(&m_window, document, truth, "");
}

void ProjectOpener::openNeighbour(int direction)
{
    const fs::path& current = m_workbench.document.info().path;
    const fs::path next = current.empty() ? current : neighbourOf(current, direction);
    if (next.empty()) {
        Q_EMIT m_workbench.document.message(direction > 0 ? tr("This is the last video in its folder")
                                                          : tr("This is the first video in its folder"));
        return;
    }
    // Walking through hundreds of videos must not ask for hundreds of names.
    Storage& storage = m_workbench.storage;
    storage.flush();
    if (std::error_code ignored; storage.hasUnnamedWork() && !m_workbench.document.project().tracks.empty() &&
                                 !exists(projectBeside(current), ignored))
        m_workbench.document.attempt([&] { storage.saveAs(projectBeside(current)); });
    if (!m_saver.mayLeave())
        return;
    m_sharedVocabulary.absorb(m_workbench.document.project().vocabulary);
    openFootage(next, false);
}

void ProjectOpener::openProject(const fs::path& path, std::shared_ptr<const Video> video)
{
    StoredProject stored;
    m_workbench.storage.flush(); // it may be the one that is open
    if (!runWithProgress(&m_window, tr("Reading %1…").arg(pathText(path.filename())),
                         [&](const ProgressCallback& /*progress*/) { stored = readProjectFile(path); }))
        return;
    auto& [project, footage] = stored.annotations;
    if (!video)
        video = m_videos.find(footage);
    if (!video)
        return;
    const auto requireFit = [&] { requireWithin(stored.annotations.project, video->info()); };
    if (!attempt(&m_window, [&] { inFile(path, requireFit); }))
        return;
    openWhereLeft(video, std::move(project));
    try {
        m_workbench.storage.attach(path, stored.identity, footage);
        if (const fs::path named = m_workbench.storage.namedPath(); !named.empty() || !video->info().isGenerated())
            noteRecentFile(named.empty() ? video->info().path : named);
    } catch (const Error& error) {
        showProblem(&m_window,
                    tr("%1.\n\nYou are working on a copy, which has no file name yet. File › Save As gives it one.")
                        .arg(toText(error.what())));
    }
}

void ProjectOpener::openDemo()
{
    if (!m_saver.mayLeave())
        return;
    const Scene scene = demoScene();
    Project project{.tracks = {}, .vocabulary = {}, .settings = m_settings};
    const std::array labels{"grower", "turner", "crosser"};
    for (size_t actor = 0; actor < labels.size(); ++actor) {
        Track track = newTrack(project.nextTrackId(), 0, scene.actors[actor].boxAt(0), scene.frames - 1);
        track.label = labels[actor];
        track.rotated = track.label == "turner";
        project.vocabulary.addLabel(track.label);
        project.put(std::move(track));
    }
    m_workbench.document.open(film(scene), std::move(project));
    m_workbench.player.setPlaying(true);
}

void ProjectOpener::offerUnnamedWork()
{
    for (const fs::path& path : Storage::unnamedWork()) {
        const std::optional<VideoInfo> footage = footageOf(path);
        if (!footage)
            continue;
        const QString name = footage->path.empty() ? tr("the demo") : pathText(footage->path.filename());
        const int answer =
            ask(&m_window, tr("There is work on %1 from %2 that has no file name yet.").arg(name, whenSaved(path)),
                {tr("Continue That Work"), tr("Delete It")}, tr("Later"));
        if (answer == 0)
            openProject(path);
        if (answer != 1)
            return;
        QFile::remove(pathText(path));
    }
}

} // namespace goshawk::ui
