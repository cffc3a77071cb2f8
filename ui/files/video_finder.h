#pragma once

#include "ui/files/file_chooser.h"

namespace goshawk::ui {

/// Opens videos with a progress dialog, and asks for those that have moved.
class VideoFinder : public QObject {
    Q_OBJECT

public:
    VideoFinder(QWidget& window, const FileChooser& chooser) : m_window(window), m_chooser(chooser) {}

    /// Null if it was cancelled, or if it failed, which the user has then been told.
    std::shared_ptr<const Video> load(const std::filesystem::path& path);
    /// The video that a project was made on; null if the user gives up.
    std::shared_ptr<const Video> find(const VideoInfo& stored);
    /// Empty if the user cancels.
    std::filesystem::path askForVideo(bool isFolder) const;

Q_SIGNALS:
    /// The first picture of a video that is still being indexed; null when that is over.
    void previewed(const QImage& image);

private:
    QWidget& m_window;
    const FileChooser& m_chooser;
};

/// Among files, the next with a video's extension; among folders, the next folder. Empty if there is none.
std::filesystem::path neighbourOf(const std::filesystem::path& video, int direction);

} // namespace goshawk::ui
