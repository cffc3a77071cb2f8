#pragma once

#include "engine/formats/input_text.h"

#include <optional>
#include <vector>

namespace goshawk {

bool isZip(const std::filesystem::path& path);

/// The first `mostBytes` of the one member with this name, in whichever folder; nothing if there is none. Throws an
/// Error if there are several, or if it would unpack to more than the limit.
std::optional<std::string> readFromZip(const std::filesystem::path& path, std::string_view name,
                                       size_t mostBytes = mostInputBytes);

/// The bytes of an archive with these names and contents.
std::string makeZip(const std::vector<std::pair<std::string, std::string>>& members);

} // namespace goshawk
