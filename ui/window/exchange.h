#pragma once

#include "engine/formats/format.h"
#include "ui/window/project_files.h"

namespace goshawk::ui {

/// Adds a file's tracks to the document, and tells the user what was skipped. An empty `format` is found from the file.
void importFile(QWidget* parent, Document& document, const std::filesystem::path& path, std::string_view format);

/// Imports and exports.
class Exchange : public QObject {
    Q_OBJECT

public:
    Exchange(QWidget& window, Workbench& workbench, ProjectFiles& files);

    void importAnnotations();
    void exportAnnotations(const Format& format);
    /// Project files of the user's choice, as one dataset.
    void exportProjects();
    void exportFrames();
    void exportVideo();
    void exportTimings();
    void loadLabels();
    void saveLabels();

    // These give an empty path if the user cancels.
    std::filesystem::path askWhich(const QString& title, const QString& filter);
    /// Suggests the video's name with `suffix`.
    std::filesystem::path askWhereBeside(const QString& title, const QString& suffix, const QStringList& filters);
    /// Throws an Error if writing there would replace the video or a project.
    void requireHarmless(const std::filesystem::path& path) const;
    /// Runs `write` with a progress dialog, and says how it went.
    void exportTo(const std::filesystem::path& path, const std::function<void(const ProgressCallback&, Notes&)>& write);

private:
    std::filesystem::path askWhere(const QString& title, const QString& suggestion, const QStringList& filters);
    /// False if the user would rather not export.
    bool finishTracking();
    /// `gather` runs on another thread.
    void exportAs(const Format& format, const QString& suggestion,
                  const std::function<std::vector<Annotations>(Notes&)>& gather);

    QWidget& m_window;
    Workbench& m_workbench;
    ProjectFiles& m_files;
};

} // namespace goshawk::ui
