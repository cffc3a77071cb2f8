#include "ui/files/imports.h"

#include "engine/formats/format.h"
#include "engine/formats/label_file.h"
#include "ui/dialogs/dialogs.h"
#include "ui/model/convert.h"
#include "ui/model/track_commands.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace goshawk::ui {
namespace {

struct Import {
    Q_DECLARE_TR_FUNCTIONS(Import)
};

} // namespace

void importFile(QWidget* parent, Document& document, const std::filesystem::path& path, std::string_view format)
{
    Project imported;
    Notes notes;
    const auto read = [&, vocabulary = document.project().vocabulary](const ProgressCallback& /*progress*/) {
        imported = readAnnotations(path, {.video = &document.info(), .vocabulary = &vocabulary}, notes, format).project;
    };
    if (!runWithProgress(parent, Import::tr("Reading annotations…"), read))
        return;
    if (const int renumbered = importTracks(document, imported); renumbered > 0)
        notes.push_back(
            Import::tr("%n track(s) got a new id, because theirs was taken", nullptr, renumbered).toStdString());
    Q_EMIT document.message(Import::tr("Imported %n track(s)", nullptr, static_cast<int>(imported.tracks.size())));
    showNotes(parent, Import::tr("The annotations were imported."), notes);
}

void importChosenFile(QWidget* parent, Document& document, const FileChooser& chooser)
{
    QStringList filters{Import::tr("Any format, told by its content (*)")};
    for (const Format& format : formats())
        filters << toText(format.title) + QStringLiteral(" (*)");
    QString filter;
    const QString chosen = QFileDialog::getOpenFileName(parent, Import::tr("Import Annotations"), chooser.folder(),
                                                        filters.join(QStringLiteral(";;")), &filter);
    const qsizetype index = filters.indexOf(filter) - 1;
    if (!chosen.isEmpty())
        importFile(parent, document, toPath(chosen), index < 0 ? "" : formats()[static_cast<size_t>(index)].name);
}

std::optional<Vocabulary> loadChosenLabels(QWidget* parent, Document& document, const FileChooser& chooser)
{
    const std::filesystem::path chosen =
        chooser.askWhich(Import::tr("Load Labels"), Import::tr("Label files (*.json *.txt *.names)"));
    Vocabulary vocabulary;
    if (chosen.empty() ||
        !runWithProgress(parent, Import::tr("Reading the labels…"),
                         [&](const ProgressCallback& /*progress*/) { vocabulary = readLabelFile(chosen); }))
        return std::nullopt;
    Vocabulary joined = vocabulary;
    joined.absorb(document.project().vocabulary);
    document.apply(Import::tr("Load Labels"), {.vocabulary = joined});
    return vocabulary;
}

} // namespace goshawk::ui
