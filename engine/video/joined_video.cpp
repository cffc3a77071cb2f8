#include "engine/video/joined_video.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"

#include <algorithm>

namespace goshawk {
namespace {

class JoinedVideo final : public Video {
public:
    JoinedVideo(std::vector<std::shared_ptr<const Video>> parts, PartFailure onFailure)
        : m_parts(std::move(parts)), m_onFailure(std::move(onFailure))
    {
        int width = 0;
        int height = 0;
        for (double startSeconds = 0; const auto& part : m_parts) {
            const VideoInfo& info = part->info();
            if (info.frames() > mostFrames - m_info.frames())
                throw Error("the videos together have over " + std::to_string(mostFrames) + " frames");
            m_firstFrames.push_back(m_info.frames());
            for (const int entry : info.entryFrames)
                m_info.entryFrames.push_back(m_firstFrames.back() + entry);
            for (const double seconds : info.timesSeconds)
                m_info.timesSeconds.push_back(startSeconds + seconds);
            startSeconds += info.frames() / info.framesPerSecond();
            width = std::max(width, info.geometry.storedWidth);
            height = std::max(height, info.geometry.storedHeight);
        }
        m_info.geometry = Geometry::plain(width, height);
    }

    std::unique_ptr<FrameReader> makeReader(int threads) const override
    {
        return std::make_unique<Reader>(*this, [=](const Video& part) { return part.makeReader(threads); });
    }

    /// Starting NVDEC anew for each of several videos would cost more than it gains.
    std::unique_ptr<FrameReader> makeGpuReader(const std::shared_ptr<const CudaHandles>& gpu) const override
    {
        if (std::ranges::count(m_parts, m_parts.front()) != std::ssize(m_parts) || !m_parts.front()->makeGpuReader(gpu))
            return nullptr;
        return std::make_unique<Reader>(*this, [=](const Video& part) { return part.makeGpuReader(gpu); });
    }

private:
    class Reader final : public FrameReader {
    public:
        using Maker = std::function<std::unique_ptr<FrameReader>(const Video&)>;

        Reader(const JoinedVideo& whole, Maker make) : m_whole(whole), m_make(std::move(make)) {}

        Picture read(int frame) override
        {
            m_whole.info().requireFrame(frame);
            const auto first = std::prev(std::ranges::upper_bound(m_whole.m_firstFrames, frame));
            const auto index = static_cast<size_t>(first - m_whole.m_firstFrames.begin());
            const Video& part = *m_whole.m_parts[index];
            try {
                if (std::exchange(m_part, &part) != &part)
                    m_reader = m_make(part);
                return m_reader->read(frame - *first);
            } catch (const Error& error) {
                m_part = nullptr;
                if (!m_whole.m_onFailure)
                    throw;
                m_whole.m_onFailure(index, error.what());
                const Geometry& geometry = part.info().geometry;
                return Picture(cv::Mat::zeros(geometry.storedHeight, geometry.storedWidth, CV_8UC1));
            }
        }

    private:
        const JoinedVideo& m_whole;
        Maker m_make;
        const Video* m_part = nullptr;
        std::unique_ptr<FrameReader> m_reader;
    };

    std::vector<std::shared_ptr<const Video>> m_parts;
    std::vector<int> m_firstFrames;
    PartFailure m_onFailure;
};

} // namespace

std::shared_ptr<const Video> joined(std::vector<std::shared_ptr<const Video>> parts, PartFailure onFailure)
{
    return std::make_shared<JoinedVideo>(std::move(parts), std::move(onFailure));
}

std::shared_ptr<const Video> looped(const std::shared_ptr<const Video>& once, int times)
{
    return joined(std::vector(static_cast<size_t>(times), once));
}

} // namespace goshawk
