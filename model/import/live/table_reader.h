#pragma once

#include "model/import/live/catalog.h"
#include "model/import/live/connection.h"
#include "model/schema.h"
#include "model/value.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace rowsmith::live {

/// What to select to get a column, as the server declares it, as text. `name` is quoted.
std::string asText(const Column& column, const std::string& name, Dialect dialect);
/// What such a text stands for. It is not yet fitted.
Value fromText(const Column& column, std::string text);
/// Whether `name > text` finds just the rows that sort after that text's. An enum is not compared in the order that it
/// sorts in, and a float's text is not exact.
bool canEndPage(const Column& column);

/// Asks the server for one table's rows, as text. MySQL's binary values come as hex.
class TableReader {
public:
    using Visitor = std::function<void(TextRow&)>;

    /// `table` is as the server declares it.
    TableReader(const Connection& connection, const Table& table, const CatalogTable& source);

    /// Streams in bounded memory.
    void all(const Visitor& visit) const;
    /// About `count` rows from across the table, without reading all of it.
    void some(int64_t count, const Visitor& visit) const;
    /// At most `limit` rows whose `columns` hold one of the keys, none of which has a NULL.
    void matching(const std::vector<int>& columns, std::span<const TextRow> keys, int64_t limit,
                  const Visitor& visit) const;

private:
    bool mySql() const { return connection_.dialect() == Dialect::MySql; }
    std::string name(int column) const { return "t." + connection_.quoteName(table_.columns[column].name); }
    std::string literal(int column, const std::string& text) const;
    std::string after(const std::vector<int>& key, const TextRow& row) const;

    const Connection& connection_;
    const Table& table_;
    const CatalogTable& source_;
    std::string select_;
};

} // namespace rowsmith::live
