#include "model/schema.h"

#include <algorithm>

namespace rowsmith {
namespace {

const Column& surrogate() {
    static const Column column{.name = "_row_id", .type = {TypeKind::BigInt}, .nullable = false, .generated = true};
    return column;
}

const std::vector<int>* declaredIdentity(const Table& table) {
    if (!table.primaryKey.empty())
        return &table.primaryKey;
    for (const Index& index : table.indexes) {
        if (index.unique && !index.columns.empty() && !table.anyNullable(index.columns))
            return &index.columns;
    }
    return nullptr;
}

} // namespace

std::vector<int> Table::identity() const {
    const auto* declared = declaredIdentity(*this);
    return declared ? *declared : std::vector{static_cast<int>(columns.size())};
}

bool Table::hasSurrogate() const {
    return declaredIdentity(*this) == nullptr;
}

int Table::width() const {
    return static_cast<int>(columns.size()) + (hasSurrogate() ? 1 : 0);
}

const Column& Table::column(int index) const {
    return index == std::ssize(columns) ? surrogate() : columns.at(index);
}

std::optional<int> Table::findColumn(std::string_view columnName) const {
    std::optional<int> found;
    for (int i = 0, end = width(); i < end; ++i) {
        if (column(i).name == columnName)
            return i;
        if (!found && sameName(column(i).name, columnName))
            found = i;
    }
    return found;
}

bool Table::isUnique(const std::vector<int>& columnSet, bool ignoringNulls) const {
    const auto covered = [&](const std::vector<int>& key) {
        return !key.empty() &&
               std::ranges::all_of(key, [&](int part) { return std::ranges::count(columnSet, part) > 0; });
    };
    return covered(primaryKey) || std::ranges::count(columnSet, std::ssize(columns)) > 0 ||
           std::ranges::any_of(indexes, [&](const Index& index) {
               return index.unique && covered(index.columns) && (ignoringNulls || !anyNullable(index.columns));
           });
}

bool Table::anyNullable(const std::vector<int>& columnSet) const {
    return std::ranges::any_of(columnSet, [&](int index) { return column(index).nullable; });
}

std::vector<std::string> Table::columnNames(const std::vector<int>& columnSet) const {
    std::vector<std::string> names;
    names.reserve(columnSet.size());
    for (const int index : columnSet)
        names.push_back(column(index).name);
    return names;
}

std::optional<int> Schema::findTable(std::string_view name) const {
    const auto found = std::ranges::find_if(tables, [&](const Table& table) { return sameName(table.name, name); });
    return found == tables.end() ? std::nullopt : std::optional(static_cast<int>(found - tables.begin()));
}

} // namespace rowsmith
