#include "engine/storage/database.h"

#include "engine/core/error.h"

#include <sqlite3.h>

namespace goshawk {

Database::Database(const std::filesystem::path& path, Access access) : m_handle(nullptr, sqlite3_close)
{
    sqlite3* opened = nullptr;
    const int flags = access == Access::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    // Absolute, so that a name such as "file:x" or ":memory:" means nothing special.
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened, flags, nullptr);
    m_handle.reset(opened);
    check(status);
    // A file from elsewhere must not be able to run anything in place of a table.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

void Database::execute(const std::string& sql) const
{
    check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::check(int status) const
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    const int systemError = sqlite3_system_errno(handle());
    if (status == SQLITE_FULL)
        throw Error("the disk is full");
    if ((status == SQLITE_CANTOPEN || status == SQLITE_IOERR) && systemError != 0)
        throw Error(std::generic_category().message(systemError));
    if (status == SQLITE_NOTADB)
        throw Error("is not a Goshawk project, or its beginning is damaged");
    const bool isDamaged = status == SQLITE_CORRUPT || status == SQLITE_ERROR;
    throw Error((isDamaged ? "is damaged: " : "") + std::string(sqlite3_errmsg(handle())));
}

Statement::Statement(const Database& database, const char* sql)
    : m_database(database), m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* prepared = nullptr;
    database.check(sqlite3_prepare_v2(database.handle(), sql, -1, &prepared, nullptr));
    m_handle.reset(prepared);
}

bool Statement::nextRow()
{
    const int status = sqlite3_step(m_handle.get());
    m_database.check(status);
    return status == SQLITE_ROW;
}

void Statement::finish()
{
    nextRow();
    sqlite3_reset(m_handle.get());
}

int Statement::integer(int column) const
{
    return sqlite3_column_int(m_handle.get(), column);
}

std::int64_t Statement::wideInteger(int column) const
{
    return sqlite3_column_int64(m_handle.get(), column);
}

double Statement::wideReal(int column) const
{
    return sqlite3_column_double(m_handle.get(), column);
}

std::string Statement::text(int column) const
{
    const Blob bytes = blob(column);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Blob Statement::blob(int column) const
{
    const auto* bytes = static_cast<const std::byte*>(sqlite3_column_blob(m_handle.get(), column));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(m_handle.get(), column))};
}

void Statement::bindInteger(int index, std::int64_t value)
{
    m_database.check(sqlite3_bind_int64(m_handle.get(), index, value));
}

void Statement::bind(int index, double value)
{
    m_database.check(sqlite3_bind_double(m_handle.get(), index, value));
}

// Neither is copied: run() has finished with its values before it returns.
void Statement::bind(int index, std::string_view value)
{
    m_database.check(sqlite3_bind_text64(m_handle.get(), index, value.data(), value.size(), nullptr, SQLITE_UTF8));
}

void Statement::bind(int index, Blob value)
{
    m_database.check(sqlite3_bind_blob64(m_handle.get(), index, value.data(), value.size(), nullptr));
}

} // namespace goshawk
