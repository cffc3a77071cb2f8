#pragma once

#include "engine/video/demuxer.h"

#include <optional>
#include <set>

namespace goshawk {

/// What the container says of one packet.
struct PacketRecord {
    int64_t pts = 0;
    int64_t dts = 0;
    int64_t positionBytes = 0;
    int sizeBytes = 0;
    int flags = 0;

    static PacketRecord of(const AVPacket& packet)
    {
        return {packet.pts, packet.dts, packet.pos, packet.size, packet.flags};
    }
};

struct DecodedFrame {
    std::shared_ptr<AVFrame> pixels;
    int packet = 0; ///< the packet that it came in, counted from the start of the stream
};

/// Where a stream is decoded.
struct DecoderSite {
    int threads = 1;
    /// With this, any packet that cannot be decoded is an Error, since the cause may be the GPU and not the file.
    const CudaHandles* gpu = nullptr;
};

/// Decodes one stream and says which packet each frame came in. Time stamps may be missing, repeated or changed by a
/// seek; a packet's place in the stream is none of these.
class StreamDecoder {
public:
    /// `demuxer` must stand at the start of the file.
    StreamDecoder(std::unique_ptr<Demuxer> demuxer, const std::filesystem::path& path, int streamIndex,
                  DecoderSite site);

    /// In display order; nothing at the end of the stream.
    std::optional<DecodedFrame> next();
    /// Continues at `packets[target]`, which is a key packet or the first.
    void restartAt(std::span<const PacketRecord> packets, int target);

    /// Exact only with one thread.
    const std::set<int>& refusedPackets() const { return m_refusedPackets; }
    const Demuxer& demuxer() const { return *m_demuxer; }

private:
    void moveTo(std::span<const PacketRecord> packets, int target);
    bool seekTo(const PacketRecord& from, const PacketRecord& target, int packetsBetween);
    void feed();
    void requireSuccessOnGpu(int status) const;

    std::filesystem::path m_path;
    std::unique_ptr<Demuxer> m_demuxer;
    int m_streamIndex;
    ffmpeg::Owner<AVCodecContext> m_codec;
    ffmpeg::Owner<AVPacket> m_packet = ffmpeg::own(av_packet_alloc());
    bool m_packetIsWaiting = false;
    bool m_hasEnded = false;
    int m_nextPacket = 0;
    /// Rises at each restart, which tells the frames that were still in the decoder from the new ones.
    int64_t m_firstStamp = 0;
    std::set<int> m_refusedPackets;
};

} // namespace goshawk
