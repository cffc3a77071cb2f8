#pragma once

#include "ui/files/exporter.h"
#include "ui/files/project_opener.h"

namespace goshawk::ui {

/// All of a window's dealings with files.
struct Files {
    /// `settings` are for new projects.
    Files(QWidget& window, Workbench& workbench, const Settings& settings)
        : chooser(window, workbench), videos(window, chooser), saver(window, workbench, chooser),
          opener(window, workbench, videos, saver, settings), exporter(window, workbench, chooser)
    {
    }

    FileChooser chooser;
    VideoFinder videos;
    ProjectSaver saver;
    ProjectOpener opener;
    Exporter exporter;
};

} // namespace goshawk::ui
