#include "ui/window/project_files.h"

#include "engine/annotation/track_edits.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/format.h"
#include "engine/formats/label_file.h"
#include "engine/video/scene.h"
#include "engine/video/video_file.h"
#include "ui/model/convert.h"
#include "ui/model/history.h"
#include "ui/model/track_commands.h"
#include "ui/window/dialogs.h"
#include "ui/window/exchange.h"

#include <QDateTime>
#include <QFileDialog>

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

/// Where Save As suggests to put a video's project, and so where one is looked for.
fs::path projectBeside(const fs::path& video)
{
    return fs::path(video.has_filename() ? video : video.parent_path()).replace_extension(".goshawk");
}

/// Among files, the next with a video's extension; among folders, the next folder. Empty if there is none.
fs::path neighbourOf(const fs::path& video, int direction)
{
    std::error_code ignored;
    const fs::path current = video.has_filename() ? video : video.parent_path();
    const auto isBefore = [&](const fs::path& a, const fs::path& b) {
        return direction > 0 ? naturallyBefore(a.native(), b.native()) : naturallyBefore(b.native(), a.native());
    };
    fs::path nearest;
    for (const fs::path& other : fs::directory_iterator(current.parent_path(), ignored)) {
        const bool isVideo = other.extension() == current.extension() || hasVideoExtension(other);
        const bool isAlike =
            is_directory(current, ignored) ? is_directory(other, ignored) : isVideo && is_regular_file(other, ignored);
        if (isAlike && !other.filename().native().starts_with('.') && isBefore(current, other) &&
            (nearest.empty() || isBefore(other, nearest)))
            nearest = other;
    }
    return nearest;
}

} // namespace

ProjectFiles::ProjectFiles(QWidget& window, Workbench& workbench, const Settings& settings)
    : m_window(window), m_workbench(workbench), m_settings(settings)
{
    connect(&workbench.storage, &Storage::failed, this, &ProjectFiles::reportSaveFailure, Qt::QueuedConnection);
}

QString ProjectFiles::suggestedPath(const QString& suffix) const
{
    const fs::path named = m_workbench.storage.namedPath();
    const fs::path& video = m_workbench.document.info().path;
    fs::path base = !named.empty() ? named : !video.empty() ? projectBeside(video) : "demo";
    return pathText(base.replace_extension()) + suffix;
}

QString ProjectFiles::askForVideo(bool isFolder)
{
    const QString folder = QFileInfo(suggestedPath({})).path();
    if (isFolder)
        return QFileDialog::getExistingDirectory(&m_window, tr("Open a Folder of Images"), folder);
    return QFileDialog::getOpenFileName(&m_window, tr("Open a Video or a Project"), folder);
}

void ProjectFiles::chooseFile()
{
    if (const QString path = askForVideo(false); !path.isEmpty())
        open(toPath(path));
}

void ProjectFiles::chooseFolder()
{
    if (const QString path = askForVideo(true); !path.isEmpty())
        open(toPath(path));
}

void ProjectFiles::open(const fs::path& path)
{
    if (!mayLeave())
        return;
    if (pathText(path.extension()).compare(u".goshawk", Qt::CaseInsensitive) == 0)
        openProject(path);
    else
        openFootage(fs::absolute(path));
}

std::shared_ptr<const Video> ProjectFiles::loadVideo(const fs::path& path)
{
    std::shared_ptr<const Video> video;
    const bool isLoaded = runWithProgress(
        &m_window, tr("Reading %1…").arg(pathText(path.filename())), [&](const ProgressCallback& progress) {
            constexpr size_t quickToIndexBytes = size_t{16} << 20U;
            if (std::error_code ignored; is_regular_file(path, ignored) && file_size(path, ignored) > quickToIndexBytes)
                if (const Picture first = peekAtVideoFile(path))
                    Q_EMIT previewed(toImage(first, {}));
            video = openVideo(path, progress);
        });
    Q_EMIT previewed({});
    return isLoaded ? video : nullptr;
}

void ProjectFiles::openFootage(const fs::path& path, bool asks)
{
    const std::shared_ptr<const Video> video = loadVideo(path);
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

void ProjectFiles::openWhereLeft(const std::shared_ptr<const Video>& video, Project project)
{
    m_workbench.document.open(video, std::move(project));
    m_workbench.player.seek(lastFrameOf(video->info()));
}

void ProjectFiles::startProject(const std::shared_ptr<const Video>& video)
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

void ProjectFiles::openNeighbour(int direction)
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
    if (!mayLeave())
        return;
    m_sharedVocabulary.absorb(m_workbench.document.project().vocabulary);
    openFootage(next, false);
}

