#include "engine/video/video_file.h"

#include "engine/video/frame_index.h"

#include <algorithm>
#include <utility>

namespace goshawk {
namespace {

class FileReader final : public FrameReader {
public:
    FileReader(const Video& video, const FrameIndex& index, int threads)
        : m_video(video), m_index(index), m_decoder(openStream(index.info.path, index.streamIndex, threads))
    {
    }

    Picture read(int frame) override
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
        if (m_current.number != frame)
            m_video.reportDamage(frame);
        return {m_current.pixels, info.geometry};
    }

private:
    struct NumberedFrame {
        std::shared_ptr<AVFrame> pixels;
        int number = -1;
    };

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
        return std::make_unique<FileReader>(*this, m_index, threads);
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
    StreamDecoder decoder(std::move(demuxer), path, stream, 1);
    const std::optional<DecodedFrame> first = decoder.next();
    return first ? Picture(first->pixels, decoder.demuxer().geometry(stream, *first->pixels)) : Picture();
}

} // namespace goshawk
