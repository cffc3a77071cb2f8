#pragma once

#include "engine/video/ffmpeg.h"
#include "engine/video/picture.h"

#include <filesystem>
#include <span>

namespace goshawk {

/// The packets of one file. It opens that file and nothing else, whatever the file refers to.
class Demuxer {
public:
    explicit Demuxer(const std::filesystem::path& path);

    /// Reads ahead to fill in what the container's header leaves out.
    void probeStreams();
    /// Drops the packets of all other streams from here on.
    void keepOnly(int streamIndex);
    /// False at the end of the file, or of its readable part.
    bool read(AVPacket& packet);
    /// Moves to this packet or to one before it, as far as the container can tell.
    bool seek(int streamIndex, int64_t timestamp, int64_t positionBytes);

    std::span<AVStream* const> streams() const { return {m_format->streams, m_format->nb_streams}; }
    /// True for transport and raw streams, which have no index and whose time stamps may jump.
    bool isByteStream() const;
    double nominalFramesPerSecond(int streamIndex) const;
    Geometry geometry(int streamIndex, AVFrame& firstFrame) const;

private:
    ffmpeg::Owner<AVIOContext> m_io; // outlives m_format, which reads through it
    ffmpeg::Owner<AVFormatContext> m_format;
    int m_keptStream = -1;
};

} // namespace goshawk
