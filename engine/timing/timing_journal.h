#pragma once

#include "engine/timing/timing_statistics.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>

namespace goshawk {

/// Keeps every record in a temporary file, for a log that is asked for only later.
class TimingJournal final : public TimingSink {
public:
    TimingJournal();

    void record(std::span<const TimingRecord> records) override;
    void recordRound(std::int64_t waitedNs, std::int64_t workedNs) override
    {
        m_statistics.recordRound(waitedNs, workedNs);
    }
    /// Writes all records so far with a TimingWriter. Recording may go on meanwhile.
    void exportTo(const std::filesystem::path& path);
    TimingStatistics& statistics() { return m_statistics; }

private:
    const std::int64_t m_originNs = nowNs();
    TimingStatistics m_statistics;
    std::mutex m_mutex;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_spool;
    size_t m_records = 0;
    bool m_isWhole = true;
};

} // namespace goshawk
