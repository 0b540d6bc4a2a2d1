#pragma once

#include "model/schema.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QSqlDatabase;
class QSqlQuery;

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
    /// `values` are bound to the statement's question marks.
    std::vector<TextRow> rows(const std::string& sql, const std::vector<std::string>& values = {}) const;
    /// Lets go of the snapshot and its locks. The session still cannot write.
    void endSnapshot() const;
    void startSnapshot() const;
    std::string quoteName(std::string_view name) const;

private:
    /// Qt keeps connections in a list of its own, by name.
    struct Registration {
        std::string name;
        ~Registration();
    };

    void setUp() const;
    void visitRows(QSqlQuery& query, bool started, const std::function<void(TextRow&)>& visit) const;

    Dialect dialect_ = Dialect::PostgreSql;
    std::string place_;
    Registration registration_;
    std::unique_ptr<QSqlDatabase> database_;
};

} // namespace rowsmith::live
