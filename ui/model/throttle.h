#pragma once

#include <QTimer>

#include <functional>

namespace goshawk::ui {

/// Runs an action soon after it is asked for, but at most once in an interval.
class Throttle {
public:
    Throttle(int intervalMs, std::function<void()> action)
    {
        m_timer.setSingleShot(true);
        QObject::connect(&m_timer, &QTimer::timeout, [this, intervalMs, action = std::move(action)] {
            if (!std::exchange(m_isWanted, false))
                return;
            m_timer.start(intervalMs);
            action();
        });
    }

    void request()
    {
        m_isWanted = true;
        if (!m_timer.isActive())
            m_timer.start(0);
    }

    /// Asks for the action whenever `signal` comes.
    template <class Sender, class Signal>
    void follow(const Sender& sender, Signal signal)
    {
        QObject::connect(&sender, signal, &m_timer, [this] { request(); });
    }

private:
    QTimer m_timer;
    bool m_isWanted = false;
};

} // namespace goshawk::ui
