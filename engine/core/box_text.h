#pragma once

#include "engine/core/box.h"
#include "engine/core/text.h"

namespace goshawk {

/// X,Y,W,H or X,Y,W,H,ANGLE.
inline std::optional<Box> parseBox(std::string_view text)
{
    const std::vector<std::string_view> cells = split(text, ',');
    std::array<float, 5> values{};
    if (cells.size() < 4 || cells.size() > values.size())
        return std::nullopt;
    for (size_t index = 0; const std::string_view cell : cells) {
        const std::optional<float> value = parseNumber<float>(cell);
        if (!value)
            return std::nullopt;
        values[index++] = *value;
    }
    return Box{values[0], values[1], values[2], values[3], values[4]};
}

} // namespace goshawk
