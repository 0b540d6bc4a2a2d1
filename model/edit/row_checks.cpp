#include "model/edit/row_checks.h"

#include "model/orphans.h"
#include "model/row_file_format.h"
#include "model/sqlite_stop.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rowsmith {
namespace {

template <typename Named>
std::string storedName(const Named& named) {
    return asciiLower(row_file::listedName(named));
}

// Claims about rows are spelled with the rows' own names, so that they compare across renames and renumbering.

std::string spelled(const Table& table, const std::vector<int>& columns) {
    std::string text = storedName(table);
    for (const int index : columns) {
        const Column& column = table.columns[index];
        text += fmt::format("\n{}\n{} {}", storedName(column), typeName(column.type), column.collation.name);
    }
    return text;
}

std::string columnClaim(const Table& table, int column) {
    return (table.columns[column].nullable ? "column " : "required ") + spelled(table, {column});
}

std::string keyClaim(const Schema& schema, const Table& table, const ForeignKey& key) {
    return "refers " + spelled(table, key.columns) + spelled(schema.tables[key.table], key.references);
}

std::vector<std::vector<int>> uniqueKeys(const Table& table) {
    std::vector<std::vector<int>> keys;
    if (!table.primaryKey.empty())
        keys.push_back(table.primaryKey);
    for (const Index& index : table.indexes) {
        if (index.unique)
            keys.push_back(index.columns);
    }
    return keys;
}

std::set<std::string> claimsOf(const Schema& schema) {
    std::set<std::string> claims;
    for (const Table& table : schema.tables) {
        for (int column = 0; column < std::ssize(table.columns); ++column)
            claims.insert(columnClaim(table, column));
        for (const auto& key : uniqueKeys(table))
            claims.insert("unique " + spelled(table, key));
        for (const ForeignKey& key : table.foreignKeys) {
            if (key.enforced)
                claims.insert(keyClaim(schema, table, key));
        }
    }
    return claims;
}

} // namespace

Project checkedAgainstRows(const Schema& before, Project edited, const Progress& progress) {
    if (edited.rowFile.empty() || !std::filesystem::exists(edited.rowFile))
        return edited;
    const sqlite::StopScope stoppable(progress.stop);
    const std::set<std::string> known = claimsOf(before);
    const Shared<Schema> schema = edited.schema;
    const RowFile rows(edited.rowFile, *schema);
    for (int index = 0; index < std::ssize(schema->tables); ++index) {
        const Table& table = schema->tables[index];
        for (int i = 0; i < std::ssize(table.columns); ++i) {
            if (known.contains(columnClaim(table, i)))
                continue;
            rows.forEachProjection(index, {i}, [&](const Row& row) {
                progress.check();
                if (isNull(row[0]) && !table.columns[i].nullable)
                    throw InputError(fmt::format("{}.{} must allow NULL, since the imported rows lack values for it.",
                                                 table.name, table.columns[i].name));
            });
        }
        for (const auto& key : uniqueKeys(table)) {
            if (!known.contains("unique " + spelled(table, key)) && rows.hasDuplicates(index, key))
                throw InputError(fmt::format("{} ({}) cannot be a key, since the imported rows repeat values of it.",
                                             table.name, joined(table.columnNames(key))));
        }
        for (size_t i = 0; i < table.foreignKeys.size(); ++i) {
            const ForeignKey& key = table.foreignKeys[i];
            if (!key.enforced || key.columns.empty() || known.contains(keyClaim(*schema, table, key)))
                continue;
            if (countOrphans(rows, *schema, index, key, progress) > 0)
                edited.schema.edit([&](Schema& changed) { changed.tables[index].foreignKeys[i].enforced = false; });
        }
    }
    return edited;
}

} // namespace rowsmith
