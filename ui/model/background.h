#pragma once

#include <QThreadPool>

namespace goshawk::ui {

/// Runs one piece of work at a time off the GUI thread. Results that come after its end are dropped.
class Background {
public:
    Background() { m_pool.setMaxThreadCount(1); }
    ~Background() { m_pool.waitForDone(); }
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    bool isBusy() const { return m_isBusy; }

    /// `take` gets the result on the GUI thread. `work` must not throw.
    template <class Work, class Take>
    void run(Work work, Take take)
    {
        m_isBusy = true;
        m_pool.start([this, work = std::move(work), take = std::move(take)] {
            QMetaObject::invokeMethod(
                &m_pool,
                [this, take, result = work()] {
                    m_isBusy = false;
                    take(result);
                },
                Qt::QueuedConnection);
        });
    }

private:
    QThreadPool m_pool;
    bool m_isBusy = false;
};

} // namespace goshawk::ui
