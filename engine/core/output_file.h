#pragma once

#include <cstdio>
#include <deque>
#include <filesystem>
#include <string_view>
#include <vector>

namespace goshawk {

/// A file that appears whole or not at all: it is written beside its place and renamed by commit().
/// "-" is standard output; devices and pipes are written directly. Every failure is an Error.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// For a library that must write, and seek, by itself.
    const std::filesystem::path& placeOfBytes() const { return m_draft.empty() ? m_path : m_draft; }
    /// Ends the writing, so that many files can wait for their commit() without each holding a descriptor.
    void close();
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path m_path;
    std::filesystem::path m_target; ///< m_path with links resolved
    std::filesystem::path m_draft;  ///< empty when writing directly, and after commit()
    std::FILE* m_file = nullptr;
};

/// Files that appear together or not at all, and the folders that they need.
class OutputSet {
public:
    OutputSet() = default;
    ~OutputSet();
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;

    /// Valid until the next call.
    OutputFile& add(const std::filesystem::path& path);
    /// From here on, add() makes missing folders.
    void allowFolders() { m_makesFolders = true; }
    void commit();

private:
    void makeFoldersFor(const std::filesystem::path& path);

    std::deque<OutputFile> m_files;
    bool m_makesFolders = false;
    std::vector<std::filesystem::path> m_madeFolders;
};

/// With its parents, if need be.
void makeFolder(const std::filesystem::path& folder);
/// Throws if an OutputFile at this place would, so that no work is done in vain.
void requireWritable(const std::filesystem::path& path);
/// Throws if writing `output` would replace `input`.
void requireDifferentFiles(const std::filesystem::path& output, const std::filesystem::path& input);

} // namespace goshawk
