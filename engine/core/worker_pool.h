#pragma once

#include "engine/core/cpu_budget.h"

#include <exception>
#include <thread>
#include <vector>

namespace goshawk {

/// Spreads a loop over the caller and as many helper threads as the budget has permits for at that moment.
class WorkerPool {
public:
    explicit WorkerPool(CpuBudget& budget) : m_budget(budget) {}
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// Calls `body(index, worker)` for each index below `count`. The caller, who must hold a permit, is worker 0.
    template <class Body>
    void forEach(int count, const Body& body)
    {
        run(count, &body,
            [](const void* erased, int index, int worker) { (*static_cast<const Body*>(erased))(index, worker); });
    }

private:
    using Call = void (*)(const void* body, int index, int worker);

    void run(int count, const void* body, Call call);
    void help(int worker);
    void work(std::unique_lock<std::mutex>& lock, int worker);

    CpuBudget& m_budget;
    std::mutex m_mutex;
    std::condition_variable m_posted;
    std::condition_variable m_finished;
    const void* m_body = nullptr;
    Call m_call = nullptr;
    int m_count = 0;
    int m_next = 0;
    int m_done = 0;
    bool m_closing = false;
    std::exception_ptr m_failure;
    std::vector<std::jthread> m_helpers;
};

} // namespace goshawk
