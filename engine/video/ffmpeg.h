#pragma once

// FFmpeg's headers with owning pointers, for this folder's sources only.

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/csp.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <opencv2/core/mat.hpp>

#include <array>
#include <memory>
#include <mutex>
#include <string>

namespace goshawk::ffmpeg {

struct Deleter {
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVIOContext* io) const { avio_closep(&io); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

template <class Resource>
using Owner = std::unique_ptr<Resource, Deleter>;

template <class Resource>
Owner<Resource> own(Resource* allocated)
{
    if (!allocated)
        throw std::bad_alloc();
    return Owner<Resource>(allocated);
}

/// Its messages would break into ours; what matters comes back as a status.
inline void silence()
{
    static std::once_flag silenced;
    std::call_once(silenced, av_log_set_level, AV_LOG_QUIET);
}

inline std::string describe(int status)
{
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(status, text.data(), text.size());
    return text.data();
}

/// Throws "`what`: FFmpeg's reason" for a negative status.
inline void check(int status, const char* what)
{
    if (status < 0)
        throw Error(what + (": " + describe(status)));
}

inline Owner<AVFrame> makeFrame(int width, int height, AVPixelFormat format)
{
    auto frame = own(av_frame_alloc());
    frame->width = width;
    frame->height = height;
    frame->format = format;
    check(av_frame_get_buffer(frame.get(), 64), "no memory for a picture");
    return frame;
}

/// `options` are key=value pairs with colons between; those that this codec lacks are ignored.
inline void openCodec(AVCodecContext& codec, const char* options, const char* failure)
{
    silence();
    AVDictionary* parsed = nullptr;
    av_dict_parse_string(&parsed, options, "=", ":", 0);
    const int status = avcodec_open2(&codec, nullptr, &parsed);
    av_dict_free(&parsed);
    check(status, failure);
}

/// YUV is made by BT.601.
Owner<AVFrame> convertImage(const cv::Mat& bgr, AVPixelFormat format);

} // namespace goshawk::ffmpeg
