#pragma once

#include "app/terminal.h"

#include <nlohmann/json.hpp>

namespace goshawk::app {

using Facts = nlohmann::ordered_json;

/// As one JSON object, or as a "key: value" line for each.
inline void printFacts(const Facts& facts, bool asJson)
{
    std::string lines;
    for (const auto& [key, value] : facts.items())
        lines += key + ": " + (value.is_string() ? value.get<std::string>() : value.dump()) + "\n";
    printResult(asJson ? facts.dump(-1, ' ', false, Facts::error_handler_t::replace) + "\n" : lines);
}

} // namespace goshawk::app
