#include "model/import/script/state.h"

#include "model/import/script/script.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

/// SQLite's own tables, and those in which a virtual table keeps its data.
bool isInternal(const std::string& name, const std::set<std::string>& virtualTables) {
    static constexpr std::array shadows{"_data",   "_idx",  "_content", "_docsize", "_config", "_segments",
                                        "_segdir", "_stat", "_node",    "_rowid",   "_parent"};
    const std::string lower = asciiLower(name);
    const size_t suffix = lower.rfind('_');
    return lower.starts_with("sqlite_") ||
           (suffix != std::string::npos && virtualTables.contains(lower.substr(0, suffix)) &&
            std::ranges::count(shadows, lower.substr(suffix)) > 0);
}

} // namespace

TableState& State::about(const DraftTable& table) {
    tables_.resize(std::max(tables_.size(), table.id + 1));
    return tables_[table.id];
}

const DraftTable& State::wholeOf(const DraftTable& table) {
    const DraftTable* whole = &table;
    for (int level = 0; about(*whole).partitionOf && level < 100; ++level)
        whole = about(*whole).partitionOf;
    return *whole;
}

DraftTable* State::findOrNote(const TableName& name, const Cursor& at) {
    DraftTable* table = find(name);
    const std::string lower = asciiLower(name.name);
    if (!table && !viewsAndSequences.contains(lower) && !lower.starts_with("sqlite_"))
        noteOnce(at, fmt::format("{} {}", name.text(), notCreated));
    return table;
}

void State::noteOnce(const Cursor& at, const std::string& reason) {
    if (noted_.size() < mostTables && noted_.insert(reason).second)
        note(at, reason);
}

void State::attempt(Cursor cursor, std::string_view what, const std::function<void(Cursor&)>& read) {
    const Cursor start = cursor;
    try {
        read(cursor);
    } catch (const NotUnderstood& failure) {
        note(start, fmt::format("{} that starts with \"{}\" is not understood: expected {}", what, start.summary(),
                                failure.expected));
    }
}

Imported State::finish() {
    std::set<const DraftTable*> withKeysOnPartitions;
    for (DraftTable& table : builder.tables()) {
        const TableState& state = about(table);
        if (state.partitionOf && !table.dropped) {
            builder.addObject({"partition", table.name.name, state.partitionOf->name.name, table.line});
            if (table.foreignKeys.size() > state.partitionOf->foreignKeys.size() &&
                withKeysOnPartitions.insert(state.partitionOf).second) {
                builder.skip(table.foreignKeys[0].line,
                             fmt::format("Foreign keys that are declared only on partitions of {} are left out",
                                         state.partitionOf->name.name));
            }
        }
        if (state.partitionOf || state.temporary || (in(Dialect::Sqlite) && isInternal(table.name.name, virtualTables)))
            builder.dropTable(table);
    }
    return builder.finish();
}

} // namespace rowsmith::script
