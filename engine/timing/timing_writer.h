#pragma once

#include "engine/core/output_file.h"
#include "engine/timing/timing_record.h"

#include <mutex>
#include <set>

namespace goshawk {

/// Streams records to a file: Chrome trace events if its name ends in .json, otherwise CSV.
class TimingWriter final : public TimingSink {
public:
    /// Times count from `originNs`.
    explicit TimingWriter(const std::filesystem::path& path, std::int64_t originNs = nowNs());

    void record(std::span<const TimingRecord> records) override;
    /// The file appears only now.
    void commit();

private:
    void appendCsv(const TimingRecord& record);
    void appendEvent(const TimingRecord& record);

    const bool m_isTrace;
    const std::int64_t m_originNs;
    std::mutex m_mutex;
    OutputFile m_file;
    std::string m_text;
    std::set<int> m_namedThreads;
};

} // namespace goshawk
