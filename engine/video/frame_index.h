#pragma once

#include "engine/video/stream_decoder.h"
#include "engine/video/video.h"

#include <vector>

namespace goshawk {

/// Which packet of a file holds which frame.
struct FrameIndex {
    static constexpr int notShown = -1;

    int streamIndex = 0;
    std::vector<PacketRecord> packets;
    std::vector<int> frameOfPacket;
    /// The packet to start at for each of `info.entryFrames`.
    std::vector<int> entryPackets;
    VideoInfo info;
};

/// Numbers the frames as a straight decode gives them: from the time stamps where these can be trusted, which takes
/// no decoding, and otherwise by decoding the whole stream.
FrameIndex indexVideoFile(const std::filesystem::path& path, const ProgressCallback& progress);

/// A moving picture, and neither cover art nor text.
bool isFootage(const AVStream& stream);

StreamDecoder openStream(const std::filesystem::path& path, int streamIndex, DecoderSite site);

} // namespace goshawk
