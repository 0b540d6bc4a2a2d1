#pragma once

#include "model/value.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// Owning wrappers for SQLite. A failure throws InputError with SQLite's message, and an interrupt throws Cancelled.
// One thread at a time may use a connection.

namespace rowsmith::sqlite {

class Database {
public:
    enum class Mode { Read, Write };

    /// An empty database in memory.
    Database();
    /// Write creates the file if it is missing.
    Database(const std::filesystem::path& file, Mode mode);

    /// Runs statements that return nothing.
    void execute(const std::string& sql);

    sqlite3* handle() const { return handle_.get(); }

private:
    void open(const char* name, int flags);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, nullptr};
};

/// A prepared statement. It must not outlive its database.
class Query {
public:
    Query(const Database& database, std::string_view sql);

    /// `index` counts from 0. The value is copied. Indexes beyond the statement's last parameter are ignored.
    void bind(int index, const Value& value);
    /// Starts the statement again with these parameters.
    void start(std::span<const Value> parameters = {});
    /// Moves to the next result row; false at the end.
    bool next();
    /// Starts it and runs it to its end.
    void run(std::span<const Value> parameters = {});

    int columnCount() const;
    Value value(int column) const;
    Row row() const;

    sqlite3_stmt* handle() const { return handle_.get(); }

private:
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_{nullptr, nullptr};
};

/// Any text as an SQL identifier.
std::string quoteName(std::string_view name);

/// The number by which a program marks its databases, 0 for none. Nothing if the file is no SQLite database.
std::optional<int> applicationIdOf(const std::filesystem::path& file);

} // namespace rowsmith::sqlite
