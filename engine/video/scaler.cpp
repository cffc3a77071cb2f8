#include "engine/video/scaler.h"

#include "engine/video/nvdec_codec.h"

namespace goshawk {
namespace {

struct Conversion {
    Side from;
    Side to;
    AVColorSpace matrix = AVCOL_SPC_UNSPECIFIED;
    bool operator==(const Conversion&) const = default;
};

ffmpeg::Owner<SwsContext> makeScaler(const Conversion& conversion)
{
    const auto& [from, to, matrix] = conversion;
    auto scaler = ffmpeg::own(sws_alloc_context());
    // The ranges go in before initialising too, because that is when a plain copy is chosen over a conversion.
    for (const auto& [option, value] : {std::pair{"srcw", from.width},
                                        {"srch", from.height},
                                        {"src_format", from.format},
                                        {"src_range", from.fullRange},
                                        {"dstw", to.width},
                                        {"dsth", to.height},
                                        {"dst_format", to.format},
                                        {"dst_range", to.fullRange},
                                        {"sws_flags", SWS_BICUBIC}})
        av_opt_set_int(scaler.get(), option, value, 0);
    ffmpeg::check(sws_init_context(scaler.get(), nullptr, nullptr), "the pixel format cannot be converted");
    const int* coefficients = sws_getCoefficients(matrix);
    constexpr int unchanged = 1 << 16;
    sws_setColorspaceDetails(scaler.get(), coefficients, from.fullRange, coefficients, to.fullRange, 0, unchanged,
                             unchanged);
    return scaler;
}

} // namespace

const AVPixFmtDescriptor& descriptorOf(const AVFrame& frame)
{
    return *av_pix_fmt_desc_get(layoutOf(frame));
}

bool isRgb(const AVFrame& frame)
{
    return (descriptorOf(frame).flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0;
}

Side sideOf(const AVFrame& frame)
{
    const bool grey = descriptorOf(frame).nb_components <= 2;
    const bool jpegFormat = std::string_view(descriptorOf(frame).name).starts_with("yuvj");
    const bool fullRange =
        jpegFormat || frame.color_range == AVCOL_RANGE_JPEG || (grey && frame.color_range == AVCOL_RANGE_UNSPECIFIED);
    return {frame.width, frame.height, frame.format, fullRange && !isRgb(frame)};
}

AVColorSpace matrixOf(const AVFrame& frame)
{
    switch (isRgb(frame) ? AVCOL_SPC_UNSPECIFIED : frame.colorspace) {
    case AVCOL_SPC_BT709:
    case AVCOL_SPC_FCC:
    case AVCOL_SPC_SMPTE240M:
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return frame.colorspace;
    default:
        return AVCOL_SPC_BT470BG;
    }
}

void convert(const AVFrame& frame, const Side& to, std::array<std::uint8_t*, 4> planes, std::array<int, 4> pitches)
{
    // Setting a scaler up costs more than using it, and a thread nearly always repeats its last conversion.
    thread_local Conversion last;
    thread_local ffmpeg::Owner<SwsContext> scaler;
    if (const Conversion conversion{sideOf(frame), to, matrixOf(frame)}; conversion != last) {
        scaler = makeScaler(conversion);
        last = conversion;
    }
    ffmpeg::check(sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, planes.data(), pitches.data()),
                  "the picture cannot be converted");
}

} // namespace goshawk
