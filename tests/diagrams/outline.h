#pragma once

#include "model/relationships.h"
#include "model/wording.h"

#include <QString>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {

/// A line for each table: "loans: *id integer, reader bigint? > readers(reader; one-to-many)". A star marks the
/// primary key, and a question mark what may be NULL.
inline QString outlineOf(const Schema& schema) {
    std::string text;
    for (int index = 0; index < std::ssize(schema.tables); ++index) {
        const Table& table = schema.tables[index];
        std::vector<std::string> columns;
        for (int i = 0; i < std::ssize(table.columns); ++i) {
            const Column& column = table.columns[i];
            columns.push_back(fmt::format("{}{} {}{}", std::ranges::count(table.primaryKey, i) > 0 ? "*" : "",
                                          column.name, typeName(column.type), column.nullable ? "?" : ""));
        }
        text += fmt::format("{}:{}{}", table.name, columns.empty() ? "" : " ", joined(columns));
        for (int i = 0; i < std::ssize(table.foreignKeys); ++i) {
            const ForeignKey& key = table.foreignKeys[i];
            text += fmt::format(" > {}({}; {})", schema.tables[key.table].name, joined(table.columnNames(key.columns)),
                                relationshipOf(schema, index, i).kind());
        }
        text += '\n';
    }
    return QString::fromStdString(text);
}

} // namespace rowsmith

/// QCOMPARE cuts long texts short.
#define COMPARE_OUTLINE(schema, expected)                                                                              \
    QVERIFY2(outlineOf(schema) == (expected), qPrintable("\n" + outlineOf(schema)))
