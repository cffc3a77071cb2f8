#pragma once

#include "engine/timing/timing_record.h"

#include <mutex>
#include <optional>
#include <vector>

namespace goshawk {

struct StageSummary {
    std::string name;
    /// False for decoding and upload, which run beside the steps.
    bool isPartOfStep = false;
    std::int64_t count = 0;
    /// Of the most recent records.
    double medianUs = 0;
    double percentile95Us = 0;
    /// Of all the time in steps or, for decoding and upload, of all the time recorded.
    double share = 0;
};

/// Summarises records as they come.
class TimingStatistics final : public TimingSink {
public:
    void record(std::span<const TimingRecord> records) override;
    void recordRound(std::int64_t waitedNs, std::int64_t workedNs) override;
    /// Decoding and upload first, then the stages in the order in which they first ran.
    std::vector<StageSummary> summary() const;
    /// The records of the latest step; on the CPU, of one of its runs.
    std::vector<TimingRecord> lastStep() const;
    /// The share of the last few seconds of work that went in waiting for frames; nothing before any work.
    std::optional<double> waitingShare() const;
    void clear();

private:
    struct Stage {
        StageName name;
        bool isPartOfStep = false;
        std::int64_t count = 0;
        std::int64_t totalNs = 0;
        std::vector<float> recentUs = {};
    };

    Stage& stageOf(const TimingRecord& record);

    mutable std::mutex m_mutex;
    std::vector<Stage> m_stages;
    size_t m_lastStage = 0;
    std::vector<TimingRecord> m_lastStep;
    double m_waitedNs = 0;
    double m_workedNs = 0;
};

} // namespace goshawk
