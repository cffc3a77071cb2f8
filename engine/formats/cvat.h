#pragma once

#include <array>
#include <string_view>

namespace goshawk::cvat {

/// CVAT numbers tracks afresh on each export, so only an attribute keeps an id.
constexpr const char* idAttribute = "goshawk_id";
/// In the order of Attribute::Kind.
constexpr std::array<std::string_view, 4> inputTypes{"text", "select", "checkbox", "number"};

} // namespace goshawk::cvat
