#include "ui/window/exchange.h"

#include "engine/core/error.h"
#include "engine/core/output_file.h"
#include "engine/formats/label_file.h"
#include "engine/video/frame_export.h"
#include "ui/canvas/track_render.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"
#include "ui/window/dataset_dialog.h"
#include "ui/window/dialogs.h"

#include <QFileDialog>

#include <ranges>

namespace goshawk::ui {

void importFile(QWidget* parent, Document& document, const std::filesystem::path& path, std::string_view format)
{
    Project imported;
    Notes notes;
    const auto read = [&, vocabulary = document.project().vocabulary](const ProgressCallback& /*progress*/) {
        imported = readAnnotations(path, {.video = &document.info(), .vocabulary = &vocabulary}, notes, format).project;
    };
    if (!runWithProgress(parent, Exchange::tr("Reading annotations…"), read))
        return;
    if (const int renumbered = importTracks(document, imported); renumbered > 0)
        notes.push_back(
            Exchange::tr("%n track(s) got a new id, because theirs was taken", nullptr, renumbered).toStdString());
    Q_EMIT document.message(Exchange::tr("Imported %n track(s)", nullptr, static_cast<int>(imported.tracks.size())));
    showNotes(parent, Exchange::tr("The annotations were imported."), notes);
}

Exchange::Exchange(QWidget& window, Workbench& workbench, ProjectFiles& files)
    : m_window(window), m_workbench(workbench), m_files(files)
{
}

std::filesystem::path Exchange::askWhere(const QString& title, const QString& suggestion, const QStringList& filters)
{
    QFileDialog dialog(&m_window, title, suggestion);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1)); });
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()) : "";
}

std::filesystem::path Exchange::askWhereBeside(const QString& title, const QString& suffix, const QStringList& filters)
{
    return askWhere(title, m_files.suggestedPath(suffix), filters);
}

std::filesystem::path Exchange::askWhich(const QString& title, const QString& filter)
{
    return toPath(QFileDialog::getOpenFileName(&m_window, title, QFileInfo(m_files.suggestedPath({})).path(), filter));
}

void Exchange::requireHarmless(const std::filesystem::path& path) const
{
    requireDifferentFiles(path, m_workbench.document.info().path);
    requireReplaceable(path);
}

bool Exchange::finishTracking()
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

void Exchange::importAnnotations()
{
    QStringList filters{tr("Any format, told by its content (*)")};
    for (const Format& format : formats())
        filters << toText(format.title) + QStringLiteral(" (*)");
    QString filter;
    const QString chosen =
        QFileDialog::getOpenFileName(&m_window, tr("Import Annotations"), QFileInfo(m_files.suggestedPath({})).path(),
                                     filters.join(QStringLiteral(";;")), &filter);
    const qsizetype index = filters.indexOf(filter) - 1;
    if (!chosen.isEmpty())
        importFile(&m_window, m_workbench.document, toPath(chosen),
                   index < 0 ? "" : formats()[static_cast<size_t>(index)].name);
}

void Exchange::exportTo(const std::filesystem::path& path,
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

void Exchange::exportAs(const Format& format, const QString& suggestion,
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
        askWhere(isFolder ? tr("Name a New Folder for %1").arg(title) : tr("Export as %1").arg(title),
                 suggestion + (isFolder ? u'-' + toText(format.name) : extension),
                 {QStringLiteral("%1 (*%2)").arg(title, extension)});
    exportTo(path, [&](const ProgressCallback& progress, Notes& notes) {
        writeAnnotations(gather(notes), path, format, {.dataset = *dataset, .progress = progress}, notes);
    });
}

void Exchange::exportAnnotations(const Format& format)
{
    if (!finishTracking())
        return;
    const Annotations annotations{m_workbench.document.project().snapshot(), m_workbench.document.info()};
    exportAs(format, m_files.suggestedPath({}), [&](Notes& /*notes*/) { return std::vector{annotations}; });
}

void Exchange::exportProjects()
{
    const QStringList projects =
        QFileDialog::getOpenFileNames(&m_window, tr("Choose the Projects"), QFileInfo(m_files.suggestedPath({})).path(),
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

void Exchange::exportFrames()
{
    if (!finishTracking())
        return;
    const std::filesystem::path folder =
        askWhereBeside(tr("Name a Folder for the Frames"), QStringLiteral("-frames"), {tr("Folders (*)")});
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

void Exchange::exportVideo()
{
    if (!finishTracking())
        return;
    const std::filesystem::path path = askWhereBeside(tr("Export the Video with Boxes"), QStringLiteral("-boxes.mp4"),
                                                      {tr("MP4 (*.mp4)"), tr("Matroska (*.mkv)")});
    exportTo(path, [&, project = m_workbench.document.project().snapshot()](const ProgressCallback& progress,
                                                                            Notes& /*notes*/) {
        requireHarmless(path);
        renderTracks(*m_workbench.document.video(), project, path, progress);
    });
}

void Exchange::exportTimings()
{
    const std::filesystem::path path = askWhereBeside(tr("Export the Timing Log"), QStringLiteral("-timings.csv"),
                                                      {tr("CSV (*.csv)"), tr("Chrome trace, for Perfetto (*.json)")});
    exportTo(path,
             [&, journal = m_workbench.tracking.journal()](const ProgressCallback& /*progress*/, Notes& /*notes*/) {
                 requireHarmless(path);
                 journal->exportTo(path);
             });
}

void Exchange::loadLabels()
{
    const std::filesystem::path chosen = askWhich(tr("Load Labels"), tr("Label files (*.json *.txt *.names)"));
    Vocabulary vocabulary;
    if (chosen.empty() ||
        !runWithProgress(&m_window, tr("Reading the labels…"),
                         [&](const ProgressCallback& /*progress*/) { vocabulary = readLabelFile(chosen); }))
        return;
    m_files.shareVocabulary(vocabulary);
    vocabulary.absorb(m_workbench.document.project().vocabulary);
    m_workbench.document.apply(tr("Load Labels"), {.vocabulary = vocabulary});
}

void Exchange::saveLabels()
{
    const QString suggestion = QFileInfo(m_files.suggestedPath({})).path() + u'/' + QLatin1String(sharedLabelFile);
    const std::filesystem::path path = askWhere(tr("Save Labels"), suggestion, {tr("Label files (*.json)")});
    exportTo(path, [&, vocabulary = m_workbench.document.project().vocabulary](const ProgressCallback& /*progress*/,
                                                                               Notes& /*notes*/) {
        requireHarmless(path);
        writeLabelFile(vocabulary, path);
    });
}

} // namespace goshawk::ui
