#pragma once

// Just enough of SQLite, with owners and Errors.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

struct sqlite3;
struct sqlite3_stmt;

namespace goshawk {

using Blob = std::span<const std::byte>;

class Database {
public:
    enum class Access { Read, Write };

    Database(const std::filesystem::path& path, Access access);

    void execute(const std::string& sql) const;
    sqlite3* handle() const { return m_handle.get(); }
    /// Throws an Error with the cause if `status` is a failure.
    void check(int status) const;

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

class Statement {
public:
    Statement(const Database& database, const char* sql);

    /// Runs it to its end with these values in place of its question marks.
    template <class... Values>
    void run(const Values&... values)
    {
        int index = 0;
        (bind(++index, values), ...);
        finish();
    }

    bool nextRow();
    int integer(int column) const;
    std::int64_t wideInteger(int column) const;
    float real(int column) const { return static_cast<float>(wideReal(column)); }
    double wideReal(int column) const;
    std::string text(int column) const;
    /// Valid until the next row.
    Blob blob(int column) const;

private:
    template <class Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void bind(int index, Whole value)
    {
        bindInteger(index, static_cast<std::int64_t>(value));
    }
    void bindInteger(int index, std::int64_t value);
    void bind(int index, double value);
    void bind(int index, std::string_view value);
    void bind(int index, Blob value);
    void finish();

    const Database& m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle;
};

} // namespace goshawk
