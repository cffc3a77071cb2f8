#include "engine/timing/timing_statistics.h"

#include <algorithm>
#include <cmath>

namespace goshawk {
namespace {

constexpr size_t recentRecords = 1024;

bool isSame(StageName a, StageName b)
{
    return std::string_view(a.stage) == b.stage && std::string_view(a.group) == b.group;
}

double quantile(std::vector<float>& values, double share)
{
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, at);
    return *at;
}

} // namespace

TimingStatistics::Stage& TimingStatistics::stageOf(const TimingRecord& record)
{
    // Stages come round in order, so the one after the last is nearly always right.
    for (size_t tried = 0; tried < m_stages.size(); ++tried) {
        m_lastStage = (m_lastStage + 1) % m_stages.size();
        if (isSame(m_stages[m_lastStage].name, record.name))
            return m_stages[m_lastStage];
    }
    return m_stages.emplace_back(Stage{.name = record.name, .isPartOfStep = record.step >= 0});
}

void TimingStatistics::record(std::span<const TimingRecord> records)
{
    const std::scoped_lock lock(m_mutex);
    for (const TimingRecord& record : records) {
        Stage& stage = stageOf(record);
        const std::int64_t durationNs = record.endNs - record.startNs;
        const size_t place = static_cast<size_t>(stage.count++) % recentRecords;
        stage.recentUs.resize(std::max(stage.recentUs.size(), place + 1));
        stage.recentUs[place] = static_cast<float>(durationNs) / 1000;
        stage.totalNs += durationNs;
    }
    if (records.empty() || records.back().step < 0)
        return;
    const TimingRecord& last = records.back();
    const auto isOfAnother = [&](const TimingRecord& record) {
        return record.step != last.step || isSame(record.name, last.name);
    };
    m_lastStep.assign(std::find_if(records.rbegin() + 1, records.rend(), isOfAnother).base(), records.end());
}

void TimingStatistics::recordRound(std::int64_t waitedNs, std::int64_t workedNs)
{
    constexpr double memoryNs = 3e9;
    const double kept = std::exp(-static_cast<double>(waitedNs + workedNs) / memoryNs);
    const std::scoped_lock lock(m_mutex);
    m_waitedNs = kept * m_waitedNs + static_cast<double>(waitedNs);
    m_workedNs = kept * m_workedNs + static_cast<double>(workedNs);
}

std::vector<TimingRecord> TimingStatistics::lastStep() const
{
    const std::scoped_lock lock(m_mutex);
    return m_lastStep;
}

std::optional<double> TimingStatistics::waitingShare() const
{
    const std::scoped_lock lock(m_mutex);
    return m_lastStep.empty() || m_workedNs == 0 ? std::nullopt : std::optional(m_waitedNs / (m_waitedNs + m_workedNs));
}

std::vector<StageSummary> TimingStatistics::summary() const
{
    std::unique_lock lock(m_mutex);
    std::vector<Stage> stages = m_stages;
    lock.unlock();
    std::ranges::stable_sort(stages, {}, &Stage::isPartOfStep);
    std::int64_t stepsNs = 1;
    std::int64_t allNs = 1;
    for (const Stage& stage : stages) {
        stepsNs += stage.isPartOfStep ? stage.totalNs : 0;
        allNs += stage.totalNs;
    }
    std::vector<StageSummary> rows;
    rows.reserve(stages.size());
    for (Stage& stage : stages)
        rows.push_back(
            {stage.name.text(), stage.isPartOfStep, stage.count, quantile(stage.recentUs, 0.5),
             quantile(stage.recentUs, 0.95),
             static_cast<double>(stage.totalNs) / static_cast<double>(stage.isPartOfStep ? stepsNs : allNs)});
    return rows;
}

void TimingStatistics::clear()
{
    const std::scoped_lock lock(m_mutex);
    m_stages.clear();
    m_lastStep.clear();
    m_waitedNs = m_workedNs = 0;
}

} // namespace goshawk
