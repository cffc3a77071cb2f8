#include "engine/tracking/frame.h"

#include "engine/core/error.h"

namespace goshawk {
namespace {

FrameView shapeOf(const Geometry& geometry)
{
    FrameView view{};
    view.storedWidth = geometry.storedWidth;
    view.storedHeight = geometry.storedHeight;
    view.displayedSizePx = {real(geometry.width), real(geometry.height)};
    const Vec2 storedAcross{real(geometry.storedWidth), 0};
    const Vec2 storedDown{0, real(geometry.storedHeight)};
    const Vec2 wholeX = geometry.transposed ? storedDown : storedAcross;
    const Vec2 wholeY = geometry.transposed ? storedAcross : storedDown;
    view.storedOrigin = wholeX * (geometry.mirroredX ? 1.0F : 0.0F) + wholeY * (geometry.mirroredY ? 1.0F : 0.0F);
    view.storedPerX = wholeX / Vec2{real(geometry.width), real(geometry.width)} * (geometry.mirroredX ? -1.0F : 1.0F);
    view.storedPerY = wholeY / Vec2{real(geometry.height), real(geometry.height)} * (geometry.mirroredY ? -1.0F : 1.0F);
    return view;
}

YuvDecoding decodingOf(const ColourCoding& coding)
{
    const float chromaScale = coding.fullRange ? 1.0F / 255 : 1.0F / 224;
    const float greenWeight = 1 - coding.redWeight - coding.blueWeight;
    const float redPerV = 2 * (1 - coding.redWeight) * chromaScale;
    const float bluePerU = 2 * (1 - coding.blueWeight) * chromaScale;
    return {.lumaZero = coding.fullRange ? 0.0F : 16.0F,
            .lumaScale = coding.fullRange ? 1.0F / 255 : 1.0F / 219,
            .redPerV = redPerV,
            .greenPerU = -bluePerU * coding.blueWeight / greenWeight,
            .greenPerV = -redPerV * coding.redWeight / greenWeight,
            .bluePerU = bluePerU};
}

} // namespace

Frame::Frame(Device& device, const Geometry& geometry)
    : m_roomBytes(sizeBytes(geometry)), m_storage(device.makeFrameStorage(m_roomBytes))
{
}

Frame::Frame(Device& device, const Picture& picture, int number) : Frame(device, picture.geometry())
{
    load(picture, number);
}

size_t Frame::sizeBytes(const Geometry& geometry)
{
    return shapeOf(geometry).sizeBytes();
}

void Frame::load(const Picture& picture, int number, WorkerPool* pool)
{
    if (sizeBytes(picture.geometry()) > m_roomBytes)
        throw Error("a frame was given a larger picture than it was made for");
    m_view = shapeOf(picture.geometry());
    m_view.bytes = m_storage->deviceBytes();
    const FrameLevel first = m_view.level(0);
    if (const std::optional<GpuPlanes> decoded = picture.gpuPlanes())
        m_storage->take(m_view, *decoded);
    else
        m_storage->write(m_view, [&](std::uint8_t* bytes) {
            picture.writeNv12({bytes, bytes + first.chromaOffsetBytes(), first.pitchBytes()}, pool);
        });
    m_view.colours = decodingOf(picture.colourCoding());
    m_number = number;
}

} // namespace goshawk
