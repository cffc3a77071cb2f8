#pragma once

#include "ui/files/file_chooser.h"

namespace goshawk::ui {

/// Naming, reverting and leaving a project, with the questions that these may need.
class ProjectSaver : public QObject {
    Q_OBJECT

public:
    ProjectSaver(QWidget& window, Workbench& workbench, const FileChooser& chooser);

    bool save();
    bool saveAs();
    void revert(const Snapshot& snapshot);
    /// Asks what is to become of work that has no name or could not be saved. False if the user would rather stay.
    bool mayLeave();

private:
    void reportSaveFailure(const QString& cause);

    QWidget& m_window;
    Workbench& m_workbench;
    const FileChooser& m_chooser;
};

} // namespace goshawk::ui
