#pragma once

#include "model/import/schema_builder.h"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rowsmith::diagram {

/// Makes columns from a diagram's type names, and notes each name that it does not know, once.
class ColumnMaker {
public:
    explicit ColumnMaker(SchemaBuilder& builder) : builder_(builder) {}

    void defineEnum(const TableName& name, std::vector<std::string> labels);
    /// A domain or another alias.
    void defineType(const TableName& name, Column like);

    /// Adds it to the table. Throws InputError beyond the limit of columns.
    Column& add(DraftTable& table, std::string name, const std::string& type, int line = 0);
    Column make(std::string name, const std::string& type, int line = 0);

private:
    SchemaBuilder& builder_;
    std::unordered_map<std::string, Column> byType_;
};

/// Throws InputError beyond the limit of columns.
Column& addColumn(DraftTable& table, Column column);

/// "cascade", "SET NULL", "SetNull" and the like. Anything else is NoAction.
ReferentialAction actionNamed(std::string_view name);

/// Text as an SQL literal.
std::string sqlString(std::string_view text);

} // namespace rowsmith::diagram
