#include "ui/files/video_finder.h"

#include "engine/core/text.h"
#include "engine/video/scene.h"
#include "engine/video/video_file.h"
#include "ui/dialogs/dialogs.h"
#include "ui/model/convert.h"

namespace goshawk::ui {

namespace fs = std::filesystem;

fs::path VideoFinder::askForVideo(bool isFolder) const
{
    return isFolder ? m_chooser.askWhichFolder(tr("Open a Folder of Images"))
                    : m_chooser.askWhich(tr("Open a Video or a Project"));
}

std::shared_ptr<const Video> VideoFinder::load(const fs::path& path)
{
    std::shared_ptr<const Video> video;
    const bool isLoaded = runWithProgress(
        &m_window, tr("Reading %1…").arg(pathText(path.filename())), [&](const ProgressCallback& progress) {
            constexpr size_t quickToIndexBytes = size_t{16} << 20U;
            if (std::error_code ignored; is_regular_file(path, ignored) && file_size(path, ignored) > quickToIndexBytes)
                if (const Picture first = peekAtVideoFile(path))
                    Q_EMIT previewed(toImage(first, {}));
            video = openVideo(path, progress);
        });
    Q_EMIT previewed({});
    return isLoaded ? video : nullptr;
}

std::shared_ptr<const Video> VideoFinder::find(const VideoInfo& stored)
{
    if (stored.isGenerated())
        return film(demoScene());
    std::error_code ignored;
    for (fs::path path = stored.path;;) {
        QString trouble = path.empty() ? tr("The project does not say which video it belongs to.")
                                       : tr("The project's video is no longer at %1.").arg(pathText(path));
        QStringList answers{tr("Locate Video…"), tr("Locate Image Folder…")};
        std::shared_ptr<const Video> video = fs::exists(path, ignored) ? load(path) : nullptr;
        if (video) {
            const VideoInfo& found = video->info();
            if (stored.fingerprint == 0 || isSameFootage(stored, found))
                return video;
            trouble = tr("%1 is not the video that this project was made on. It has %2 frames of %3×%4; the project's "
                         "had %5 of %6×%7.")
                          .arg(pathText(path), QString::number(found.frames()), QString::number(found.geometry.width),
                               QString::number(found.geometry.height), QString::number(stored.frames()),
                               QString::number(stored.geometry.width), QString::number(stored.geometry.height));
            if (found.frames() == stored.frames() && found.geometry.width == stored.geometry.width &&
                found.geometry.height == stored.geometry.height)
                answers << tr("It Shows the Same: Use It");
        }
        const int answer = ask(&m_window, trouble, answers);
        if (answer == 2)
            return video;
        path = answer < 0 ? fs::path() : askForVideo(answer == 1);
        if (path.empty())
            return nullptr;
    }
}

fs::path neighbourOf(const fs::path& video, int direction)
{
    std::error_code ignored;
    const fs::path current = video.has_filename() ? video : video.parent_path();
    const auto isBefore = [&](const fs::path& a, const fs::path& b) {
        return direction > 0 ? naturallyBefore(a.native(), b.native()) : naturallyBefore(b.native(), a.native());
    };
    fs::path nearest;
    for (const fs::path& other : fs::directory_iterator(current.parent_path(), ignored)) {
        const bool isVideo = other.extension() == current.extension() || hasVideoExtension(other);
        const bool isAlike =
            is_directory(current, ignored) ? is_directory(other, ignored) : isVideo && is_regular_file(other, ignored);
        if (isAlike && !other.filename().native().starts_with('.') && isBefore(current, other) &&
            (nearest.empty() || isBefore(other, nearest)))
            nearest = other;
    }
    return nearest;
}

} // namespace goshawk::ui
