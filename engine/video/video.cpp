#include "engine/video/video.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/video/image_folder.h"
#include "engine/video/video_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace goshawk {

std::string VideoInfo::name() const
{
    std::error_code ignored;
    if (path.empty() || !is_directory(path, ignored))
        return path.empty() ? "video" : path.stem().string();
    const std::filesystem::path folder = weakly_canonical(path / ".", ignored);
    return (isImageSubfolder(folder.filename().native()) ? folder.parent_path() : folder).filename();
}

double VideoInfo::framesPerSecond() const
{
    constexpr double forOneFrame = 25;
    return frames() > 1 ? (frames() - 1) / timesSeconds.back() : forOneFrame;
}

int VideoInfo::entryFrameFor(int frame) const
{
    return *std::prev(std::ranges::upper_bound(entryFrames, frame));
}

int VideoInfo::frameAt(double timeSeconds) const
{
    return std::max(0,
                    static_cast<int>(std::ranges::upper_bound(timesSeconds, timeSeconds) - timesSeconds.begin()) - 1);
}

void VideoInfo::requireFrame(int frame) const
{
    if (frame < 0 || frame >= frames())
        throw Error(path, fmt::format("has no frame {}; its frames are 0 to {}", frame, frames() - 1));
}

void VideoInfo::setEvenFrames(int frames, double framesPerSecond)
{
    for (int frame = 0; frame < frames; ++frame) {
        timesSeconds.push_back(frame / framesPerSecond);
        entryFrames.push_back(frame);
    }
}

void Video::reportDamage(int frame) const
{
    const std::scoped_lock lock(m_mutex);
    m_damagedFrames.insert(frame);
}

std::vector<std::string> Video::damageNotes() const
{
    const std::scoped_lock lock(m_mutex);
    if (m_damagedFrames.empty())
        return {};
    return {fmt::format("{}: {} damaged frame(s), the first of them {}, repeat the one before; other programs may skip "
                        "them, and so count differently",
                        m_info.path.string(), m_damagedFrames.size(), *m_damagedFrames.begin())};
}

void Video::findUnusedBits()
{
    if (m_info.pixelFormat.find("16") == std::string::npos && m_info.pixelFormat.find("48") == std::string::npos)
        return;
    // From three places, so that a fade from black is not taken for a dim camera.
    const auto reader = makeReader(1);
    int unused = 16;
    for (const int frame : {0, m_info.frames() / 2, m_info.frames() - 1})
        unused = std::min(unused, reader->read(frame).unusedHighBits());
    // Cameras have 8, 10, 12 or 14 bits.
    m_info.geometry.unusedHighBits = std::min(unused, 8) / 2 * 2;
}

bool hasVideoExtension(const std::filesystem::path& path)
{
    constexpr std::array extensions{".mp4", ".m4v",  ".mov", ".mkv", ".webm", ".avi",  ".ts",  ".mts", ".m2ts",
                                    ".mpg", ".mpeg", ".wmv", ".flv", ".mxf",  ".h264", ".ogv", ".y4m"};
    return std::ranges::count(extensions, lowerCase(path.extension().native())) > 0;
}

std::shared_ptr<const Video> openVideo(const std::filesystem::path& path, const ProgressCallback& progress)
{
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error)
        throw Error(path, error.message());
    if (is_directory(status))
        return openImageFolder(path);
    if (!is_regular_file(status))
        throw Error(path, "is a pipe or a device; only files and folders can be read in any order");
    return openVideoFile(path, progress);
}

} // namespace goshawk
