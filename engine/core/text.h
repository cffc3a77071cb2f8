#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goshawk {

/// The first `mostBytes` of a file, or an Error that names it.
std::string readFile(const std::filesystem::path& path, size_t mostBytes = SIZE_MAX);

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
/// ASCII letters only, so that the locale has no say.
std::string lowerCase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Removes the first line from `text`, with its LF, CRLF or CR, and returns it without.
std::string_view takeLine(std::string_view& text);
/// Trimmed, and without the empty ones.
std::vector<std::string> linesOf(std::string_view text);
/// With a space for each line end or other control character.
std::string onOneLine(std::string_view text);
/// From a file of `key=value` or `key: value` lines, in any letter case. Empty if either is missing.
std::string valueInFile(const std::filesystem::path& path, std::string_view key);
/// "#RRGGBB" as 0xRRGGBB.
std::optional<std::uint32_t> parseColour(std::string_view text);
/// Orders runs of digits by their value: 2.jpg comes before 10.jpg.
bool naturallyBefore(std::string_view a, std::string_view b);

/// All of `text` as a number, whatever the locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

} // namespace goshawk
