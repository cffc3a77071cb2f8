#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

namespace goshawk::ui {

/// Where Save As suggests to put a video's project, and so where one is looked for.
std::filesystem::path projectBeside(const std::filesystem::path& video);

/// Asks the user for files, starting beside the open project or video. A path is empty if they cancel.
class FileChooser {
public:
    FileChooser(QWidget& window, const Workbench& workbench) : m_window(window), m_workbench(workbench) {}

    /// The project's or the video's path, with `suffix` in place of its extension.
    QString suggestedPath(const QString& suffix) const;
    QString folder() const;

    std::filesystem::path askWhich(const QString& title, const QString& filter = {}) const;
    std::filesystem::path askWhichFolder(const QString& title) const;
    std::filesystem::path askWhere(const QString& title, const QString& suggestion, const QStringList& filters) const;
    /// Suggests suggestedPath().
    std::filesystem::path askWhereBeside(const QString& title, const QString& suffix, const QStringList& filters) const;

private:
    QWidget& m_window;
    const Workbench& m_workbench;
};

} // namespace goshawk::ui
