#include "ui/model/frame_fetcher.h"

#include "engine/core/cpu_budget.h"

#include <opencv2/imgproc.hpp>

namespace goshawk::ui {

QImage toImage(const Picture& picture, Tone tone)
{
    cv::Mat bgr = picture.toBgr();
    if (tone != Tone{}) {
        cv::Mat_<uchar> levels(1, 256);
        for (int level = 0; level < levels.cols; ++level)
            levels(level) = cv::saturate_cast<uchar>(255 * (std::pow(level / 255.0, 1 / tone.gamma) + tone.brightness));
        cv::LUT(bgr, levels, bgr);
    }
    QImage image(bgr.cols, bgr.rows, QImage::Format_RGB32); // the format that Qt paints fastest
    cv::cvtColor(bgr, cv::Mat(bgr.size(), CV_8UC4, image.bits(), static_cast<size_t>(image.bytesPerLine())),
                 cv::COLOR_BGR2BGRA);
    return image;
}

FrameFetcher::FrameFetcher(std::shared_ptr<const Video> video, size_t cacheBytes, bool isUrgent)
    : m_video(std::move(video)), m_cacheBytes(cacheBytes), m_thread(&FrameFetcher::serve, this, isUrgent)
{
}

FrameFetcher::~FrameFetcher()
{
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_requested.notify_one();
}

void FrameFetcher::request(std::deque<int> frames, Tone tone)
{
    const std::scoped_lock lock(m_mutex);
    m_requests = std::move(frames);
    m_tone = tone;
    m_requested.notify_one();
}

Picture FrameFetcher::read(int frame)
{
    if (const auto found = m_pictures.find(frame); found != m_pictures.end())
        return found->second;
    // The frames on the way have to be decoded anyway.
    const int entry = m_video->info().entryFrameFor(frame);
    if (m_nextFrame < entry || m_nextFrame > frame)
        m_nextFrame = entry;
    for (; m_nextFrame <= frame && !m_closing; ++m_nextFrame) {
        const size_t bytes = (m_pictures[m_nextFrame] = m_reader->read(m_nextFrame)).sizeBytes();
        while (m_pictures.size() > 1 && m_pictures.size() * bytes > m_cacheBytes) {
            const bool firstIsFurther = frame - m_pictures.begin()->first > m_pictures.rbegin()->first - frame;
            m_pictures.erase(firstIsFurther ? m_pictures.begin() : std::prev(m_pictures.end()));
        }
    }
    return m_closing ? Picture() : m_pictures.at(frame);
}

void FrameFetcher::serve(bool isUrgent)
{
    if (!isUrgent)
        yieldCoresToOtherThreads();
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_requested.wait(lock, [&] { return m_closing || !m_requests.empty(); });
        if (m_closing)
            return;
        const int frame = m_requests.front();
        const Tone tone = m_tone;
        m_requests.pop_front();
        lock.unlock();
        try {
            if (!m_reader)
                m_reader = m_video->makeReader(isUrgent ? std::min(CpuBudget().threads(), 4) : 1);
            if (const Picture picture = read(frame))
                Q_EMIT fetched(frame, toImage(picture, tone));
        } catch (const std::exception& error) {
            m_reader = nullptr;
            Q_EMIT failed(QString::fromUtf8(error.what()));
        }
    }
}

} // namespace goshawk::ui
