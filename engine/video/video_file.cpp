#include "engine/video/video_file.h"

#include "engine/video/frame_index.h"
#include "engine/video/nvdec_codec.h"

#include <algorithm>
#include <utility>

namespace goshawk {
namespace {

class FileReader final : public FrameReader {
public:
    FileReader(const Video& video, const FrameIndex& index, DecoderSite site)
        : m_video(video), m_index(index), m_decoder(openStream(index.info.path, index.streamIndex, site))
    {
    }

    Picture read(int frame) override
    {
        const NumberedFrame& found = reach(frame);
        if (found.number != frame)
            m_video.reportDamage(frame);
        return {found.pixels, m_video.info().geometry};
    }

    struct NumberedFrame {
        std::shared_ptr<AVFrame> pixels;
        int number = -1;
    };

    /// The frame or, if it cannot be decoded, the last one before it.
    const NumberedFrame& reach(int frame)
    {
        const VideoInfo& info = m_video.info();
        info.requireFrame(frame);
        int entry = static_cast<int>(std::ranges::upper_bound(info.entryFrames, frame) - info.entryFrames.begin()) - 1;
        if (frame < m_current.number || info.entryFrameFor(frame) > m_current.number + 1)
            restartAt(entry);
        // A key packet may be damaged, or only begin a gradual refresh; then an earlier one has to serve.
        while (!advanceTo(frame)) {
            if (--entry < 0)
                throw Error(info.path, "has changed since it was opened");
            restartAt(entry);
        }
        return m_current;
    }

private:
    void restartAt(int entry)
    {
        m_decoder.restartAt(m_index.packets, m_index.entryPackets[static_cast<size_t>(entry)]);
        m_current = {nullptr, m_index.info.entryFrames[static_cast<size_t>(entry)] - 1};
        m_ahead = {};
        m_lastPacket = -1;
    }

    /// Stops at `frame` or, if that cannot be decoded, at the last one before it. False if there is none.
    bool advanceTo(int frame)
    {
        while (m_current.number < frame) {
            if (!m_ahead.pixels)
                m_ahead = decodeNext();
            if (!m_ahead.pixels || m_ahead.number > frame)
                break;
            m_current = std::exchange(m_ahead, {});
        }
        return m_current.pixels != nullptr;
    }

    NumberedFrame decodeNext()
    {
        while (std::optional<DecodedFrame> frame = m_decoder.next()) {
            const auto packet = static_cast<size_t>(frame->packet);
            if (packet >= m_index.packets.size())
                break;
            const bool sharesPacket = frame->packet == m_lastPacket;
            const int number = sharesPacket ? m_current.number + 1 : m_index.frameOfPacket[packet];
            // The leading frames of an open group lack their references; they belong to the group before.
            if (number > m_current.number) {
                m_lastPacket = frame->packet;
                return {std::move(frame->pixels), number};
            }
        }
        return {};
    }

    const Video& m_video;
    const FrameIndex& m_index;
    StreamDecoder m_decoder;
    NumberedFrame m_current;
    NumberedFrame m_ahead;
    int m_lastPacket = -1;
};

/// Leaves the rest of a group of pictures to the CPU at the first thing that NVDEC does not do plainly, so damage is
/// judged in one way only.
class GpuFileReader final : public FrameReader {
public:
    GpuFileReader(const Video& video, const FrameIndex& index, std::shared_ptr<const CudaHandles> gpu)
        : m_video(video), m_index(index), m_gpu(std::move(gpu))
    {
    }

    Picture read(int frame) override
    {
        m_video.info().requireFrame(frame);
        const int group = m_video.info().entryFrameFor(frame);
        if (group != m_failedGroup && m_failuresInARow < mostFailures) {
            if (Picture picture = readOnGpu(frame)) {
                m_failuresInARow = 0;
                return picture;
            }
            m_onGpu.reset();
            m_failedGroup = group;
            ++m_failuresInARow;
        }
        if (!m_onCpu)
            m_onCpu.emplace(m_video, m_index, DecoderSite{});
        return m_onCpu->read(frame);
    }

private:
    static constexpr int mostFailures = 3;

    Picture readOnGpu(int frame)
    try {
        if (!m_onGpu)
            m_onGpu.emplace(m_video, m_index, DecoderSite{.gpu = m_gpu.get()});
        const auto& [pixels, number] = m_onGpu->reach(frame);
        const Geometry& geometry = m_video.info().geometry;
        const bool isPlain =
            number == frame && pixels->width == geometry.storedWidth && pixels->height == geometry.storedHeight &&
            av_pix_fmt_desc_get(layoutOf(*pixels))->log2_chroma_h == 1 && pixels->decode_error_flags == 0;
        return isPlain ? Picture(pixels, geometry) : Picture();
    } catch (const Error&) {
        return {};
    }

    const Video& m_video;
    const FrameIndex& m_index;
    std::shared_ptr<const CudaHandles> m_gpu;
    std::optional<FileReader> m_onGpu;
    std::optional<FileReader> m_onCpu;
    int m_failedGroup = -1;
    int m_failuresInARow = 0;
};

class VideoFile final : public Video {
public:
    VideoFile(const std::filesystem::path& path, const ProgressCallback& progress)
        : m_index(indexVideoFile(path, progress))
    {
        m_info = m_index.info;
        findUnusedBits();
    }

    std::unique_ptr<FrameReader> makeReader(int threads) const override
    {
        return std::make_unique<FileReader>(*this, m_index, DecoderSite{threads});
    }

    std::unique_ptr<FrameReader> makeGpuReader(const std::shared_ptr<const CudaHandles>& gpu) const override
    {
        return suitsNvdec(m_info) ? std::make_unique<GpuFileReader>(*this, m_index, gpu) : nullptr;
    }

private:
    FrameIndex m_index;
};

} // namespace

std::shared_ptr<const Video> openVideoFile(const std::filesystem::path& path, const ProgressCallback& progress)
{
    return std::make_shared<VideoFile>(path, progress ? progress : [](std::int64_t, std::int64_t) {});
}

Picture peekAtVideoFile(const std::filesystem::path& path)
{
    auto demuxer = std::make_unique<Demuxer>(path);
    demuxer->probeStreams();
    const auto streams = demuxer->streams();
    const auto stream = static_cast<int>(
        std::ranges::find_if(streams, [](const AVStream* found) { return isFootage(*found); }) - streams.begin());
    StreamDecoder decoder(std::move(demuxer), path, stream, {});
    const std::optional<DecodedFrame> first = decoder.next();
    return first ? Picture(first->pixels, decoder.demuxer().geometry(stream, *first->pixels)) : Picture();
}

} // namespace goshawk
