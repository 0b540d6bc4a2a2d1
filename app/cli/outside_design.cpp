#include "app/cli/outside_design.h"

#include "app/cli/output.h"
#include "model/index_list.h"
#include "model/lookup.h"
#include "model/wording.h"
#include "rules/patterns/outside_edits.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

/// A table's own name may have a dot in it.
std::pair<int, std::vector<int>> columnsNamed(const Schema& schema, const std::string& name) {
    const size_t dot = schema.findTable(name) ? std::string::npos : name.rfind('.');
    const int table = tableNamed(schema, name.substr(0, dot));
    if (dot == std::string::npos)
        return {table, textColumns(schema.tables[table])};
    return {table, {columnNamed(schema.tables[table], name.substr(dot + 1))}};
}

void addToSearch(Design& design, const Layout& layout, const std::string& name) {
    const auto [table, columns] = columnsNamed(*layout.schema, name);
    if (columns.empty())
        throw InputError("--add-search", fmt::format("{0} has no text columns. Name a column, as {0}.COLUMN.", name));
    for (const int column : columns) {
        if (const std::string refusal = searchRefusal(layout, -1, {table, column}); !refusal.empty())
            throw InputError("--add-search", refusal);
    }
    addSearchColumns(design, layout, -1, table, columns);
}

void removeFromSearch(Design& design, const Layout& layout, const std::string& name) {
    const auto& indexes = layout.searchIndexes;
    if (const auto named = std::ranges::find(indexes, name, &SearchIndexLayout::name); named != indexes.end()) {
        design.searchIndexes.erase(design.searchIndexes.begin() + (named - indexes.begin()));
        return;
    }
    const auto [table, columns] = columnsNamed(*layout.schema, name);
    const bool whole = layout.schema->findTable(name).has_value();
    const std::vector<SearchIndex> before = design.searchIndexes;
    for (int index = static_cast<int>(indexes.size()) - 1; index >= 0; --index) {
        if (indexes[index].table == table)
            removeSearchColumns(design, layout, index, whole ? indexes[index].columns : columns);
    }
    if (design.searchIndexes == before)
        throw InputError("--remove-search", fmt::format("no search index has {}", name));
}

void keepInSql(Design& design, const Layout& layout, const std::string& name) {
    keepRelational(design, layout, tableNamed(*layout.schema, name));
}

void takeOutOfSql(Design& design, const Layout& layout, const std::string& name) {
    const int table = tableNamed(*layout.schema, name);
    if (!layout.relational.contains(table))
        throw InputError("--move-to-hbase", fmt::format("{} does not stay in SQL", name));
    moveToHBase(design, layout, table);
}

struct OutsideEdit {
    const char* option;
    const char* valueName;
    const char* help;
    void (*make)(Design&, const Layout&, const std::string&);
};

constexpr std::array edits{
    OutsideEdit{"remove-search", "NAME", "Remove a search index, or a TABLE or TABLE.COLUMN from it.",
                removeFromSearch},
    OutsideEdit{"add-search", "TABLE.COLUMN",
                "Put the column into its table's search index. A bare TABLE is all its texts.", addToSearch},
    OutsideEdit{"move-to-hbase", "TABLE", "Give an HTable to a table that stays in SQL.", takeOutOfSql},
    OutsideEdit{"keep-in-sql", "TABLE", "Leave the table in the SQL database, in place of its HTables.", keepInSql}};

} // namespace

std::vector<Option> outsideDesignOptions() {
    std::vector<Option> options;
    options.reserve(edits.size());
    for (const OutsideEdit& edit : edits)
        options.push_back({.name = edit.option, .valueName = edit.valueName, .help = edit.help, .repeatable = true});
    return options;
}

bool editOutside(const Invocation& call, const Shared<Schema>& schema, Design& design) {
    for (const OutsideEdit& edit : edits) {
        for (const std::string& name : call.repeatedOption(edit.option))
            edit.make(design, resolveLayout(schema, design), name);
    }
    return std::ranges::any_of(edits, [&](const OutsideEdit& edit) { return call.has(edit.option); });
}

void describeOutside(Invocation& call, const Analysis& analysis) {
    Json indexes = Json::array();
    TextRows rows;
    for (size_t i = 0; i < analysis.searchSizes.size(); ++i) {
        const SearchIndex& index = analysis.design->searchIndexes[i];
        const SearchIndexSize& size = analysis.searchSizes[i];
        const std::string& name = analysis.layout.searchIndexes[i].name;
        rows.push_back(
            {name, index.table, joined(index.columns), countText(size.documents), bytesText(size.storedBytes)});
        indexes.push_back({{"name", name},
                           {"table", index.table},
                           {"columns", index.columns},
                           {"documents", numberJson(std::round(size.documents))},
                           {"storageBytes", numberJson(std::round(size.storedBytes))}});
    }
    call.result()["searchIndexes"] = std::move(indexes);
    call.result()["relational"] = analysis.design->relational;
    if (!rows.empty())
        call.print('\n' + textTable({"Search index", "Table", "Columns", "Documents", "Size"}, rows));
    if (!analysis.design->relational.empty())
        call.print(fmt::format("\nStaying in SQL: {} ({}).", listed(analysis.design->relational),
                               bytesText(analysis.relationalBytes)));
}

} // namespace rowsmith::cli
