#pragma once

#include "engine/video/video.h"

#include <QImage>
#include <QObject>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace goshawk::ui {

/// How pictures are shown; tracking and exports never see it.
struct Tone {
    /// Added to each level, from -1 to 1.
    double brightness = 0;
    double gamma = 1;

    bool operator==(const Tone&) const = default;
};

QImage toImage(const Picture& picture, Tone tone);

/// Decodes frames for display on a thread of its own, and keeps those near the last one so that stepping back is quick.
class FrameFetcher : public QObject {
    Q_OBJECT

public:
    FrameFetcher(std::shared_ptr<const Video> video, size_t cacheBytes, bool isUrgent);
    ~FrameFetcher() override;

    /// Replaces what was asked for before and has not been begun.
    void request(std::deque<int> frames, Tone tone);

Q_SIGNALS:
    void fetched(int frame, const QImage& image);
    void failed(const QString& cause);

private:
    void serve(bool isUrgent);
    Picture read(int frame);

    const std::shared_ptr<const Video> m_video;
    const size_t m_cacheBytes;
    std::unique_ptr<FrameReader> m_reader;
    int m_nextFrame = 0;
    std::map<int, Picture> m_pictures;

    std::mutex m_mutex;
    std::condition_variable m_requested;
    std::deque<int> m_requests;
    Tone m_tone;
    std::atomic<bool> m_closing = false;
    std::jthread m_thread;
};

} // namespace goshawk::ui
