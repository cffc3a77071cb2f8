#include "engine/formats/table_reader.h"

#include "engine/core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>

namespace goshawk {
namespace {

constexpr size_t mostCells = 1U << 21U; // a row of flags or of mask runs may be long

std::string quote(std::string_view cell)
{
    constexpr size_t longest = 40;
    return "'" + onOneLine(cell.substr(0, longest)) + (cell.size() > longest ? "...'" : "'");
}

} // namespace

TableReader::TableReader(std::string_view text, char separator, bool hasQuotes)
    : m_rest(withoutByteOrderMark(text)), m_separator(separator), m_hasQuotes(hasQuotes)
{
}

TableReader TableReader::ofNumbers(std::string_view text)
{
    TableReader table(text, blanks);
    // A row of data with a mistake in it still has several numbers; a title or a header has few.
    const auto isTitle = [](std::string_view line) {
        const size_t first = line.find_first_not_of(" \t\r,;\"");
        if (first == std::string_view::npos)
            return true;
        const std::string start = lowerCase(line.substr(first, 3));
        int numbers = 0;
        for (size_t at = first + 1; at < line.size(); ++at)
            numbers += std::isdigit(static_cast<unsigned char>(line[at])) != 0 &&
                               std::string_view(",;\t").find(line[at - 1]) != std::string_view::npos
                           ? 1
                           : 0;
        return start.find_first_of("0123456789+-.") != 0 && start != "nan" && numbers < 2;
    };
    constexpr int mostTitleRows = 5;
    while (table.m_nextLine <= mostTitleRows) {
        std::string_view rest = table.m_rest;
        if (!isTitle(takeLine(rest)) || rest.empty())
            break;
        table.m_rest = rest;
        ++table.m_nextLine;
    }
    const std::string_view start = table.m_rest.substr(0, 1U << 16U);
    const auto has = [&](std::string_view part) { return start.find(part) != std::string_view::npos; };
    const bool commasSeparate = has(",") && (!has("\t") || has(",\t") || has(",,") ||
                                             std::ranges::count(start, ',') > 2 * std::ranges::count(start, '\t'));
    table.m_separator = has(";") ? ';' : commasSeparate ? ',' : blanks;
    return table;
}

bool TableReader::nextRow()
{
    while (!m_rest.empty()) {
        readRow();
        while (!m_cells.empty() && m_cells.back().empty())
            m_cells.pop_back();
        if (!m_cells.empty())
            return true;
    }
    return false;
}

std::string_view TableReader::takeQuoted()
{
    std::string& cell = m_unquoted.emplace_back();
    do {
        const size_t end = m_rest.find('"', 1);
        if (end == std::string_view::npos)
            throw Error("a quotation mark is never closed");
        cell += m_rest.substr(1, end - 1);
        m_rest.remove_prefix(end + 1);
        if (m_rest.starts_with('"'))
            cell += '"';
    } while (m_rest.starts_with('"'));
    m_nextLine += static_cast<int>(std::ranges::count(cell, '\n'));
    return cell;
}

void TableReader::readRow()
{
    m_cells.clear();
    m_unquoted.clear();
    m_line = m_nextLine++;
    const auto isBlank = [&](char c) { return c == ' ' || (c == '\t' && m_separator != '\t'); };
    const auto endsCell = [&](char c) {
        return c == m_separator || c == '\n' || c == '\r' || (m_separator == blanks && c == '\t');
    };
    for (char end = m_separator; end != '\n' && end != '\r';) {
        while (!m_rest.empty() && isBlank(m_rest.front()))
            m_rest.remove_prefix(1);
        const bool isQuoted = m_hasQuotes && m_rest.starts_with('"');
        const std::string_view quoted = isQuoted ? takeQuoted() : "";
        std::string_view plain(m_rest.begin(), std::ranges::find_if(m_rest, endsCell));
        end = plain.size() < m_rest.size() ? m_rest[plain.size()] : '\n';
        m_rest.remove_prefix(std::min(plain.size() + 1, m_rest.size()));
        while (!plain.empty() && isBlank(plain.back()))
            plain.remove_suffix(1);
        if (isQuoted && !plain.empty())
            throw Error("text follows a closing quotation mark");
        if (m_cells.size() == mostCells)
            throw Error(fmt::format("the row has over {} cells", mostCells));
        m_cells.push_back(isQuoted ? quoted : plain);
        if (end == '\r' && m_rest.starts_with('\n'))
            m_rest.remove_prefix(1);
    }
}

double TableReader::number(size_t column, std::string_view what)
{
    const std::string_view text = cell(column);
    if (text.empty())
        throw Error(fmt::format("{} is missing", what));
    const size_t mark = text.find_first_of(".,");
    std::optional<double> value;
    if (mark == std::string_view::npos || text[mark] == '.') {
        value = parseNumber<double>(text);
    } else {
        std::string withPoint(text);
        withPoint[mark] = '.';
        value = parseNumber<double>(withPoint);
    }
    if (!value)
        throw Error(fmt::format("{} is {}, which is not a plain number", what, quote(text)));
    if (mark != std::string_view::npos) {
        // In a file of commas only quotes can hold a comma, and before three digits it more likely counts thousands.
        const bool mayGroup = m_separator == ',' && text[mark] == ',' && m_decimalMark == 0 && mark <= 4 &&
                              text.size() - mark == 4 && std::abs(*value) >= 1;
        if (mayGroup || (m_decimalMark != 0 && m_decimalMark != text[mark]))
            throw Error(fmt::format("{} is {}, whose mark may be a decimal one or count thousands; save the file with "
                                    "one decimal mark and no thousands separators",
                                    what, quote(text)));
        m_decimalMark = text[mark];
    }
    return *value;
}

int TableReader::wholeNumber(size_t column, std::string_view what)
{
    const double value = number(column, what);
    if (!(std::abs(value) < INT_MAX) || value != std::trunc(value))
        throw Error(fmt::format("{} is {}, which is not a whole number within range", what, quote(cell(column))));
    return static_cast<int>(value);
}

} // namespace goshawk
