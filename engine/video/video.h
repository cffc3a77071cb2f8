#pragma once

#include "engine/video/picture.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace goshawk {

/// Told how much is done, and of how much. It stops the work by throwing.
using ProgressCallback = std::function<void(std::int64_t done, std::int64_t total)>;

struct VideoInfo {
    static constexpr const char* generated = "generated";

    /// Empty for a generated scene.
    std::filesystem::path path;
    /// Of the pictures' bytes: it survives moving and renaming, and tells different footage apart.
    std::uint32_t fingerprint = 0;
    Geometry geometry;
    std::string codec;
    std::string pixelFormat;
    /// Each frame's real time from the first; rising.
    std::vector<double> timesSeconds;
    /// Rising from 0: the frames at which decoding can begin.
    std::vector<int> entryFrames;

    int frames() const { return static_cast<int>(timesSeconds.size()); }
    /// For files that are made from it: its own name without the extension, or its sequence's.
    std::string name() const;
    bool isGenerated() const { return codec == generated; }
    double framesPerSecond() const;
    /// Where decoding must begin in order to reach `frame`.
    int entryFrameFor(int frame) const;
    /// The frame on show at this time.
    int frameAt(double timeSeconds) const;
    /// Throws an Error if there is no such frame.
    void requireFrame(int frame) const;
    /// For sources without time stamps, all of whose frames stand alone.
    void setEvenFrames(int frames, double framesPerSecond);
};

/// Gives any frame by its number, and the same picture however it was reached. For one thread at a time.
class FrameReader {
public:
    virtual ~FrameReader() = default;
    /// Fastest in rising order.
    virtual Picture read(int frame) = 0;
};

/// An indexed source of frames. It never changes, so threads may share it; it must outlive its readers.
class Video {
public:
    virtual ~Video() = default;
    const VideoInfo& info() const { return m_info; }
    virtual std::unique_ptr<FrameReader> makeReader(int threads) const = 0;
    /// Its pictures lie on that GPU wherever NVDEC can decode them, and else come from the CPU. Null if NVDEC has no
    /// use for such footage. Release them before the reader.
    virtual std::unique_ptr<FrameReader> makeGpuReader(const std::shared_ptr<const CudaHandles>& /*gpu*/) const
    {
        return nullptr;
    }

    /// Its readers report each frame that cannot be decoded, and so repeats the one before.
    void reportDamage(int frame) const;
    /// What to tell the user of those so far: one note, or none.
    std::vector<std::string> damageNotes() const;

protected:
    /// Footage that uses only the low bits of its 16 would be black to the eye and to the tracker.
    void findUnusedBits();

    VideoInfo m_info;

private:
    mutable std::mutex m_mutex;
    mutable std::set<int> m_damagedFrames;
};

bool hasVideoExtension(const std::filesystem::path& path);

/// Opens a video file or a folder of images, or throws an Error that names the cause.
std::shared_ptr<const Video> openVideo(const std::filesystem::path& path, const ProgressCallback& progress = {});

} // namespace goshawk
