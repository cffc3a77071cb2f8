#pragma once

#include "engine/video/nvdec.h"

#include <opencv2/core/mat.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

struct AVFrame;

namespace goshawk {

class WorkerPool;

/// How stored pixels become the displayed picture: stretched, then transposed, then mirrored.
struct Geometry {
    int storedWidth = 0;
    int storedHeight = 0;
    int width = 0;
    int height = 0;
    bool transposed = false;
    bool mirroredX = false;
    bool mirroredY = false;
    /// Of 16-bit samples; they are shifted up by as many.
    int unusedHighBits = 0;

    static Geometry plain(int width, int height) { return {width, height, width, height}; }
    bool operator==(const Geometry&) const = default;
};

/// What the bytes of a YUV picture mean.
struct ColourCoding {
    float redWeight = 0.299F;
    float blueWeight = 0.114F;
    bool fullRange = false;
};

/// 8-bit luma and interleaved half-size chroma, in the stored orientation.
struct Nv12Planes {
    std::uint8_t* luma = nullptr;
    std::uint8_t* chroma = nullptr;
    int pitchBytes = 0;
};

/// One decoded frame, in whatever pixel format it came. Copies share the pixels, which never change.
class Picture {
public:
    Picture() = default;
    Picture(std::shared_ptr<const AVFrame> frame, const Geometry& geometry);
    /// Copies an 8-bit grey, BGR or BGRA image.
    explicit Picture(const cv::Mat& image);
    /// The same without the copy, for as long as `image` stays as it is. Only writeNv12() may read its pixels.
    static Picture viewOf(const cv::Mat& image);

    explicit operator bool() const { return m_frame != nullptr; }
    const Geometry& geometry() const { return m_geometry; }
    std::string pixelFormat() const;
    size_t sizeBytes() const;

    ColourCoding colourCoding() const;
    /// Set for a picture from a GPU's decoder, whose pixels the calls below cannot read.
    std::optional<GpuPlanes> gpuPlanes() const;

    /// As displayed: 8-bit BGR, with rotation and pixel shape applied.
    cv::Mat toBgr() const;
    /// `pool` shares the work where the pixel format allows.
    void writeNv12(const Nv12Planes& planes, WorkerPool* pool = nullptr) const;
    /// The bytes of a file of toBgr().
    std::string toPng() const;
    std::string toJpeg() const;
    /// Zero unless it is 16-bit grey or RGB.
    int unusedHighBits() const;

private:
    std::shared_ptr<const AVFrame> brightened() const;

    std::shared_ptr<const AVFrame> m_frame;
    Geometry m_geometry;
};

} // namespace goshawk
