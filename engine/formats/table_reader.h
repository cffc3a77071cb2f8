#pragma once

#include "engine/core/error.h"

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace goshawk {

/// Reads rows of separated cells, with quotes as spreadsheets write them. Empty rows are passed over, and cells come
/// trimmed. Errors get their line number from forEachRow().
class TableReader {
public:
    /// Stands for any run of spaces and tabs.
    static constexpr char blanks = ' ';

    /// `hasQuotes`: whether a cell that begins with a quotation mark is a quoted one.
    TableReader(std::string_view text, char separator, bool hasQuotes = true);

    /// For a table of numbers without a header: finds the separator, and passes over any title.
    static TableReader ofNumbers(std::string_view text);

    bool nextRow();
    /// Of the current row's start, from 1.
    int line() const { return m_line; }
    std::span<const std::string_view> cells() const { return m_cells; }
    /// Empty beyond the end of the row.
    std::string_view cell(size_t column) const { return column < m_cells.size() ? m_cells[column] : ""; }

    /// With a decimal point or a decimal comma, but the same throughout. `what` names the value in errors.
    double number(size_t column, std::string_view what);
    float real(size_t column, std::string_view what) { return static_cast<float>(number(column, what)); }
    /// "12.000" is fine.
    int wholeNumber(size_t column, std::string_view what);

    /// Calls `readRow` for each remaining row.
    template <class ReadRow>
    void forEachRow(ReadRow readRow)
    {
        try {
            while (nextRow())
                readRow();
        } catch (const Error& error) {
            throw Error("line " + std::to_string(m_line) + ": " + error.what());
        }
    }

private:
    void readRow();
    std::string_view takeQuoted();

    std::string_view m_rest;
    char m_separator;
    bool m_hasQuotes;
    int m_line = 0;
    int m_nextLine = 1;
    char m_decimalMark = 0;
    std::vector<std::string_view> m_cells;
    std::deque<std::string> m_unquoted;
};

} // namespace goshawk
