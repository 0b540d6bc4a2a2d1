#include "model/layout/outside_layout.h"

#include "model/index_list.h"
#include "model/table_finder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// What Solr allows in the name of a collection.
bool isNameCharacter(unsigned char c) {
    return c < 0x80 && (std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.');
}

std::string defaultName(const Layout& layout, std::string table) {
    std::ranges::replace_if(table, std::not_fn(isNameCharacter), '_');
    table.erase(0, table.find_first_not_of("-."));
    std::string name = table + "_search";
    for (int number = 2; std::ranges::count(layout.searchIndexes, name, &SearchIndexLayout::name) > 0; ++number)
        name = fmt::format("{}_search{}", table, number);
    return name;
}

void resolveSearchIndex(const SearchIndex& design, Layout& layout) {
    const int number = static_cast<int>(layout.searchIndexes.size());
    SearchIndexLayout index{design.name.empty() ? defaultName(layout, design.table) : design.name,
                            layout.schema->findTable(design.table).value_or(-1)};
    const auto problem = [&](std::string_view text) {
        layout.problems.push_back({-1, fmt::format("the search index {} {}", index.name, text), number});
    };
    if (std::ranges::count(layout.searchIndexes, index.name, &SearchIndexLayout::name) > 0) {
        problem("has the name of another");
    } else if (!std::ranges::all_of(index.name, isNameCharacter) || index.name[0] == '-' || index.name[0] == '.') {
        problem("has a name that Solr refuses: use letters, digits, _, and after the start also - and .");
    } else if (index.table < 0) {
        problem(fmt::format("is of {}, but the source has no such table", design.table));
    } else if (design.columns.empty()) {
        problem("has no columns");
    } else {
        const Table& table = layout.schema->tables[index.table];
        for (const std::string& name : design.columns) {
            const auto column = table.findColumn(name);
            if (!column)
                problem(fmt::format("names {}, but {} has no such column", name, table.name));
            else if (!isSearchable(table.column(*column)))
                problem(fmt::format("names {}, which holds bytes and cannot be searched", name));
            else
                addOnce(index.columns, *column);
        }
    }
    layout.searchIndexes.push_back(std::move(index));
}

} // namespace

void resolveOutside(const Design& design, Layout& layout) {
    const TableFinder tables(*layout.schema);
    for (const std::string& name : design.relational) {
        if (const auto table = tables.find(name))
            layout.relational.insert(*table);
        else
            layout.problems.push_back({-1, fmt::format("{} is to stay in SQL, but the source does not have it", name)});
    }
    std::erase_if(layout.sequences, [&](TableColumn column) { return layout.relational.contains(column.table); });
    for (const SearchIndex& index : design.searchIndexes)
        resolveSearchIndex(index, layout);
}

bool isSearchable(const Column& column) {
    return column.type.kind != TypeKind::Binary;
}

} // namespace rowsmith
