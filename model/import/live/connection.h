#pragma once

#include "model/schema.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QSqlDatabase;

namespace rowsmith::live {

/// A row as the server prints it.
using TextRow = std::vector<std::optional<std::string>>;

/// A session with PostgreSQL or MySQL that sees one snapshot and cannot write. It keeps no password, and its errors,
/// which are InputErrors, hold none. Use it on the thread that made it.
class Connection {
public:
    explicit Connection(std::string_view url);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    Dialect dialect() const { return dialect_; }
    /// The host and the database, for messages.
    const std::string& place() const { return place_; }

    void forEach(const std::string& sql, const std::function<void(TextRow&)>& visit) const;
    std::vector<TextRow> rows(const std::string& sql) const;
    std::string quoteName(std::string_view name) const;

private:
    /// Qt keeps connections in a list of its own, by name.
    struct Registration {
        std::string name;
        ~Registration();
    };

    void startSnapshot() const;

    Dialect dialect_ = Dialect::PostgreSql;
    std::string place_;
    Registration registration_;
    std::unique_ptr<QSqlDatabase> database_;
};

} // namespace rowsmith::live
