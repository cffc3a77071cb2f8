#include "engine/core/output_file.h"

#include "engine/core/error.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <random>
#include <ranges>
#include <utility>

namespace goshawk {

namespace fs = std::filesystem;

namespace {

std::uint64_t nextDraftNumber()
{
    static std::atomic<std::uint64_t> last = std::uint64_t{std::random_device{}()} << 32U;
    return ++last;
}

} // namespace

OutputFile::OutputFile(fs::path path) : m_path(std::move(path))
{
    std::error_code ignored; // whatever is wrong with the path, fopen() reports it
    const fs::file_status status = fs::status(m_path, ignored);
    if (m_path == "-") {
        m_file = stdout;
    } else if (!m_path.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        m_file = std::fopen(m_path.c_str(), "we");
    } else if (!fs::exists(status) || access(m_path.c_str(), W_OK) == 0) {
        m_target = fs::exists(status) ? fs::canonical(m_path) : m_path;
        m_draft = m_target.parent_path() / fmt::format(".goshawk-{:016x}.part", nextDraftNumber());
        m_file = std::fopen(m_draft.c_str(), "wxe");
        if (m_file && fs::exists(status))
            fs::permissions(m_draft, status.permissions(), ignored);
    }
    if (!m_file)
        fail();
}

OutputFile::~OutputFile()
{
    if (m_file && m_file != stdout)
        std::fclose(m_file);
    if (!m_draft.empty())
        std::remove(m_draft.c_str());
}

void OutputFile::write(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), m_file) != bytes.size())
        fail();
}

void OutputFile::close()
{
    std::FILE* file = std::exchange(m_file, nullptr);
    if (file && (file == stdout ? std::fflush(file) : std::fclose(file)) != 0)
        fail();
}

void OutputFile::commit()
{
    // Only a file that replaces another must be on the disk first; otherwise a power cut could cost both.
    if (std::error_code ignored; !m_draft.empty() && fs::exists(m_target, ignored)) {
        close();
        m_file = std::fopen(m_draft.c_str(), "re");
        if (!m_file || fsync(fileno(m_file)) != 0)
            fail();
    }
    close();
    if (!m_draft.empty() && std::rename(m_draft.c_str(), m_target.c_str()) != 0)
        fail();
    m_draft.clear();
}

void OutputFile::fail() const
{
    throw Error(m_path, "cannot be written: " + std::generic_category().message(errno));
}

OutputSet::~OutputSet()
{
    m_files.clear();
    std::error_code ignored;
    for (const fs::path& folder : m_madeFolders | std::views::reverse)
        fs::remove(folder, ignored);
}

void OutputSet::makeFoldersFor(const fs::path& path)
{
    std::error_code ignored;
    fs::path folder;
    for (const fs::path& part : path.parent_path()) {
        if (folder /= part; !fs::exists(folder, ignored)) {
            makeFolder(folder);
            m_madeFolders.push_back(folder);
        }
    }
}

OutputFile& OutputSet::add(const fs::path& path)
{
    if (!m_files.empty())
        m_files.back().close();
    if (m_makesFolders)
        makeFoldersFor(path);
    return m_files.emplace_back(path);
}

void OutputSet::commit()
{
    if (!m_files.empty())
        m_files.back().close();
    for (OutputFile& file : m_files)
        file.commit();
    m_madeFolders.clear();
}

void makeFolder(const fs::path& folder)
{
    std::error_code error;
    if (fs::create_directories(folder, error); error)
        throw Error(folder, "the folder cannot be made: " + error.message());
}

void requireWritable(const fs::path& path)
{
    std::error_code ignored;
    if (!fs::is_fifo(path, ignored)) // closing a pipe would end it
        const OutputFile trial(path);
}

void requireDifferentFiles(const fs::path& output, const fs::path& input)
{
    std::error_code ignored;
    const auto resolved = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path), ignored); };
    if (output.empty() || input.empty() || fs::is_character_file(output, ignored))
        return;
    if (resolved(output) == resolved(input))
        throw Error(output, "is in use by this job already; choose another name for the output");
}

} // namespace goshawk
