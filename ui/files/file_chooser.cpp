#include "ui/files/file_chooser.h"

#include "ui/model/convert.h"

#include <QFileDialog>

namespace goshawk::ui {

namespace fs = std::filesystem;

fs::path projectBeside(const fs::path& video)
{
    return fs::path(video.has_filename() ? video : video.parent_path()).replace_extension(".goshawk");
}

QString FileChooser::suggestedPath(const QString& suffix) const
{
    const fs::path named = m_workbench.storage.namedPath();
    const fs::path& video = m_workbench.document.info().path;
    fs::path base = !named.empty() ? named : !video.empty() ? projectBeside(video) : "demo";
    return pathText(base.replace_extension()) + suffix;
}

QString FileChooser::folder() const
{
    return QFileInfo(suggestedPath({})).path();
}

fs::path FileChooser::askWhich(const QString& title, const QString& filter) const
{
    return toPath(QFileDialog::getOpenFileName(&m_window, title, folder(), filter));
}

fs::path FileChooser::askWhichFolder(const QString& title) const
{
    return toPath(QFileDialog::getExistingDirectory(&m_window, title, folder()));
}

fs::path FileChooser::askWhere(const QString& title, const QString& suggestion, const QStringList& filters) const
{
    QFileDialog dialog(&m_window, title, suggestion);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix()); // before the dialog asks about replacing a file
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1)); });
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()) : "";
}

fs::path FileChooser::askWhereBeside(const QString& title, const QString& suffix, const QStringList& filters) const
{
    return askWhere(title, suggestedPath(suffix), filters);
}

} // namespace goshawk::ui
