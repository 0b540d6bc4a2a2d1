#include "model/import/table_lookup.h"

#include "model/error.h"

#include <algorithm>

namespace rowsmith {
namespace {

std::string reusedName(const std::string& subject) {
    return subject + " in the data could be the one that was imported under that name, or the one that has it now. "
                     "Give that one another name";
}

int presentColumn(const Table& table, std::string_view name) {
    const int found = table.findColumn(name).value_or(-1);
    return found < std::ssize(table.columns) ? found : -1;
}

int renamedColumn(const Table& table, std::string_view name) {
    const auto found = std::ranges::find_if(
        table.columns, [&](const Column& column) { return column.importedAs && sameName(*column.importedAs, name); });
    return name.empty() || found == table.columns.end() ? -1 : static_cast<int>(found - table.columns.begin());
}

size_t filledBy(const std::vector<int>& columns) {
    std::set<int> filled(columns.begin(), columns.end());
    filled.erase(-1);
    return filled.size();
}

} // namespace

std::string looseName(std::string_view name) {
    std::string loose = asciiLower(name);
    std::erase_if(loose,
                  [](unsigned char c) { return c < 0x80 && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
    return loose;
}

TableLookup::TableLookup(const Schema& schema, Holds holds) : holds_(holds) {
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        const Table& table = schema.tables[i];
        exact_[asciiLower(table.name)] = i;
        const auto [entry, added] = loose_.try_emplace(looseName(table.name), i);
        if (!added)
            entry->second.reset();
    }
    loose_.erase("");
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        const auto& imported = schema.tables[i].importedAs;
        if (imported && !imported->empty() && exact_.try_emplace(asciiLower(*imported), i).first->second != i)
            reused_.insert(asciiLower(*imported));
    }
}

std::optional<int> TableLookup::findSpelling(const std::string& spelling) const {
    if (holds_ == Holds::Data && reused_.contains(asciiLower(spelling)))
        throw InputError(reusedName("The table " + spelling));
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

std::vector<int> dataColumns(const Table& table, const std::vector<std::string>& names) {
    std::vector<int> asNow;
    std::vector<int> asImported;
    for (const std::string& name : names) {
        const int present = presentColumn(table, name);
        const int renamed = renamedColumn(table, name);
        asNow.push_back(present >= 0 ? present : renamed);
        asImported.push_back(renamed >= 0 ? renamed : present);
    }
    if (asNow == asImported)
        return asNow;
    if (filledBy(asNow) == filledBy(asImported)) {
        const auto doubtful = std::ranges::mismatch(asNow, asImported).in1 - asNow.begin();
        throw InputError(reusedName("The column " + table.name + '.' + names[doubtful]));
    }
    return filledBy(asNow) > filledBy(asImported) ? asNow : asImported;
}

std::vector<int> dataColumns(const Table& table, const Table& data) {
    std::vector<std::string> names(data.columns.size());
    std::ranges::transform(data.columns, names.begin(), &Column::name);
    return dataColumns(table, names);
}

} // namespace rowsmith
