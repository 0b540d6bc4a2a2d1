#include "model/import/rows/column_match.h"

#include "model/import/table_lookup.h"
#include "model/sqlite.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {

ColumnMatch matchColumns(const Table& source, const Table& target) {
    ColumnMatch match{std::vector<int>(target.columns.size(), -1)};
    const std::vector<int> positions = dataColumns(target, source);
    for (int index = 0; index < std::ssize(source.columns); ++index) {
        const std::string& name = source.columns[index].name;
        if (const int position = positions[index]; position >= 0)
            match.sources[position] = index;
        else
            match.notes.push_back(
                fmt::format("The values of {}.{} are left out: there is no such column", target.name, name));
    }
    for (size_t index = 0; index < match.sources.size(); ++index) {
        if (match.sources[index] < 0)
            match.notes.push_back(fmt::format("The data has no values for {}.{}, so they are NULL", target.name,
                                              target.columns[index].name));
    }
    return match;
}

std::string sqliteColumns(const Table& source, const ColumnMatch& match) {
    std::vector<std::string> expressions;
    expressions.reserve(match.sources.size());
    for (const int index : match.sources)
        expressions.push_back(index < 0 ? "NULL" : sqlite::quoteName(source.columns[index].name));
    return joined(expressions);
}

} // namespace rowsmith
