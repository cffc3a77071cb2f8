#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>

namespace goshawk {

using Json = nlohmann::json;

/// Parses the file and hands it to `use`. Whatever the JSON library throws in either becomes an Error.
void readJson(const std::filesystem::path& path, const std::function<void(const Json&)>& use);

/// In quotes.
inline std::string jsonText(const std::string& text)
{
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace goshawk
