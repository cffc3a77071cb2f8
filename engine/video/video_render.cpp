#include "engine/core/output_file.h"
#include "engine/video/ffmpeg.h"
#include "engine/video/frame_export.h"

namespace goshawk {
namespace {

using ffmpeg::check;
using ffmpeg::own;

/// The finest that MPEG-4 allows, and a multiple of the common frame rates.
constexpr int ticksPerSecond = 60'000;
constexpr const char* failure = "cannot be written";

class VideoWriter {
public:
    VideoWriter(const OutputFile& file, const std::filesystem::path& name, const VideoInfo& info)
        : m_format(own(avformat_alloc_context()).release(), avformat_free_context)
    {
        m_format->oformat = av_guess_format(nullptr, name.filename().c_str(), nullptr);
        // Not every build of FFmpeg has an H.264 encoder that needs no special hardware.
        const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
        codec = codec ? codec : avcodec_find_encoder(AV_CODEC_ID_MPEG4);
        if (!m_format->oformat || avformat_query_codec(m_format->oformat, codec->id, FF_COMPLIANCE_NORMAL) != 1 ||
            std::string_view(m_format->oformat->name) == "avi")
            throw Error("the name must end in .mp4, .mov or .mkv");
        m_codec = own(avcodec_alloc_context3(codec));
        m_codec->width = info.geometry.width;
        m_codec->height = info.geometry.height;
        // Halved chroma, which every player reads, needs even sides.
        m_codec->pix_fmt = codec->id == AV_CODEC_ID_H264 && (m_codec->width % 2 != 0 || m_codec->height % 2 != 0)
                               ? AV_PIX_FMT_YUV444P
                               : AV_PIX_FMT_YUV420P;
        m_codec->colorspace = AVCOL_SPC_SMPTE170M;
        m_codec->color_range = AVCOL_RANGE_MPEG;
        m_codec->time_base = {1, ticksPerSecond};
        m_codec->framerate = av_d2q(info.framesPerSecond(), ticksPerSecond);
        m_codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        ffmpeg::openCodec(*m_codec,
                          codec->id == AV_CODEC_ID_H264 ? "threads=auto:preset=veryfast:crf=20:bf=0"
                                                        : "threads=auto:qmin=3:qmax=3",
                          failure);
        m_frameTicks = std::max<std::int64_t>(1, std::llround(ticksPerSecond / info.framesPerSecond()));

        AVStream* stream = avformat_new_stream(m_format.get(), nullptr);
        check(avcodec_parameters_from_context(stream->codecpar, m_codec.get()), failure);
        stream->time_base = m_codec->time_base;
        check(avio_open(&m_format->pb, ("file:" + file.placeOfBytes().string()).c_str(), AVIO_FLAG_WRITE), failure);
        m_io.reset(m_format->pb);
        check(avformat_write_header(m_format.get(), nullptr), failure);
    }

    void write(const cv::Mat& bgr, double timeSeconds)
    {
        const auto frame = ffmpeg::convertImage(bgr, m_codec->pix_fmt);
        frame->pts = m_lastTick = std::max<std::int64_t>(m_lastTick + 1, std::llround(timeSeconds * ticksPerSecond));
        encode(frame.get());
    }

    void finish()
    {
        encode(nullptr);
        check(av_write_trailer(m_format.get()), failure);
        AVIOContext* io = m_io.release();
        check(avio_closep(&io), failure);
    }

private:
    void encode(const AVFrame* frame)
    {
        check(avcodec_send_frame(m_codec.get(), frame), failure);
        for (const auto packet = own(av_packet_alloc()); avcodec_receive_packet(m_codec.get(), packet.get()) >= 0;) {
            packet->duration = m_frameTicks; // or the last frame would be cut off
            av_packet_rescale_ts(packet.get(), m_codec->time_base, m_format->streams[0]->time_base);
            check(av_interleaved_write_frame(m_format.get(), packet.get()), failure);
        }
    }

    ffmpeg::Owner<AVIOContext> m_io;
    std::unique_ptr<AVFormatContext, void (*)(AVFormatContext*)> m_format;
    ffmpeg::Owner<AVCodecContext> m_codec;
    std::int64_t m_lastTick = -1;
    std::int64_t m_frameTicks = 1;
};

} // namespace

void renderVideo(const Video& video, const std::filesystem::path& path,
                 const std::function<void(cv::Mat&, int)>& decorate, const ProgressCallback& progress)
{
    const VideoInfo& info = video.info();
    requireDifferentFiles(path, info.path);
    OutputFile file(path);
    const auto reader = video.makeReader(2);
    inFile(path, [&] {
        VideoWriter writer(file, path, info);
        for (int frame = 0; frame < info.frames(); ++frame) {
            cv::Mat image = reader->read(frame).toBgr();
            decorate(image, frame);
            writer.write(image, info.timesSeconds[static_cast<size_t>(frame)]);
            progress(frame + 1, info.frames());
        }
        writer.finish();
    });
    file.commit();
}

} // namespace goshawk
