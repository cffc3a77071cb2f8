#include "engine/core/worker_pool.h"

#include <utility>

namespace goshawk {

WorkerPool::~WorkerPool()
{
    const std::scoped_lock lock(m_mutex);
    m_closing = true;
    m_posted.notify_all();
}

void WorkerPool::run(int count, const void* body, Call call)
{
    std::unique_lock lock(m_mutex);
    while (std::ssize(m_helpers) + 1 < std::min(count, m_budget.threads()))
        m_helpers.emplace_back(&WorkerPool::help, this, static_cast<int>(m_helpers.size()) + 1);
    m_body = body;
    m_call = call;
    m_count = count;
    m_next = m_done = 0;
    if (count > 1)
        m_posted.notify_all();
    work(lock, 0);
    m_finished.wait(lock, [&] { return m_done == m_count; });
    if (m_failure)
        std::rethrow_exception(std::exchange(m_failure, nullptr));
}

void WorkerPool::help(int worker)
{
    for (std::unique_lock lock(m_mutex);;) {
        m_posted.wait(lock, [&] { return m_closing || m_next < m_count; });
        if (m_closing)
            return;
        lock.unlock();
        const CpuBudget::Permit permit(m_budget, CpuBudget::Work::Tracking);
        lock.lock();
        work(lock, worker);
    }
}

void WorkerPool::work(std::unique_lock<std::mutex>& lock, int worker)
{
    while (m_next < m_count) {
        const int index = m_next++;
        lock.unlock();
        std::exception_ptr failure;
        try {
            m_call(m_body, index, worker);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure)
            m_failure = failure;
        if (++m_done == m_count)
            m_finished.notify_one();
    }
}

} // namespace goshawk
