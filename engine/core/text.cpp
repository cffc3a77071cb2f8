#include "engine/core/text.h"

#include "engine/core/error.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace goshawk {
namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

char lowerLetter(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Removes the leading digits from `text` and returns them without their leading zeros.
std::string_view takeNumber(std::string_view& text)
{
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

} // namespace

std::string readFile(const std::filesystem::path& path, size_t mostBytes)
{
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    // In pieces, because a pipe has no size to ask for.
    for (std::array<char, 1U << 16U> piece{}; file && bytes.size() < mostBytes;) {
        file.read(piece.data(), static_cast<std::streamsize>(std::min(piece.size(), mostBytes - bytes.size())));
        bytes.append(piece.data(), static_cast<size_t>(file.gcount()));
    }
    if (!file.is_open() || file.bad())
        throw Error(path, std::generic_category().message(errno));
    return bytes;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return line;
}

std::vector<std::string> linesOf(std::string_view text)
{
    std::vector<std::string> lines;
    for (text = withoutByteOrderMark(text); !text.empty();)
        if (const std::string_view line = trimmed(takeLine(text)); !line.empty())
            lines.emplace_back(line);
    return lines;
}

std::string onOneLine(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

std::string valueInFile(const std::filesystem::path& path, std::string_view key)
{
    constexpr size_t mostBytes = 1U << 16U;
    std::error_code ignored;
    for (const std::string_view line : linesOf(is_regular_file(path, ignored) ? readFile(path, mostBytes) : ""))
        if (const size_t mark = line.find_first_of("=:");
            mark != std::string_view::npos && lowerCase(trimmed(line.substr(0, mark))) == lowerCase(key))
            return std::string(trimmed(line.substr(mark + 1)));
    return "";
}

std::optional<std::uint32_t> parseColour(std::string_view text)
{
    std::uint32_t colour = 0;
    const bool isColour = text.size() == 7 && text[0] == '#' &&
                          std::from_chars(text.begin() + 1, text.end(), colour, 16).ptr == text.end();
    return isColour ? std::optional(colour) : std::nullopt;
}

bool naturallyBefore(std::string_view a, std::string_view b)
{
    const bool tieBreak = a < b;
    while (!a.empty() && !b.empty()) {
        if (isDigit(a.front()) && isDigit(b.front())) {
            const std::string_view first = takeNumber(a);
            const std::string_view second = takeNumber(b);
            if (first != second)
                return first.size() != second.size() ? first.size() < second.size() : first < second;
            continue;
        }
        const auto first = static_cast<unsigned char>(lowerLetter(a.front()));
        const auto second = static_cast<unsigned char>(lowerLetter(b.front()));
        if (first != second)
            return first < second;
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    return a.empty() == b.empty() ? tieBreak : a.empty();
}

} // namespace goshawk
