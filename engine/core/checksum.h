#pragma once

#include <zlib.h>

#include <cstdint>
#include <span>

namespace goshawk {

/// CRC-32, going on from `before`. Project files store it.
inline std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t before = 0)
{
    if (bytes.empty())
        return before;
    return static_cast<std::uint32_t>(crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace goshawk
