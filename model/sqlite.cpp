#include "model/sqlite.h"

#include "model/error.h"
#include "model/sqlite_stop.h"
#include "model/wording.h"

#include <QFile>
#include <QtEndian>
#include <sqlite3.h>

namespace rowsmith::sqlite {
namespace {

void require(sqlite3* database, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    if (status == SQLITE_INTERRUPT)
        throw Cancelled();
    const char* file = sqlite3_db_filename(database, "main");
    if (file && *file)
        throw InputError(file, sqlite3_errmsg(database));
    throw InputError(sqlite3_errmsg(database));
}

int bindValue(sqlite3_stmt* statement, int position, const Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value))
        return sqlite3_bind_int64(statement, position, *integer);
    if (const auto* real = std::get_if<double>(&value))
        return sqlite3_bind_double(statement, position, *real);
    if (const auto* text = std::get_if<std::string>(&value))
        return sqlite3_bind_text64(statement, position, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    if (const auto* blob = std::get_if<Blob>(&value))
        return sqlite3_bind_blob64(statement, position, blob->bytes.data(), blob->bytes.size(), SQLITE_TRANSIENT);
    return sqlite3_bind_null(statement, position);
}

} // namespace

Database::Database() {
    open(":memory:", SQLITE_OPEN_READWRITE);
}

Database::Database(const std::filesystem::path& file, Mode mode) {
    // An absolute path cannot be taken for ":memory:" or a URI.
    open(std::filesystem::absolute(file).c_str(),
         mode == Mode::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

void Database::open(const char* name, int flags) {
    // SQLite's count of its memory takes one lock for every allocation in every thread.
    [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(name, &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_ = {opened, sqlite3_close_v2};
    if (status != SQLITE_OK)
        throw InputError(name, sqlite3_errmsg(opened));
    // Otherwise a misspelt "column" would quietly become a string.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    constexpr int stepsBetweenChecks = 20'000;
    sqlite3_progress_handler(
        opened, stepsBetweenChecks, [](void*) { return StopScope::stopRequested() ? 1 : 0; }, nullptr);
}

void Database::execute(const std::string& sql) {
    require(handle(), sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

Query::Query(const Database& database, std::string_view sql) {
    sqlite3_stmt* prepared = nullptr;
    require(database.handle(),
            sqlite3_prepare_v2(database.handle(), sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
    handle_ = {prepared, sqlite3_finalize};
}

void Query::bind(int index, const Value& value) {
    if (const int status = bindValue(handle(), index + 1, value); status != SQLITE_RANGE)
        require(sqlite3_db_handle(handle()), status);
}

void Query::start(std::span<const Value> parameters) {
    sqlite3_reset(handle());
    for (int i = 0; i < std::ssize(parameters); ++i)
        bind(i, parameters[i]);
}

bool Query::next() {
    const int status = sqlite3_step(handle());
    require(sqlite3_db_handle(handle()), status);
    return status == SQLITE_ROW;
}

void Query::run(std::span<const Value> parameters) {
    start(parameters);
    while (next()) {
    }
}

int Query::columnCount() const {
    return sqlite3_column_count(handle());
}

Value Query::value(int column) const {
    const auto bytes = [&](const void* data) {
        return data ? std::string(static_cast<const char*>(data), sqlite3_column_bytes(handle(), column)) : "";
    };
    switch (sqlite3_column_type(handle(), column)) {
    case SQLITE_INTEGER:
        return int64_t{sqlite3_column_int64(handle(), column)};
    case SQLITE_FLOAT:
        return sqlite3_column_double(handle(), column);
    case SQLITE_TEXT:
        return bytes(sqlite3_column_text(handle(), column));
    case SQLITE_BLOB:
        return Blob{bytes(sqlite3_column_blob(handle(), column))};
    default:
        return {};
    }
}

Row Query::row() const {
    Row values(columnCount());
    for (int i = 0; i < std::ssize(values); ++i)
        values[i] = value(i);
    return values;
}

std::optional<int> applicationIdOf(const std::filesystem::path& file) {
    constexpr int idOffset = 68;
    QFile input(file);
    std::error_code missing;
    const bool opens = std::filesystem::is_regular_file(file, missing) && input.open(QIODevice::ReadOnly);
    const QByteArray header = opens ? input.read(idOffset + 4) : QByteArray();
    if (header.size() < idOffset + 4 || !header.startsWith("SQLite format 3"))
        return std::nullopt;
    return qFromBigEndian<int>(header.data() + idOffset);
}

std::string quoteName(std::string_view name) {
    return inQuotes(name, '"');
}

} // namespace rowsmith::sqlite
