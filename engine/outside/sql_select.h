#pragma once

#include "engine/outside/relational_backend.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

/// How a database spells one of the schema's columns. An expression is empty where the database cannot be trusted to
/// compare as compareValues does, and such tests are not sent.
struct SqlColumn {
    std::string selected;
    std::string nullable;   ///< Before IS NULL.
    std::string equated;    ///< Before = and IN. It may call more values equal than we do.
    std::string ranged;     ///< Before <, > and NOT IN.
    std::string sorted;     ///< After ORDER BY.
    std::string searched;   ///< Text, for prefixes and keywords.
    std::string mark = "?"; ///< A bound value.
    /// What to bind for a fitted value, or nothing if the database cannot take it. Unset, it takes each as it is.
    std::function<std::optional<Value>(const Value&)> bound;
};

struct SqlTable {
    Dialect dialect = Dialect::Sqlite;
    std::string place; ///< The database, for messages.
    std::string from;
    std::vector<SqlColumn> columns; ///< The schema's, and its surrogate if the database keeps that.
    std::vector<int> indexed;       ///< The columns that lead an index.
    bool fitted = false;            ///< Its values come in the form that fitValue gives.
};

struct SqlSelect {
    std::vector<int> columns; ///< Those of the schema that are selected.
    std::vector<std::string> selected;
    std::string from;
    std::vector<std::string> conditions;
    std::vector<std::string> order;
    Row values; ///< For the marks in the conditions.

    std::string text() const;
};

/// The most values that one statement binds for its keys, and again for its condition.
constexpr size_t mostBoundValues = 10'000;

/// Those positions in `request.keyColumns` in which the database can look for all of the keys.
std::vector<int> comparableKeyParts(const SqlTable& table, const TableRequest& request);

bool canSort(const SqlTable& table, const TableRequest& request);

/// A statement for at least the request's rows that have one of `keys` in the `keyParts`. It is in the request's order
/// if the database can sort so.
SqlSelect selectFor(const SqlTable& table, const Table& declared, const TableRequest& request,
                    const std::vector<int>& keyParts, std::span<const Row> keys);

} // namespace rowsmith
