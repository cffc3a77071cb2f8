#pragma once

#include "ui/model/document.h"
#include "ui/model/frame_fetcher.h"

#include <QElapsedTimer>
#include <QTimer>

namespace goshawk::ui {

/// Which frame is on show, and playback.
class Player : public QObject {
    Q_OBJECT

public:
    explicit Player(Document& document);

    /// The frame whose picture is on show. Boxes are drawn and edited here, so they always match the picture.
    int frame() const { return m_frame; }
    const QImage& image() const { return m_image; }
    /// The frame that was last asked for.
    int target() const { return m_target; }
    bool isSettled() const { return m_frame == m_target && !m_image.isNull(); }

    void seek(int frame);
    /// Ends playback there.
    void stopAt(int frame);
    bool isPlaying() const { return m_ticker.isActive(); }
    void setPlaying(bool plays);
    double speed() const { return m_speed; }
    void setSpeed(double speed);
    Tone tone() const { return m_tone; }
    void setTone(Tone tone);

Q_SIGNALS:
    void frameShown();
    void targetChanged();
    void playbackChanged();
    void toneChanged();

private:
    void reset();
    void request(int frame);
    void restartClock();
    void tick();

    Document& m_document;
    std::unique_ptr<FrameFetcher> m_fetcher;
    QImage m_image;
    int m_frame = 0;
    int m_target = 0;
    std::vector<std::string> m_damageNotes;
    Tone m_tone;
    double m_speed = 1;
    QTimer m_ticker;
    QElapsedTimer m_clock;
    double m_clockStartSeconds = 0;
};

} // namespace goshawk::ui
