#pragma once

#include "ui/model/workbench.h"

#include <QWidget>

namespace goshawk::ui {

/// Opening, saving and closing, with all the questions that these may need.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    /// `settings` are for new projects.
    ProjectFiles(QWidget& window, Workbench& workbench, const Settings& settings);

    /// A video, a folder of images or a project.
    void open(const std::filesystem::path& path);
    void chooseFile();
    void chooseFolder();
    void openDemo();
    /// The next or the previous video in the folder of this one, with its project if it has one.
    void openNeighbour(int direction);
    /// Labels and attributes that every new project begins with.
    void shareVocabulary(Vocabulary vocabulary) { m_sharedVocabulary = std::move(vocabulary); }
    /// Offers the newest work that was left without a name, if there is any.
    void offerUnnamedWork();

    bool save();
    bool saveAs();
    void revert(const Snapshot& snapshot);
    void reportSaveFailure(const QString& cause);
    /// Asks what is to become of work that has no name or could not be saved. False if the user would rather stay.
    bool mayLeave();

    /// Where file dialogs start, with a name made from the video's.
    QString suggestedPath(const QString& suffix) const;

Q_SIGNALS:
    /// The first picture of a video that is still being indexed; null when that is over.
    void previewed(const QImage& image);

private:
    void openFootage(const std::filesystem::path& path, bool asks = true);
    void openWhereLeft(const std::shared_ptr<const Video>& video, Project project);
    void startProject(const std::shared_ptr<const Video>& video);
    void openProject(const std::filesystem::path& path, std::shared_ptr<const Video> video = nullptr);
    std::shared_ptr<const Video> findVideo(const VideoInfo& stored);
    std::shared_ptr<const Video> loadVideo(const std::filesystem::path& path);
    QString askForVideo(bool isFolder);

    QWidget& m_window;
    Workbench& m_workbench;
    Settings m_settings;
    Vocabulary m_sharedVocabulary;
};

} // namespace goshawk::ui
