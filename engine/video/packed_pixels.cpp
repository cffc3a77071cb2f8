#include "engine/video/packed_pixels.h"

#include "engine/core/vectorised.h"
#include "engine/core/worker_pool.h"
#include "engine/video/scaler.h"

#include <algorithm>

namespace goshawk {
namespace {

using Byte = std::uint8_t;
using Word = std::uint16_t;

/// Rows from an even one on.
struct Band {
    std::ptrdiff_t first = 0;
    std::ptrdiff_t end = 0;
};

/// In 256ths, for each byte of a pixel.
using Weights = std::array<int, 4>;

/// BT.601 in limited range.
struct Matrix {
    Weights luma{};
    Weights u{};
    Weights v{};

    explicit Matrix(const AVPixFmtDescriptor& format)
    {
        constexpr std::array<std::array<int, 3>, 3> ofRgb{{{66, -38, 112}, {129, -74, -94}, {25, 112, -18}}};
        for (size_t colour = 0; colour < ofRgb.size(); ++colour) {
            const auto place = static_cast<size_t>(format.comp[colour].offset);
            luma.at(place) = ofRgb[colour][0];
            u.at(place) = ofRgb[colour][1];
            v.at(place) = ofRgb[colour][2];
        }
    }
};

/// In 256ths of a level; every such sum fits a Word, so the loops keep to narrow vector lanes.
template <int Step>
Word weighed(const Byte* pixel, const Weights& weights, int zeroLevel)
{
    auto sum = static_cast<Word>(256 * zeroLevel + 128);
    for (size_t place = 0; place < Step; ++place)
        sum = static_cast<Word>(sum + pixel[place] * static_cast<Word>(weights[place]));
    return sum;
}

/// Each pixel adds a quarter of its chroma to the sums of its column.
template <int Step>
void convertRow(const Byte* __restrict pixels, std::ptrdiff_t width, Matrix matrix, Byte* __restrict luma,
                Word* __restrict us, Word* __restrict vs)
{
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        luma[x] = static_cast<Byte>(weighed<Step>(pixels + Step * x, matrix.luma, 16) / 256);
        us[x] += weighed<Step>(pixels + Step * x, matrix.u, 128) / 4;
        vs[x] += weighed<Step>(pixels + Step * x, matrix.v, 128) / 4;
    }
}

template <int Step>
void convertRgb(const AVFrame& frame, Band band, const Matrix& matrix, const Nv12Planes& planes)
{
    const std::ptrdiff_t width = frame.width;
    std::vector<Word> sums(2 * static_cast<size_t>(width + 1));
    runVectorised([&, us = sums.data(), vs = sums.data() + width + 1] {
        for (std::ptrdiff_t y = band.first; y < band.end; y += 2) {
            std::ranges::fill(sums, 0);
            // An odd last row or column stands for two.
            for (const std::ptrdiff_t row : {y, std::min<std::ptrdiff_t>(y + 1, frame.height - 1)})
                convertRow<Step>(frame.data[0] + row * frame.linesize[0], width, matrix,
                                 planes.luma + row * planes.pitchBytes, us, vs);
            us[width] = us[width - 1];
            vs[width] = vs[width - 1];
            Byte* __restrict chroma = planes.chroma + y / 2 * planes.pitchBytes;
            for (std::ptrdiff_t x = 0, end = width; x < end; x += 2) {
                chroma[x] = static_cast<Byte>(static_cast<Word>(us[x] + us[x + 1]) / 256);
                chroma[x + 1] = static_cast<Byte>(static_cast<Word>(vs[x] + vs[x + 1]) / 256);
            }
        }
    });
}

void convertGrey(const AVFrame& frame, Band band, const Nv12Planes& planes)
{
    for (std::ptrdiff_t y = band.first; y < band.end; ++y) {
        std::copy_n(frame.data[0] + y * frame.linesize[0], frame.width, planes.luma + y * planes.pitchBytes);
        if (y % 2 == 0)
            std::fill_n(planes.chroma + y / 2 * planes.pitchBytes, frame.width + frame.width % 2, 128);
    }
}

} // namespace

bool writePackedAsNv12(const AVFrame& frame, const Nv12Planes& planes, WorkerPool* pool)
{
    const AVPixFmtDescriptor& format = descriptorOf(frame);
    const int step = format.comp[0].step;
    const bool isPackedRgb = isRgb(frame) && format.comp[0].depth == 8 && (step == 3 || step == 4);
    if (frame.format != AV_PIX_FMT_GRAY8 && !isPackedRgb)
        return false;
    // A smaller band would be done before another thread had woken.
    constexpr int bandPixels = 1 << 18;
    const int rows = pool ? (bandPixels / frame.width + 2) / 2 * 2 : frame.height;
    const auto convertBand = [&](int index, int /*worker*/) {
        const std::ptrdiff_t first = std::ptrdiff_t{index} * rows;
        const Band band{first, std::min<std::ptrdiff_t>(first + rows, frame.height)};
        if (!isPackedRgb)
            convertGrey(frame, band, planes);
        else if (step == 3)
            convertRgb<3>(frame, band, Matrix(format), planes);
        else
            convertRgb<4>(frame, band, Matrix(format), planes);
    };
    pool ? pool->forEach((frame.height + rows - 1) / rows, convertBand) : convertBand(0, 0);
    return true;
}

} // namespace goshawk
