#include "engine/timing/timing_journal.h"

#include "engine/core/error.h"
#include "engine/timing/timing_writer.h"

#include <unistd.h>

#include <algorithm>

namespace goshawk {

TimingJournal::TimingJournal() : m_spool(std::tmpfile(), std::fclose), m_isWhole(m_spool != nullptr) {}

void TimingJournal::record(std::span<const TimingRecord> records)
{
    m_statistics.record(records);
    const std::scoped_lock lock(m_mutex);
    // A full disk must not stop the tracking; the export will say so.
    m_isWhole =
        m_isWhole && (records.empty() || std::fwrite(records.data(), records.size_bytes(), 1, m_spool.get()) == 1);
    m_records += records.size();
}

void TimingJournal::exportTo(const std::filesystem::path& path)
{
    std::unique_lock lock(m_mutex);
    if (!m_isWhole || std::fflush(m_spool.get()) != 0)
        throw Error(path, "the timings are incomplete, because the temporary folder was full or read-only");
    const size_t total = m_records;
    lock.unlock();

    TimingWriter writer(path, m_originNs);
    std::vector<TimingRecord> block(4096);
    for (size_t done = 0; done < total; done += block.size()) {
        block.resize(std::min(block.size(), total - done));
        const size_t bytes = std::span(block).size_bytes();
        if (pread(fileno(m_spool.get()), block.data(), bytes, static_cast<off_t>(done * sizeof(TimingRecord))) !=
            static_cast<ssize_t>(bytes))
            throw Error(path, "the timings could not be read back from the temporary folder");
        writer.record(block);
    }
    writer.commit();
}

} // namespace goshawk
