#include "engine/video/stream_decoder.h"

#include "engine/video/nvdec_codec.h"

#include <fmt/format.h>

#include <utility>

namespace goshawk {
namespace {

bool isSamePacket(const PacketRecord& record, const AVPacket& packet)
{
    if (record.sizeBytes != packet.size)
        return false;
    if (record.positionBytes >= 0)
        return record.positionBytes == packet.pos;
    return record.pts != AV_NOPTS_VALUE && record.pts == packet.pts;
}

} // namespace

StreamDecoder::StreamDecoder(std::unique_ptr<Demuxer> demuxer, const std::filesystem::path& path, int streamIndex,
                             DecoderSite site)
    : m_path(path), m_demuxer(std::move(demuxer)), m_streamIndex(streamIndex)
{
    if (std::cmp_greater_equal(streamIndex, m_demuxer->streams().size()))
        throw Error(path, "has no video stream");
    m_demuxer->keepOnly(streamIndex);
    const AVCodecParameters& parameters = *m_demuxer->streams()[static_cast<size_t>(streamIndex)]->codecpar;
    const AVCodec* codec = site.gpu ? findNvdecCodec(parameters.codec_id) : avcodec_find_decoder(parameters.codec_id);
    if (!codec)
        throw Error(path,
                    fmt::format("FFmpeg has no decoder for its codec ({})", avcodec_get_name(parameters.codec_id)));
    if (int64_t{parameters.width} * parameters.height > mostPixels)
        throw Error(path, fmt::format("its {}x{} pictures are over the limit of {} pixels", parameters.width,
                                      parameters.height, mostPixels));
    m_codec = ffmpeg::own(avcodec_alloc_context3(codec));
    int status = avcodec_parameters_to_context(m_codec.get(), &parameters);
    m_codec->thread_count = site.threads;
    m_codec->max_pixels = mostPixels;
    if (site.gpu)
        attachNvdec(*m_codec, *site.gpu);
    if (status >= 0)
        status = avcodec_open2(m_codec.get(), codec, nullptr);
    if (status < 0)
        throw Error(path, "its video stream cannot be decoded: " + ffmpeg::describe(status));
}

std::optional<DecodedFrame> StreamDecoder::next()
{
    auto frame = ffmpeg::own(av_frame_alloc());
    for (;;) {
        const int status = avcodec_receive_frame(m_codec.get(), frame.get());
        if (status == AVERROR_EOF)
            return std::nullopt;
        requireSuccessOnGpu(status);
        if (status == AVERROR(ENOMEM))
            throw std::bad_alloc();
        if (status < 0) {
            feed(); // more input is needed, or the last packet was damaged
        } else if (frame->pts >= m_firstStamp && frame->pts < m_firstStamp + m_nextPacket) {
            const auto packet = static_cast<int>(frame->pts - m_firstStamp);
            return DecodedFrame{std::move(frame), packet};
        }
    }
}

void StreamDecoder::requireSuccessOnGpu(int status) const
{
    if (m_codec->hw_device_ctx && status != AVERROR(EAGAIN))
        ffmpeg::check(status, "NVDEC failed");
}

void StreamDecoder::feed()
{
    if (!m_packetIsWaiting && !m_demuxer->read(*m_packet)) {
        avcodec_send_packet(m_codec.get(), nullptr);
        m_hasEnded = true;
        return;
    }
    // Decoders hand a packet's pts to its frame through any reordering, so it can carry the packet's number.
    m_packet->pts = m_firstStamp + m_nextPacket;
    m_packet->dts = AV_NOPTS_VALUE;
    const int status = avcodec_send_packet(m_codec.get(), m_packet.get());
    requireSuccessOnGpu(status);
    m_packetIsWaiting = status == AVERROR(EAGAIN);
    if (status < 0 && !m_packetIsWaiting)
        m_refusedPackets.insert(m_nextPacket);
    if (!m_packetIsWaiting)
        ++m_nextPacket;
}

bool StreamDecoder::seekTo(const PacketRecord& from, const PacketRecord& target, int packetsBetween)
{
    if (!m_demuxer->seek(m_streamIndex, from.pts != AV_NOPTS_VALUE ? from.pts : from.dts, from.positionBytes))
        return false;
    // A seek may land up to a group of pictures early.
    constexpr int slackPackets = 1000;
    for (int left = packetsBetween + slackPackets; left > 0 && m_demuxer->read(*m_packet); --left) {
        if (isSamePacket(target, *m_packet))
            return true;
        if (target.positionBytes >= 0 && m_packet->pos > target.positionBytes)
            break;
    }
    return false;
}

void StreamDecoder::restartAt(std::span<const PacketRecord> packets, int target)
{
    moveTo(packets, target);
    m_nextPacket = target;
    m_firstStamp += int64_t{1} << 32U;
    // After a flush FFmpeg's H.264 decoder sets NVDEC up anew, which takes longer than a group of pictures.
    if (std::exchange(m_hasEnded, false) || !m_codec->hw_device_ctx || !isInstantRefresh(*m_codec, *m_packet))
        avcodec_flush_buffers(m_codec.get());
}

void StreamDecoder::moveTo(std::span<const PacketRecord> packets, int target)
{
    const PacketRecord& wanted = packets[static_cast<size_t>(target)];
    // Containers seek only roughly, so aim further and further back until the packet itself comes by.
    for (int back = 0; back < std::max(target, 1); back = 8 * back + 8) {
        m_packetIsWaiting = seekTo(packets[static_cast<size_t>(target - back)], wanted, back);
        if (m_packetIsWaiting)
            return;
    }
    m_demuxer = std::make_unique<Demuxer>(m_path);
    m_demuxer->probeStreams();
    m_demuxer->keepOnly(m_streamIndex);
    for (int packet = 0; packet <= target; ++packet)
        m_packetIsWaiting = m_demuxer->read(*m_packet);
    if (!m_packetIsWaiting || m_packet->size != wanted.sizeBytes)
        throw Error(m_path, "has changed since it was opened");
}

} // namespace goshawk
