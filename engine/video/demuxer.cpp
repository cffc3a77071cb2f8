#include "engine/video/demuxer.h"

#include "engine/core/text.h"

#include <cmath>
#include <vector>

namespace goshawk {
namespace {

const int32_t* displayMatrixOf(const AVStream& stream, const AVFrame& frame)
{
    if (const AVFrameSideData* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX))
        return reinterpret_cast<const int32_t*>(own->data);
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
    const AVPacketSideData* shared = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return shared ? reinterpret_cast<const int32_t*>(shared->data) : nullptr;
#else
    return reinterpret_cast<const int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

} // namespace

Demuxer::Demuxer(const std::filesystem::path& path)
{
    ffmpeg::silence();

    // The prefix keeps a ':' in the name from choosing a protocol; an open file keeps '%' from being a pattern.
    const std::string url = "file:" + path.string();
    AVIOContext* io = nullptr;
    if (const int status = avio_open(&io, url.c_str(), AVIO_FLAG_READ); status < 0)
        throw Error(path, ffmpeg::describe(status));
    m_io.reset(io);

    AVFormatContext* format = ffmpeg::own(avformat_alloc_context()).release();
    format->pb = io;
    // No protocol has this name, so playlists and scripts can open nothing further.
    av_opt_set(format, "protocol_whitelist", "none", 0);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "pattern_type", "none", 0);
    const int status = avformat_open_input(&format, url.c_str(), nullptr, &options); // frees `format` if it fails
    av_dict_free(&options);
    if (status < 0)
        throw Error(path, "is not a video, or is too damaged to read (" + ffmpeg::describe(status) + ")");
    m_format.reset(format);
}

void Demuxer::probeStreams()
{
    std::vector<AVDictionary*> options(m_format->nb_streams);
    for (AVDictionary*& ofStream : options)
        av_dict_set_int(&ofStream, "max_pixels", mostPixels, 0);
    // A stream that stays unknown fails later, in its decoder, with a better message.
    avformat_find_stream_info(m_format.get(), options.empty() ? nullptr : options.data());
    for (AVDictionary*& ofStream : options)
        av_dict_free(&ofStream);
}

void Demuxer::keepOnly(int streamIndex)
{
    m_keptStream = streamIndex;
    for (AVStream* stream : streams())
        stream->discard = stream->index == streamIndex ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
}

bool Demuxer::read(AVPacket& packet)
{
    do {
        av_packet_unref(&packet);
        if (av_read_frame(m_format.get(), &packet) < 0)
            return false;
        // An empty packet holds no picture, and a decoder would take it for the end of the stream.
    } while (packet.size == 0 || (m_keptStream >= 0 && packet.stream_index != m_keptStream));
    return true;
}

bool Demuxer::seek(int streamIndex, int64_t timestamp, int64_t positionBytes)
{
    if (isByteStream())
        return positionBytes >= 0 && av_seek_frame(m_format.get(), streamIndex, positionBytes, AVSEEK_FLAG_BYTE) >= 0;
    return timestamp != AV_NOPTS_VALUE &&
           av_seek_frame(m_format.get(), streamIndex, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

bool Demuxer::isByteStream() const
{
    return (m_format->iformat->flags & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS)) != 0;
}

double Demuxer::nominalFramesPerSecond(int streamIndex) const
{
    const AVRational rate = av_guess_frame_rate(m_format.get(), m_format->streams[streamIndex], nullptr);
    return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 25;
}

Geometry Demuxer::geometry(int streamIndex, AVFrame& firstFrame) const
{
    AVStream* stream = m_format->streams[streamIndex];
    Geometry geometry = Geometry::plain(firstFrame.width, firstFrame.height);
    constexpr double widestPixel = 8; // beyond this the header is surely wrong
    const double pixelShape = av_q2d(av_guess_sample_aspect_ratio(m_format.get(), stream, &firstFrame));
    if (pixelShape >= 1 / widestPixel && pixelShape <= widestPixel)
        geometry.width = std::max(1, static_cast<int>(std::lround(geometry.width * pixelShape)));

    if (const int32_t* matrix = displayMatrixOf(*stream, firstFrame)) {
        // A stored point (p, q) is shown at (m0 p + m3 q, m1 p + m4 q).
        geometry.transposed = std::llabs(matrix[1]) > std::llabs(matrix[0]);
        geometry.mirroredX = matrix[geometry.transposed ? 3 : 0] < 0;
        geometry.mirroredY = matrix[geometry.transposed ? 1 : 4] < 0;
    } else if (const AVDictionaryEntry* tag = av_dict_get(firstFrame.metadata, "Orientation", nullptr, 0)) {
        // As a TIFF states it, from 1 to 8.
        const int code = parseNumber<int>(tag->value).value_or(1);
        geometry.transposed = code >= 5 && code <= 8;
        geometry.mirroredX = code == 2 || code == 3 || code == 6 || code == 7;
        geometry.mirroredY = code == 3 || code == 4 || code == 7 || code == 8;
    }
    if (geometry.transposed)
        std::swap(geometry.width, geometry.height);
    return geometry;
}

} // namespace goshawk
