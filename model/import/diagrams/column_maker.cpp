#include "model/import/diagrams/column_maker.h"

#include "model/import/source_types.h"
#include "model/import/text.h"
#include "model/key_names.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::diagram {

void ColumnMaker::defineEnum(const TableName& name, std::vector<std::string> labels) {
    Column column = sourceColumn({}, "enum", builder_.dialect());
    column.type.labels = std::move(labels);
    defineType(name, std::move(column));
}

void ColumnMaker::defineType(const TableName& name, Column like) {
    byType_.try_emplace(name.name, like);
    byType_[name.text()] = std::move(like);
}

Column& ColumnMaker::add(DraftTable& table, std::string name, const std::string& type, int line) {
    return addColumn(table, make(std::move(name), type, line));
}

Column ColumnMaker::make(std::string name, const std::string& type, int line) {
    const auto [known, added] = byType_.try_emplace(type);
    if (added && sourceType(type, builder_.dialect())) {
        known->second = sourceColumn({}, type, builder_.dialect());
    } else if (added) {
        // A diagram may use loose names, such as String, whatever database it is for.
        known->second = sourceColumn({}, type, Dialect::Generic);
        setCollation(known->second, {}, builder_.dialect());
        if (!type.empty() && !sourceType(type, Dialect::Generic))
            builder_.skip(line, fmt::format("The type {} is not known, so its columns are text", excerpt(type)));
    }
    Column column = known->second;
    column.name = std::move(name);
    column.sourceType = type;
    return column;
}

Column& addColumn(DraftTable& table, Column column) {
    if (table.columns.size() == mostColumns)
        throw InputError(table.name.text(),
                         fmt::format("it has more than {} columns, which is the limit", mostColumns));
    return table.columns.emplace_back(std::move(column));
}

ReferentialAction actionNamed(std::string_view name) {
    return enumNamed<ReferentialAction>(joined(nameWords(name), " ")).value_or(ReferentialAction::NoAction);
}

std::string sqlString(std::string_view text) {
    return inQuotes(text, '\'');
}

} // namespace rowsmith::diagram
