#pragma once

#include <condition_variable>
#include <mutex>

namespace goshawk {

/// Caps the threads that compute at one time, so that decoding and tracking share cores in whatever ratio the job
/// needs. Tracking goes first: a person may be waiting for it, while decoders mostly work ahead.
class CpuBudget {
public:
    enum class Work { Tracking, Decoding };

    /// The right to compute, for as long as it lives.
    class Permit {
    public:
        Permit(CpuBudget& budget, Work work);
        ~Permit();
        Permit(const Permit&) = delete;
        Permit& operator=(const Permit&) = delete;

    private:
        CpuBudget& m_budget;
    };

    /// Zero means one thread for each core that this process may use.
    explicit CpuBudget(int threads = 0);

    int threads() const { return m_threads; }
    /// Gives up permits for threads that a library starts by itself; a negative count takes them back.
    void lend(int threads);

private:
    const int m_threads;
    std::mutex m_mutex;
    std::condition_variable m_freed;
    int m_free;
    int m_trackersWaiting = 0;
};

/// Lowers the priority of the calling thread, and of the threads that it starts from now on.
void yieldCoresToOtherThreads();

} // namespace goshawk
