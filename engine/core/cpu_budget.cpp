#include "engine/core/cpu_budget.h"

#include <opencv2/core/utility.hpp>
#include <unistd.h>

namespace goshawk {

CpuBudget::CpuBudget(int threads) : m_threads(threads > 0 ? threads : cv::getNumberOfCPUs()), m_free(m_threads) {}

void CpuBudget::lend(int threads)
{
    const std::scoped_lock lock(m_mutex);
    m_free -= threads;
    m_freed.notify_all();
}

CpuBudget::Permit::Permit(CpuBudget& budget, Work work) : m_budget(budget)
{
    const bool tracking = work == Work::Tracking;
    std::unique_lock lock(budget.m_mutex);
    budget.m_trackersWaiting += tracking ? 1 : 0;
    budget.m_freed.wait(lock, [&] { return budget.m_free > (tracking ? 0 : budget.m_trackersWaiting); });
    budget.m_trackersWaiting -= tracking ? 1 : 0;
    --budget.m_free;
}

CpuBudget::Permit::~Permit()
{
    m_budget.lend(-1);
}

void yieldCoresToOtherThreads()
{
    // On Linux each thread has a priority of its own. Without it the window is only less smooth.
    [[maybe_unused]] const int niceness = nice(10);
}

} // namespace goshawk
