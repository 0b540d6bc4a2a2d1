#pragma once

#include "model/schema.h"

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rowsmith {

/// A name in lower case without spaces and ASCII punctuation, so that "Order Lines" meets order_lines.
std::string looseName(std::string_view name);

/// Finds the schema's tables by the names that other files call them.
class TableLookup {
public:
    /// What the other file has. With data, a name that has passed from one table to another throws InputError.
    enum class Holds { Data, Counts };

    explicit TableLookup(const Schema& schema, Holds holds = Holds::Data);

    /// Takes any letter case, quotes, and a schema before the name or apart from it. Nothing if two tables match.
    std::optional<int> find(std::string_view name, std::string_view schemaName = {}) const;

private:
    std::optional<int> findSpelling(const std::string& spelling) const;

    Holds holds_;
    std::set<std::string> reused_;
    std::unordered_map<std::string, std::optional<int>> exact_;
    std::unordered_map<std::string, std::optional<int>> loose_;
};

/// For each of the data's columns, the table's that takes its values, or -1. The data may have the present names or the
/// imported ones. Where a name has passed from one column to another, the other names show which, or it throws
/// InputError.
std::vector<int> dataColumns(const Table& table, const std::vector<std::string>& names);
std::vector<int> dataColumns(const Table& table, const Table& data);

} // namespace rowsmith
