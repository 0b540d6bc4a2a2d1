#include "model/import/table_lookup.h"

#include <algorithm>

namespace rowsmith {

std::string looseName(std::string_view name) {
    std::string loose = asciiLower(name);
    std::erase_if(loose,
                  [](unsigned char c) { return c < 0x80 && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
    return loose;
}

TableLookup::TableLookup(const Schema& schema) {
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        const Table& table = schema.tables[i];
        exact_[asciiLower(table.name)] = i;
        const auto [entry, added] = loose_.try_emplace(looseName(table.name), i);
        if (!added)
            entry->second.reset();
    }
    loose_.erase("");
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        if (const auto& imported = schema.tables[i].importedAs; imported && !imported->empty())
            exact_.try_emplace(asciiLower(*imported), i);
    }
}

int dataColumn(const Table& table, std::string_view name) {
    if (const auto found = table.findColumn(name); found && *found < std::ssize(table.columns))
        return *found;
    const auto renamed = std::ranges::find_if(
        table.columns, [&](const Column& column) { return column.importedAs && sameName(*column.importedAs, name); });
    return name.empty() || renamed == table.columns.end() ? -1 : static_cast<int>(renamed - table.columns.begin());
}

std::optional<int> TableLookup::findSpelling(const std::string& spelling) const {
    if (const auto found = exact_.find(asciiLower(spelling)); found != exact_.end())
        return found->second;
    const auto found = loose_.find(looseName(spelling));
    return found == loose_.end() ? std::nullopt : found->second;
}

std::optional<int> TableLookup::find(std::string_view name, std::string_view schemaName) const {
    const std::string whole =
        schemaName.empty() ? std::string(name) : std::string(schemaName) + "." + std::string(name);
    std::string_view rest = whole;
    // The longest name is database.schema.table.
    for (int qualifiers = 0; qualifiers < 3; ++qualifiers) {
        if (const auto table = findSpelling(std::string(rest)))
            return table;
        const size_t dot = rest.find('.');
        if (dot == std::string_view::npos)
            break;
        rest.remove_prefix(dot + 1);
    }
    return std::nullopt;
}

} // namespace rowsmith
