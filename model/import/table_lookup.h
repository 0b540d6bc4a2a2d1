#pragma once

#include "model/schema.h"

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rowsmith {

/// A name in lower case without spaces and ASCII punctuation, so that "Order Lines" meets order_lines.
std::string looseName(std::string_view name);

/// Finds the schema's tables by the names that other files call them.
class TableLookup {
public:
    explicit TableLookup(const Schema& schema);

    /// Takes any letter case, quotes, and a schema before the name or apart from it. Nothing if two tables match.
    std::optional<int> find(std::string_view name, std::string_view schemaName = {}) const;

private:
    std::optional<int> findSpelling(const std::string& spelling) const;

    std::unordered_map<std::string, std::optional<int>> exact_;
    std::unordered_map<std::string, std::optional<int>> loose_;
};

/// The column that takes the values which data has under this name: the one so named or, failing that, the one that
/// was imported under it. -1 if there is none.
int dataColumn(const Table& table, std::string_view name);

} // namespace rowsmith
