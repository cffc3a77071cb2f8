#pragma once

#include "ui/files/project_saver.h"
#include "ui/files/video_finder.h"

namespace goshawk::ui {

/// Opening videos and projects, with the questions that this may need.
class ProjectOpener : public QObject {
    Q_OBJECT

public:
    /// `settings` are for new projects.
    ProjectOpener(QWidget& window, Workbench& workbench, VideoFinder& videos, ProjectSaver& saver,
                  const Settings& settings);

    /// A video, a folder of images or a project.
    void open(const std::filesystem::path& path);
    void choose(bool isFolder);
    void openDemo();
    /// The next or the previous video in the folder of this one, with its project if it has one.
    void openNeighbour(int direction);
    /// Labels and attributes that every new project begins with.
    void shareVocabulary(Vocabulary vocabulary) { m_sharedVocabulary = std::move(vocabulary); }
    /// Offers the newest work that was left without a name, if there is any.
    void offerUnnamedWork();

private:
    void openFootage(const std::filesystem::path& path, bool asks = true);
    void openWhereLeft(const std::shared_ptr<const Video>& video, Project project);
    void startProject(const std::shared_ptr<const Video>& video);
    void openProject(const std::filesystem::path& path, std::shared_ptr<const Video> video = nullptr);

    QWidget& m_window;
    Workbench& m_workbench;
    VideoFinder& m_videos;
    ProjectSaver& m_saver;
    Settings m_settings;
    Vocabulary m_sharedVocabulary;
};

} // namespace goshawk::ui
