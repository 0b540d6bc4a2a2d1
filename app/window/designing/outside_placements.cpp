#include "app/window/designing/outside_placements.h"

#include "model/wording.h"
#include "rules/patterns/outside_edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

/// Each of them resolves the design anew.
constexpr size_t mostMovedAtOnce = 100;

std::string tablesText(const Layout& layout, const std::vector<int>& tables) {
    return tables.size() == 1 ? layout.schema->tables[tables[0]].name : counted(tables.size(), "table");
}

} // namespace

bool reachesOutside(const Design& design) {
    return !design.searchIndexes.empty() || !design.relational.empty();
}

Target outsideTargetFor(const Cargo& cargo) {
    return {cargo.column >= 0 ? Target::Kind::SearchIndex : Target::Kind::Relational};
}

int searchIndexOf(const Layout& layout, int table) {
    const auto found = std::ranges::find(layout.searchIndexes, table, &SearchIndexLayout::table);
    return found == layout.searchIndexes.end() ? -1 : static_cast<int>(found - layout.searchIndexes.begin());
}

Placements intoSearchIndex(const Layout& layout, const Cargo& cargo, int index) {
    if (cargo.tables.size() != 1)
        return refuse("A search index holds the columns of one table.");
    const int table = cargo.tables[0];
    const Table& source = layout.schema->tables[table];
    if (index < 0)
        index = searchIndexOf(layout, table);
    std::vector<int> columns = cargo.column >= 0 ? std::vector{cargo.column} : textColumns(source);
    if (columns.empty())
        return refuse(source.name + " has no text to search. Drag the columns that your queries filter by.");
    std::string refusal;
    std::erase_if(columns, [&](int column) {
        refusal = searchRefusal(layout, index, {table, column});
        return !refusal.empty();
    });
    if (columns.empty())
        return refuse(refusal);
    const std::string names = listed(source.columnNames(columns), 3);
    return {.ways = {{index < 0 ? fmt::format("Make a search index of {} by {}", source.name, names)
                                : fmt::format("Add {} to {}", names, layout.searchIndexes[index].name),
                      "A query by a keyword or a value asks the index for keys, and then gets those rows. Writes "
                      "keep the index up to date.",
                      [=](Design& design, const Layout& current) {
                          addSearchColumns(design, current, index, table, columns);
                      },
                      table}}};
}

Placements outOfSearchIndex(const Layout& layout, const Cargo& cargo, const Target& target) {
    const SearchIndexLayout& index = layout.searchIndexes[cargo.searchIndex];
    if (target.kind != Target::Kind::Canvas)
        return refuse("Drop it on empty canvas to take it out of the search index.");
    return {.ways = {{fmt::format("Take {} out of {}", layout.schema->tables[index.table].column(cargo.column).name,
                                  index.name),
                      index.columns.size() == 1 ? "It is the last column, so the search index goes."
                                                : "The index no longer answers a condition on it.",
                      [cargo](Design& design, const Layout& current) {
                          removeSearchColumns(design, current, cargo.searchIndex, {cargo.column});
                      },
                      index.table}}};
}

Placements intoSql(const Layout& layout, const Cargo& cargo) {
    if (cargo.column >= 0)
        return refuse("A table stays in SQL as a whole. Drag it by its title.");
    std::vector<int> tables = cargo.tables;
    std::erase_if(tables, [&](int table) { return layout.relational.contains(table); });
    if (tables.empty())
        return refuse(cargo.tables.size() == 1 ? tablesText(layout, cargo.tables) + " stays in SQL already."
                                               : "They all stay in SQL already.");
    if (tables.size() > mostMovedAtOnce)
        return refuse(fmt::format("Move at most {} tables at a time.", mostMovedAtOnce));
    return {.ways = {{fmt::format("Keep {} in SQL", tablesText(layout, tables)),
                      "The rows stay in the SQL database, and HTables that hold nothing else go. A query sends each "
                      "side its own conditions, and joins the answers.",
                      [tables](Design& design, const Layout& current) {
                          for (const int table : tables)
                              keepRelational(design, current, table);
                      }}}};
}

Placements outOfSql(const Layout& layout, const std::vector<int>& tables) {
    if (!std::ranges::all_of(tables, [&](int table) { return layout.relational.contains(table); }))
        return {};
    return {.ways = {{fmt::format("Move {} to HBase", tablesText(layout, tables)),
                      "The rows leave the SQL database for an HTable, keyed by the primary key.",
                      [tables](Design& design, const Layout& current) {
                          for (const int table : tables)
                              moveToHBase(design, current, table);
                      },
                      tables.back()}}};
}

Placements leavingSql(Placements placements, int table) {
    for (Placement& way : placements.ways) {
        way.description += " It no longer stays in SQL.";
        way.apply = [merge = way.apply, table](Design& design, const Layout& layout) {
            merge(design, layout);
            std::erase_if(design.relational,
                          [&](const std::string& name) { return layout.schema->findTable(name) == table; });
        };
    }
    return placements;
}

} // namespace rowsmith::ui
