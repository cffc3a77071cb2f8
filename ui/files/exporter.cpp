#include "ui/files/exporter.h"

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "engine/formats/label_file.h"
#include "engine/video/frame_export.h"
#include "ui/canvas/track_render.h"
#include "ui/dialogs/dataset_dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/model/convert.h"

#include <QFileDialog>

#include <ranges>

namespace goshawk::ui {

Exporter::Exporter(QWidget& window, Workbench& workbench, const FileChooser& chooser)
    : m_window(window), m_workbench(workbench), m_chooser(chooser)
{
}

void Exporter::requireHarmless(const std::filesystem::path& path) const
{
    requireDifferentFiles(path, m_workbench.document.info().path);
    requireReplaceable(path);
}

bool Exporter::finishTracking()
{
    Tracking& tracking = m_workbench.tracking;
    if (!m_workbench.document.project().isStale())
        return true;
    tracking.resume();
    waitWithProgress(&m_window, tr("Tracking the stale spans first…"),
                     [&] { return tracking.isBusy() ? std::optional(tracking.progress()) : std::nullopt; });
    return !m_workbench.document.project().isStale() ||
           ask(&m_window, tr("Some spans have not been tracked yet."), {tr("Export Without Them")}) == 0;
}

void Exporter::exportTo(const std::filesystem::path& path,
                        const std::function<void(const ProgressCallback&, Notes&)>& write)
{
    Notes notes;
    const auto work = [&](const ProgressCallback& progress) {
        requireDifferentFiles(path, m_workbench.document.info().path);
        write(progress, notes);
    };
    if (path.empty() || !runWithProgress(&m_window, tr("Exporting…"), work))
        return;
    Q_EMIT m_workbench.document.message(tr("Exported %1").arg(pathText(path)));
    showNotes(&m_window, tr("The export is complete."), notes);
}

void Exporter::exportFile(const std::filesystem::path& path, const std::function<void(const ProgressCallback&)>& write)
{
    exportTo(path, [&](const ProgressCallback& progress, Notes& /*notes*/) {
        requireHarmless(path);
        write(progress);
    });
}

void Exporter::exportAs(const Format& format, const QString& suggestion,
                        const std::function<std::vector<Annotations>(Notes&)>& gather)
{
    const std::optional<DatasetOptions> dataset =
        format.holds(Format::Images) ? askDatasetOptions(&m_window) : DatasetOptions{};
    if (!dataset)
        return;
    const QString title = toText(format.title);
    const QString extension = toText(format.extension);
    const bool isFolder = extension.isEmpty();
    const std::filesystem::path path =
        m_chooser.askWhere(isFolder ? tr("Name a New Folder for %1").arg(title) : tr("Export as %1").arg(title),
                           suggestion + (isFolder ? u'-' + toText(format.name) : extension),
                           {QStringLiteral("%1 (*%2)").arg(title, extension)});
    exportTo(path, [&](const ProgressCallback& progress, Notes& notes) {
        writeAnnotations(gather(notes), path, format, {.dataset = *dataset, .progress = progress}, notes);
    });
}

void Exporter::exportAnnotations(const Format& format)
{
    if (!finishTracking())
        return;
    const Annotations annotations{m_workbench.document.project().snapshot(), m_workbench.document.info()};
    exportAs(format, m_chooser.suggestedPath({}), [&](Notes& /*notes*/) { return std::vector{annotations}; });
}

void Exporter::exportProjects()
{
    const QStringList projects = QFileDialog::getOpenFileNames(&m_window, tr("Choose the Projects"), m_chooser.folder(),
                                                               tr("Goshawk projects (*.goshawk)"));
    std::vector<const Format*> candidates;
    QStringList titles;
    for (const Format& format :
         formats() | std::views::filter([](const Format& known) { return known.holds(Format::ManyVideos); })) {
        candidates.push_back(&format);
        titles << toText(format.title);
    }
    const int chosen =
        projects.empty() || !finishTracking() ? -1 : ask(&m_window, tr("Which format shall the dataset have?"), titles);
    if (chosen < 0)
        return;
    m_workbench.storage.flush(); // the open project may be among them
    exportAs(*candidates[static_cast<size_t>(chosen)], QFileInfo(projects.front()).path() + QStringLiteral("/dataset"),
             [&](Notes& notes) {
                 std::vector<Annotations> sources;
                 for (const QString& project : projects)
                     sources.push_back(readAnnotations(toPath(project), {}, notes));
                 return sources;
             });
}

void Exporter::exportFrames()
{
    if (!finishTracking())
        return;
    const std::filesystem::path folder =
        m_chooser.askWhereBeside(tr("Name a Folder for the Frames"), QStringLiteral("-frames"), {tr("Folders (*)")});
    exportTo(folder,
             [&, project = m_workbench.document.project().snapshot()](const ProgressCallback& progress, Notes& notes) {
                 std::vector<int> frames;
                 for (const auto& entry : project.tracks)
                     entry.second->forEachSample(0, INT_MAX, [&](int frame, const Sample& sample) {
                         if (sample.isVisible())
                             frames.push_back(frame);
                     });
                 if (frames.empty())
                     throw Error(tr("No frame has a box yet.").toStdString());
                 goshawk::exportFrames(*m_workbench.document.video(), std::move(frames), folder, progress);
                 notes = m_workbench.document.video()->damageNotes();
             });
}

void Exporter::exportVideo()
{
    if (!finishTracking())
        return;
    const std::filesystem::path path = m_chooser.askWhereBeside(
        tr("Export the Video with Boxes"), QStringLiteral("-boxes.mp4"), {tr("MP4 (*.mp4)"), tr("Matroska (*.mkv)")});
    exportFile(path, [&, project = m_workbench.document.project().snapshot()](const ProgressCallback& progress) {
        renderTracks(*m_workbench.document.video(), project, path, progress);
    });
}

void Exporter::exportTimings()
{
    const std::filesystem::path path =
        m_chooser.askWhereBeside(tr("Export the Timing Log"), QStringLiteral("-timings.csv"),
                                 {tr("CSV (*.csv)"), tr("Chrome trace, for Perfetto (*.json)")});
    exportFile(path, [&, journal = m_workbench.tracking.journal()](const ProgressCallback& /*progress*/) {
        journal->exportTo(path);
    });
}

void Exporter::saveLabels()
{
    const QString suggestion = m_chooser.folder() + u'/' + QLatin1String(sharedLabelFile);
    const std::filesystem::path path = m_chooser.askWhere(tr("Save Labels"), suggestion, {tr("Label files (*.json)")});
    exportFile(path, [&, vocabulary = m_workbench.document.project().vocabulary](const ProgressCallback& /*progress*/) {
        writeLabelFile(vocabulary, path);
    });
}

void Exporter::exportPlots(const QString& suffix, const std::function<void(const std::filesystem::path&)>& save)
{
    const std::filesystem::path path =
        m_chooser.askWhereBeside(tr("Save the Plots"), suffix, {tr("Picture (*.png)"), tr("PDF (*.pdf)")});
    if (path.empty())
        return;
    attempt(&m_window, [&] {
        requireHarmless(path);
        save(path);
        Q_EMIT m_workbench.document.message(tr("Saved %1").arg(pathText(path)));
    });
}

} // namespace goshawk::ui
