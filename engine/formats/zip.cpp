#include "engine/formats/zip.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <zip.h>

#include <memory>
#include <utility>

namespace goshawk {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

std::optional<zip_uint64_t> findMember(zip_t* archive, std::string_view name)
{
    std::optional<zip_uint64_t> found;
    for (zip_uint64_t index = 0; std::cmp_less(index, zip_get_num_entries(archive, 0)); ++index) {
        const char* member = zip_get_name(archive, index, 0);
        if (!member || std::filesystem::path(member).filename() != name)
            continue;
        if (found)
            throw Error("holds more than one " + std::string(name) + "; unpack it, and name the one that is meant");
        found = index;
    }
    return found;
}

} // namespace

bool isZip(const std::filesystem::path& path)
{
    std::error_code ignored;
    return is_regular_file(path, ignored) && readFile(path, 4) == "PK\3\4";
}

std::optional<std::string> readFromZip(const std::filesystem::path& path, std::string_view name, size_t mostBytes)
{
    const Archive archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive)
        throw Error("is a damaged zip archive");
    const std::optional<zip_uint64_t> index = findMember(archive.get(), name);
    if (!index)
        return std::nullopt;
    zip_stat_t status;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(zip_fopen_index(archive.get(), *index, 0),
                                                                   zip_fclose);
    if (!member || zip_stat_index(archive.get(), *index, 0, &status) != 0)
        throw Error(std::string(name) + " in it cannot be read: " + zip_strerror(archive.get()));
    // Real annotations shrink to a fiftieth at best.
    constexpr zip_uint64_t steepestRatio = 200;
    constexpr zip_uint64_t harmlessBytes = 1U << 25U;
    if (status.size > mostInputBytes ||
        (status.size > harmlessBytes && status.size / steepestRatio > std::filesystem::file_size(path)))
        throw Error(std::string(name) + " in it would unpack to over the limit of 2 GiB, or of 200 times the archive");
    std::string bytes(std::min<size_t>(status.size, mostBytes), '\0');
    char beyond = 0; // reading on to the end is what makes libzip compare the checksum
    if (std::cmp_not_equal(zip_fread(member.get(), bytes.data(), bytes.size()), bytes.size()) ||
        (bytes.size() == status.size && zip_fread(member.get(), &beyond, 1) != 0))
        throw Error(std::string(name) + " in it is damaged");
    return bytes;
}

std::string makeZip(const std::vector<std::pair<std::string, std::string>>& members)
{
    const auto require = [](bool holds) {
        if (!holds)
            throw Error("the zip archive could not be made");
    };
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Archive archive(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    require(archive != nullptr);
    zip_source_keep(memory.get()); // the archive would take it along
    for (const auto& [name, content] : members) {
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(),
                                               zip_source_buffer(archive.get(), content.data(), content.size(), 0), 0);
        require(index >= 0 &&
                zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1) == 0);
    }
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();
    zip_stat_t status;
    require(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
    std::string bytes(status.size, '\0');
    require(std::cmp_equal(zip_source_read(memory.get(), bytes.data(), bytes.size()), bytes.size()));
    zip_source_close(memory.get());
    return bytes;
}

} // namespace goshawk
