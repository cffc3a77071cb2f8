#pragma once

#include "engine/formats/format.h"
#include "ui/files/file_chooser.h"

namespace goshawk::ui {

/// The exports, each from its questions to its report.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(QWidget& window, Workbench& workbench, const FileChooser& chooser);

    void exportAnnotations(const Format& format);
    /// Project files of the user's choice, as one dataset.
    void exportProjects();
    void exportFrames();
    void exportVideo();
    void exportTimings();
    void saveLabels();
    /// `save` runs on this thread, since it paints a widget.
    void exportPlots(const QString& suffix, const std::function<void(const std::filesystem::path&)>& save);

    /// Runs `write` with a progress dialog, unless the path is empty or harmful, and says how it went.
    void exportFile(const std::filesystem::path& path, const std::function<void(const ProgressCallback&)>& write);

private:
    /// Throws an Error if writing there would replace the video or a project.
    void requireHarmless(const std::filesystem::path& path) const;
    /// exportFile(), for a writer that checks its own place.
    void exportTo(const std::filesystem::path& path, const std::function<void(const ProgressCallback&, Notes&)>& write);
    /// False if the user would rather not export.
    bool finishTracking();
    /// `gather` runs on another thread.
    void exportAs(const Format& format, const QString& suggestion,
                  const std::function<std::vector<Annotations>(Notes&)>& gather);

    QWidget& m_window;
    Workbench& m_workbench;
    const FileChooser& m_chooser;
};

} // namespace goshawk::ui