std::shared_ptr<const Video> ProjectFiles::findVideo(const VideoInfo& stored)
{
    if (stored.isGenerated())
        return film(demoScene());
    std::error_code ignored;
    for (fs::path path = stored.path;;) {
        QString trouble = path.empty() ? tr("The project does not say which video it belongs to.")
                                       : tr("The project's video is no longer at %1.").arg(pathText(path));
        QStringList answers{tr("Locate Video…"), tr("Locate Image Folder…")};
        std::shared_ptr<const Video> video = fs::exists(path, ignored) ? loadVideo(path) : nullptr;
        if (video) {
            const VideoInfo& found = video->info();
            if (stored.fingerprint == 0 || isSameFootage(stored, found))
                return video;
            trouble = tr("%1 is not the video that this project was made on. It has %2 frames of %3×%4; the project's "
                         "had %5 of %6×%7.")
                          .arg(pathText(path), QString::number(found.frames()), QString::number(found.geometry.width),
                               QString::number(found.geometry.height), QString::number(stored.frames()),
                               QString::number(stored.geometry.width), QString::number(stored.geometry.height));
            if (found.frames() == stored.frames() && found.geometry.width == stored.geometry.width &&
                found.geometry.height == stored.geometry.height)
                answers << tr("It Shows the Same: Use It");
        }
        const int answer = ask(&m_window, trouble, answers);
        if (answer == 2)
            return video;
        const QString chosen = answer < 0 ? QString() : askForVideo(answer == 1);
        if (chosen.isEmpty())
            return nullptr;
        path = toPath(chosen);
    }
}

void ProjectFiles::openProject(const fs::path& path, std::shared_ptr<const Video> video)
{
    StoredProject stored;
    m_workbench.storage.flush(); // it may be the one that is open
    if (!runWithProgress(&m_window, tr("Reading %1…").arg(pathText(path.filename())),
                         [&](const ProgressCallback& /*progress*/) { stored = readProjectFile(path); }))
        return;
    auto& [project, footage] = stored.annotations;
    if (!video)
        video = findVideo(footage);
    if (!video)
        return;
    try {
        inFile(path, [&] { requireWithin(stored.annotations.project, video->info()); });
    } catch (const Error& error) {
        showProblem(&m_window, toText(error.what()));
        return;
    }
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

void ProjectFiles::openDemo()
{
    if (!mayLeave())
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

void ProjectFiles::offerUnnamedWork()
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

bool ProjectFiles::save()
{
    return (!m_workbench.storage.namedPath().empty() && m_workbench.storage.flush().isEmpty()) || saveAs();
}

bool ProjectFiles::saveAs()
{
    QFileDialog dialog(&m_window, tr("Save the Project As"), suggestedPath(QStringLiteral(".goshawk")),
                       tr("Goshawk projects (*.goshawk)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("goshawk")); // before the dialog asks about replacing a file
    if (dialog.exec() != QDialog::Accepted)
        return false;
    try {
        m_workbench.storage.saveAs(toPath(dialog.selectedFiles().front()));
        noteRecentFile(m_workbench.storage.namedPath());
        return true;
    } catch (const Error& error) {
        showProblem(&m_window, toText(error.what()));
        return false;
    }
}

void ProjectFiles::revert(const Snapshot& snapshot)
{
    Project earlier;
    if (runWithProgress(&m_window, tr("Reading the snapshot…"), [&](const ProgressCallback& /*progress*/) {
            earlier = readProjectFile(snapshot.path).annotations.project;
        }))
        revertTo(m_workbench.document, earlier);
}

void ProjectFiles::reportSaveFailure(const QString& cause)
{
    const QString text =
        tr("%1.\n\nYour work is safe in this window, and Goshawk keeps trying. You can also save it elsewhere.")
            .arg(cause);
    if (m_workbench.storage.state() == Storage::State::Failed &&
        ask(&m_window, text, {tr("Save As…")}, tr("Keep Trying")) == 0)
        saveAs();
}

bool ProjectFiles::mayLeave()
{
    if (m_workbench.document.video())
        noteLastFrame(m_workbench.document.info(), m_workbench.player.target());
    Storage& storage = m_workbench.storage;
    if (const QString cause = storage.flush(); !cause.isEmpty()) {
        const int answer = ask(&m_window, tr("%1.\n\nThe latest changes are in this window only.").arg(cause),
                               {tr("Save As…"), tr("Lose Them")});
        return answer == 1 || (answer == 0 && saveAs());
    }
    if (!storage.hasUnnamedWork() || m_workbench.document.project().tracks.empty())
        return true;
    const int answer = ask(&m_window,
                           tr("This work has no file name yet. If you keep it, it is offered back when you next start "
                              "Goshawk or open this video."),
                           {tr("Save As…"), tr("Keep for Later"), tr("Discard")});
    if (answer == 2)
        storage.discardOnClose();
    return answer > 0 || (answer == 0 && saveAs());
}

} // namespace goshawk::ui
