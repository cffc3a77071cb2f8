#include "engine/video/picture.h"

#include "engine/video/nvdec_codec.h"
#include "engine/video/packed_pixels.h"
#include "engine/video/scaler.h"

#include <opencv2/core.hpp>

#include <bit>
#include <span>

namespace goshawk {
namespace {

using ffmpeg::own;

/// Calls `visit(highByte, lowByte)` for each sample of a 16-bit grey or RGB picture; false if it is of another kind.
template <class Visit>
bool forEachWideSample(const AVFrame& frame, Visit visit)
{
    const AVPixFmtDescriptor& format = descriptorOf(frame);
    if (format.comp[0].depth != 16 || (format.nb_components != 1 && (format.nb_components != 3 || !isRgb(frame))))
        return false;
    const int high = (format.flags & AV_PIX_FMT_FLAG_BE) != 0 ? 0 : 1;
    for (const AVComponentDescriptor& part : std::span(format.comp, format.nb_components)) {
        for (std::ptrdiff_t y = 0; y < frame.height; ++y) {
            for (std::ptrdiff_t x = 0; x < frame.width; ++x) {
                std::uint8_t* bytes =
                    frame.data[part.plane] + y * frame.linesize[part.plane] + x * part.step + part.offset;
                visit(bytes[high], bytes[1 - high]);
            }
        }
    }
    return true;
}

std::string encodeImage(const AVFrame& frame, AVCodecID codec, const char* options)
{
    const auto encoder = own(avcodec_alloc_context3(avcodec_find_encoder(codec)));
    encoder->width = frame.width;
    encoder->height = frame.height;
    encoder->pix_fmt = static_cast<AVPixelFormat>(frame.format);
    encoder->time_base = {1, 1};
    const auto packet = own(av_packet_alloc());
    constexpr const char* failure = "the image encoder failed";
    ffmpeg::openCodec(*encoder, options, failure);
    ffmpeg::check(avcodec_send_frame(encoder.get(), &frame), failure);
    ffmpeg::check(avcodec_receive_packet(encoder.get(), packet.get()), failure);
    return {packet->data, packet->data + packet->size};
}

ffmpeg::Owner<AVFrame> copyToFrame(const cv::Mat& image, AVPixelFormat format)
{
    auto frame = ffmpeg::makeFrame(image.cols, image.rows, format);
    image.copyTo(cv::Mat(image.size(), image.type(), frame->data[0], static_cast<size_t>(frame->linesize[0])));
    return frame;
}

AVPixelFormat formatOf(const cv::Mat& image)
{
    switch (image.empty() ? -1 : image.type()) {
    case CV_8UC1:
        return AV_PIX_FMT_GRAY8;
    case CV_8UC3:
        return AV_PIX_FMT_BGR24;
    case CV_8UC4:
        return AV_PIX_FMT_BGRA;
    default:
        throw Error("an image must be 8-bit grey, BGR or BGRA, and not empty");
    }
}

} // namespace

Picture::Picture(std::shared_ptr<const AVFrame> frame, const Geometry& geometry)
    : m_frame(std::move(frame)), m_geometry(geometry)
{
}

Picture::Picture(const cv::Mat& image)
    : Picture(copyToFrame(image, formatOf(image)), Geometry::plain(image.cols, image.rows))
{
}

Picture Picture::viewOf(const cv::Mat& image)
{
    auto frame = own(av_frame_alloc());
    frame->format = formatOf(image);
    frame->width = image.cols;
    frame->height = image.rows;
    frame->data[0] = image.data;
    frame->linesize[0] = static_cast<int>(image.step);
    return {std::move(frame), Geometry::plain(image.cols, image.rows)};
}

std::string Picture::pixelFormat() const
{
    return descriptorOf(*m_frame).name;
}

size_t Picture::sizeBytes() const
{
    const auto format = static_cast<AVPixelFormat>(m_frame->format);
    return static_cast<size_t>(av_image_get_buffer_size(format, m_frame->width, m_frame->height, 1));
}

cv::Mat Picture::toBgr() const
{
    const int width = m_geometry.transposed ? m_geometry.height : m_geometry.width;
    const int height = m_geometry.transposed ? m_geometry.width : m_geometry.height;
    // libswscale's vector code writes whole blocks of pixels, past the end of a row.
    cv::Mat padded(height, FFALIGN(width, 64), CV_8UC3);
    convert(*brightened(), {width, height, AV_PIX_FMT_BGR24}, {padded.data}, {static_cast<int>(padded.step)});
    cv::Mat image = padded.colRange(0, width);
    if (m_geometry.transposed)
        image = cv::Mat(image.t());
    if (m_geometry.mirroredX)
        cv::flip(image, image, 1);
    if (m_geometry.mirroredY)
        cv::flip(image, image, 0);
    return image;
}

ColourCoding Picture::colourCoding() const
{
    const AVLumaCoefficients& weights = *av_csp_luma_coeffs_from_avcsp(matrixOf(*m_frame));
    return {static_cast<float>(av_q2d(weights.cr)), static_cast<float>(av_q2d(weights.cb)), sideOf(*m_frame).fullRange};
}

std::optional<GpuPlanes> Picture::gpuPlanes() const
{
    return gpuPlanesOf(*m_frame);
}

void Picture::writeNv12(const Nv12Planes& planes, WorkerPool* pool) const
{
    const bool keepsSize = m_frame->width == m_geometry.storedWidth && m_frame->height == m_geometry.storedHeight;
    if (keepsSize && writePackedAsNv12(*m_frame, planes, pool))
        return;
    convert(*brightened(),
            {m_geometry.storedWidth, m_geometry.storedHeight, AV_PIX_FMT_NV12, sideOf(*m_frame).fullRange},
            {planes.luma, planes.chroma}, {planes.pitchBytes, planes.pitchBytes});
}

ffmpeg::Owner<AVFrame> ffmpeg::convertImage(const cv::Mat& bgr, AVPixelFormat format)
{
    auto frame = makeFrame(bgr.cols, bgr.rows, format);
    convert(*copyToFrame(bgr, AV_PIX_FMT_BGR24), sideOf(*frame), {frame->data[0], frame->data[1], frame->data[2]},
            {frame->linesize[0], frame->linesize[1], frame->linesize[2]});
    return frame;
}

std::string Picture::toPng() const
{
    return encodeImage(*ffmpeg::convertImage(toBgr(), AV_PIX_FMT_RGB24), AV_CODEC_ID_PNG,
                       "compression_level=1:pred=up");
}

std::string Picture::toJpeg() const
{
    return encodeImage(*ffmpeg::convertImage(toBgr(), AV_PIX_FMT_YUVJ420P), AV_CODEC_ID_MJPEG,
                       "qmin=2:qmax=2:huffman=default");
}

int Picture::unusedHighBits() const
{
    unsigned used = 0;
    const bool isWide = forEachWideSample(*m_frame, [&](unsigned high, unsigned low) { used |= high << 8U | low; });
    return isWide ? 16 - static_cast<int>(std::bit_width(used)) : 0;
}

std::shared_ptr<const AVFrame> Picture::brightened() const
{
    if (m_geometry.unusedHighBits == 0)
        return m_frame;
    auto copy = own(av_frame_clone(m_frame.get()));
    ffmpeg::check(av_frame_make_writable(copy.get()), "no memory for a picture");
    forEachWideSample(*copy, [shift = m_geometry.unusedHighBits](std::uint8_t& high, std::uint8_t& low) {
        const int value = std::min((high * 256 + low) << shift, 0xFFFF);
        high = static_cast<std::uint8_t>(value / 256);
        low = static_cast<std::uint8_t>(value % 256);
    });
    return copy;
}

} // namespace goshawk
