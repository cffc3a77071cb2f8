#include "engine/timing/timing_writer.h"

#include "engine/core/text.h"

#include <fmt/compile.h>

namespace goshawk {
namespace {

/// Exact, so that neighbouring slices of a trace cannot overlap through rounding.
std::string microseconds(std::int64_t ns)
{
    return fmt::format(FMT_COMPILE("{}{}.{:03}"), ns < 0 ? "-" : "", std::abs(ns) / 1000, std::abs(ns) % 1000);
}

std::string threadName(const TimingRecord& record)
{
    if (record.step < 0)
        return "decoder";
    return record.onGpu ? "GPU stream" : "tracking thread";
}

} // namespace

TimingWriter::TimingWriter(const std::filesystem::path& path, std::int64_t originNs)
    : m_isTrace(lowerCase(path.extension().native()) == ".json"), m_originNs(originNs), m_file(path),
      m_text(m_isTrace ? R"({"traceEvents":[{"ph":"M","name":"process_name","pid":1,"args":{"name":"Goshawk"}})"
                       : "step,frame,stage,device,runs,start_us,duration_us\n")
{
}

void TimingWriter::record(std::span<const TimingRecord> records)
{
    const std::scoped_lock lock(m_mutex);
    for (const TimingRecord& record : records)
        m_isTrace ? appendEvent(record) : appendCsv(record);
    m_file.write(m_text);
    m_text.clear();
}

void TimingWriter::commit()
{
    const std::scoped_lock lock(m_mutex);
    m_file.write(m_text + (m_isTrace ? "\n]}\n" : ""));
    m_file.commit();
}

void TimingWriter::appendCsv(const TimingRecord& record)
{
    fmt::format_to(std::back_inserter(m_text), FMT_COMPILE("{},{},{},{},{},{},{}\n"), record.step, record.frame,
                   record.name.text(), record.onGpu ? "cuda" : "cpu", record.runs,
                   microseconds(record.startNs - m_originNs), microseconds(record.endNs - record.startNs));
}

void TimingWriter::appendEvent(const TimingRecord& record)
{
    const int thread = record.thread + 1;
    if (m_namedThreads.insert(thread).second)
        m_text += fmt::format(",\n"
                              R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}"}}}})",
                              thread, threadName(record));
    fmt::format_to(std::back_inserter(m_text),
                   FMT_COMPILE(",\n"
                               R"({{"ph":"X","name":"{}","cat":"{}","pid":1,"tid":{},"ts":{},"dur":{},)"
                               R"("args":{{"step":{},"frame":{},"runs":{}}}}})"),
                   record.name.text(), record.onGpu ? "cuda" : "cpu", thread, microseconds(record.startNs - m_originNs),
                   microseconds(record.endNs - record.startNs), record.step, record.frame, record.runs);
}

} // namespace goshawk
