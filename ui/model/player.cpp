#include "ui/model/player.h"

namespace goshawk::ui {

Player::Player(Document& document) : m_document(document)
{
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_ticker.setInterval(8);
    connect(&m_ticker, &QTimer::timeout, this, &Player::tick);
    connect(&document, &Document::opened, this, &Player::reset);
}

void Player::reset()
{
    m_fetcher = nullptr; // first, so that stopping asks for no frame of a video that has gone
    setPlaying(false);
    m_image = {};
    m_damageNotes.clear();
    m_frame = m_target = 0;
    if (!m_document.video())
        return;
    constexpr size_t cacheBytes = size_t{400} << 20U;
    m_fetcher = std::make_unique<FrameFetcher>(m_document.video(), cacheBytes, true);
    // The fetcher is the receiver too, so that pictures still under way go when it does.
    connect(m_fetcher.get(), &FrameFetcher::fetched, m_fetcher.get(), [this](int frame, const QImage& image) {
        m_frame = frame;
        m_image = image;
        Q_EMIT frameShown();
        if (const std::vector<std::string> notes = m_document.video()->damageNotes(); notes != m_damageNotes)
            Q_EMIT m_document.message(QString::fromStdString((m_damageNotes = notes).front()));
    });
    connect(m_fetcher.get(), &FrameFetcher::failed, m_fetcher.get(),
            [this](const QString& cause) { Q_EMIT m_document.message(cause); });
    request(0);
}

void Player::request(int frame)
{
    if (!m_fetcher)
        return;
    m_target = std::clamp(frame, 0, m_document.info().frames() - 1);
    m_fetcher->request({m_target}, m_tone);
    Q_EMIT targetChanged();
}

void Player::seek(int frame)
{
    request(frame);
    restartClock();
}

void Player::stopAt(int frame)
{
    setPlaying(false);
    seek(frame);
}

void Player::restartClock()
{
    m_clock.start();
    m_clockStartSeconds = m_fetcher ? m_document.info().timesSeconds[static_cast<size_t>(m_target)] : 0;
}

void Player::setPlaying(bool plays)
{
    if (plays == isPlaying() || (plays && !m_fetcher))
        return;
    if (plays) {
        seek(m_target == m_document.info().frames() - 1 ? 0 : m_target);
        m_ticker.start();
    } else {
        m_ticker.stop();
        request(m_frame); // where the user saw it stop
    }
    Q_EMIT playbackChanged();
}

void Player::setSpeed(double speed)
{
    m_speed = speed;
    restartClock();
    Q_EMIT playbackChanged();
}

void Player::setTone(Tone tone)
{
    m_tone = tone;
    request(m_target);
    Q_EMIT toneChanged();
}

void Player::tick()
{
    const VideoInfo& info = m_document.info();
    const int due = info.frameAt(m_clockStartSeconds + m_speed * static_cast<double>(m_clock.nsecsElapsed()) / 1e9);
    if (due != m_target)
        request(due);
    else if (m_frame == info.frames() - 1 && isSettled())
        setPlaying(false);
}

} // namespace goshawk::ui
