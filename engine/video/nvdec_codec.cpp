#include "engine/video/nvdec_codec.h"

// With these, FFmpeg's header does not ask for CUDA's.
#define CUDA_VERSION 12000
using CUcontext = void*;
using CUstream = void*;
extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
}

#include <algorithm>
#include <span>

namespace goshawk {
namespace {

const AVHWFramesContext& poolOf(const AVFrame& frame)
{
    return *reinterpret_cast<const AVHWFramesContext*>(frame.hw_frames_ctx->data);
}

AVPixelFormat chooseCuda(AVCodecContext* /*decoder*/, const AVPixelFormat* offered)
{
    while (*offered != AV_PIX_FMT_CUDA && *offered != AV_PIX_FMT_NONE)
        ++offered;
    return *offered;
}

} // namespace

bool suitsNvdec(const VideoInfo& info)
{
    // The standards of these fix every pixel, so the two decoders agree. MPEG-2 and JPEG leave the rounding open.
    constexpr std::array codecs{"h264", "hevc", "vp9", "av1"};
    constexpr std::array formats{"yuv420p", "yuvj420p", "yuv420p10le", "yuv420p12le"};
    const bool hasEvenSides = info.geometry.storedWidth % 2 == 0 && info.geometry.storedHeight % 2 == 0;
    return hasEvenSides && std::ranges::count(codecs, info.codec) > 0 &&
           std::ranges::count(formats, info.pixelFormat) > 0;
}

const AVCodec* findNvdecCodec(AVCodecID id)
{
    // The usual decoder for AV1 is dav1d, which has no acceleration; the one that has bears the codec's own name.
    return avcodec_find_decoder_by_name(avcodec_get_name(id));
}

void attachNvdec(AVCodecContext& decoder, const CudaHandles& handles)
{
    decoder.hw_device_ctx = av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA); // the decoder owns it from here on
    if (!decoder.hw_device_ctx)
        throw Error("this FFmpeg was built without CUDA");
    auto& device = *reinterpret_cast<AVHWDeviceContext*>(decoder.hw_device_ctx->data);
    auto& cuda = *static_cast<AVCUDADeviceContext*>(device.hwctx);
    cuda.cuda_ctx = handles.context;
    cuda.stream = handles.stream;
    ffmpeg::check(av_hwdevice_ctx_init(decoder.hw_device_ctx), "FFmpeg cannot use the GPU");
    decoder.get_format = chooseCuda;
}

bool isInstantRefresh(const AVCodecContext& decoder, const AVPacket& packet)
{
    if (decoder.codec_id != AV_CODEC_ID_H264)
        return false;
    // In MP4 and Matroska each unit follows its length, whose width the header gives; elsewhere it follows 0, 0, 1.
    const int lengthBytes = decoder.extradata_size > 4 && decoder.extradata[0] == 1 ? decoder.extradata[4] % 4 + 1 : 0;
    constexpr std::array<std::uint8_t, 3> startCode{0, 0, 1};
    for (std::span rest(packet.data, static_cast<size_t>(packet.size)); std::ssize(rest) > lengthBytes;) {
        size_t unitBytes = 0;
        for (const std::uint8_t byte : rest.first(static_cast<size_t>(lengthBytes)))
            unitBytes = unitBytes * 256 + byte;
        rest = lengthBytes > 0 ? rest.subspan(static_cast<size_t>(lengthBytes))
                               : std::span(std::ranges::search(rest, startCode).end(), rest.end());
        constexpr int idrSlice = 5; // lower types are slices of other pictures
        if (const int type = rest.empty() ? 0 : rest.front() % 32; type >= 1 && type <= idrSlice)
            return type == idrSlice;
        rest = rest.subspan(std::min(unitBytes, rest.size()));
    }
    return false;
}

AVPixelFormat layoutOf(const AVFrame& frame)
{
    return frame.format == AV_PIX_FMT_CUDA ? poolOf(frame).sw_format : static_cast<AVPixelFormat>(frame.format);
}

std::optional<GpuPlanes> gpuPlanesOf(const AVFrame& frame)
{
    if (frame.format != AV_PIX_FMT_CUDA)
        return std::nullopt;
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(layoutOf(frame));
    return GpuPlanes{frame.data[0], frame.data[1], frame.linesize[0], layout.comp[0].step,
                     static_cast<const AVCUDADeviceContext*>(poolOf(frame).device_ctx->hwctx)->stream};
}

} // namespace goshawk
