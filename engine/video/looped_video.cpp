#include "engine/video/looped_video.h"

namespace goshawk {
namespace {

class LoopedVideo final : public Video {
public:
    LoopedVideo(std::shared_ptr<const Video> once, int times) : m_once(std::move(once))
    {
        const VideoInfo& info = m_once->info();
        m_info = info;
        for (int loop = 1; loop < times; ++loop) {
            for (const double seconds : info.timesSeconds)
                m_info.timesSeconds.push_back(seconds + loop * info.frames() / info.framesPerSecond());
            for (const int entry : info.entryFrames)
                m_info.entryFrames.push_back(entry + loop * info.frames());
        }
    }

    std::unique_ptr<FrameReader> makeReader(int threads) const override { return wrap(m_once->makeReader(threads)); }
    std::unique_ptr<FrameReader> makeGpuReader(const std::shared_ptr<const CudaHandles>& gpu) const override
    {
        return wrap(m_once->makeGpuReader(gpu));
    }

private:
    class Reader final : public FrameReader {
    public:
        Reader(std::unique_ptr<FrameReader> once, int period) : m_once(std::move(once)), m_period(period) {}
        Picture read(int frame) override { return m_once->read(frame % m_period); }

    private:
        std::unique_ptr<FrameReader> m_once;
        int m_period;
    };

    std::unique_ptr<FrameReader> wrap(std::unique_ptr<FrameReader> reader) const
    {
        return reader ? std::make_unique<Reader>(std::move(reader), m_once->info().frames()) : nullptr;
    }

    std::shared_ptr<const Video> m_once;
};

} // namespace

std::shared_ptr<const Video> looped(std::shared_ptr<const Video> once, int times)
{
    return std::make_shared<LoopedVideo>(std::move(once), times);
}

} // namespace goshawk
