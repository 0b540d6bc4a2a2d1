#include "tests/import/import_support.h"

#include "model/import/text.h"
#include "model/row_file.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <fstream>

namespace rowsmith {

std::filesystem::path Scratch::path(const std::string& name) const {
    return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

Schema Scratch::import(std::string_view text, std::optional<Dialect> dialect) const {
    ImportOptions chosen = options();
    chosen.dialect = dialect;
    return importFile(write("script.sql", text), chosen).schema;
}

QString Scratch::rows(const Schema& schema, std::string_view table) const {
    std::vector<std::string> lines;
    RowFile(path("rows.sqlite"), schema).forEachRow(schema.findTable(table).value(), [&](const Row& row) {
        std::vector<std::string> values(row.size());
        std::ranges::transform(row, values.begin(), displayText);
        lines.push_back(joined(values, "|"));
    });
    return QString::fromStdString(joined(lines, "\n"));
}

std::string testScript(const std::string& name) {
    return readFileBytes(ROWSMITH_SOURCE_DIR "/tests/import/scripts/" + name + ".sql");
}

const Table& tableNamed(const Schema& schema, std::string_view name) {
    return schema.tables[schema.findTable(name).value()];
}

QString outline(const Schema& schema) {
    std::vector<std::string> lines;
    for (const Table& table : schema.tables) {
        const auto names = [](const Table& owner, const std::vector<int>& columns) {
            return "(" + joined(owner.columnNames(columns)) + ")";
        };
        std::vector<std::string> columns;
        columns.reserve(table.columns.size());
        for (const Column& column : table.columns)
            columns.push_back(fmt::format("{} {}{}{}", column.name, typeName(column.type), column.nullable ? "" : "!",
                                          column.generated ? "+" : ""));
        std::string line = fmt::format("{}({})", table.name, joined(columns));
        if (!table.primaryKey.empty())
            line += " key" + names(table, table.primaryKey);
        for (const Index& index : table.indexes)
            line += (index.unique               ? " unique"
                     : index.definition.empty() ? " index"
                                                : " special") +
                    names(table, index.columns);
        for (const ForeignKey& key : table.foreignKeys) {
            const Table& parent = schema.tables[key.table];
            line += " " + names(table, key.columns) + ">" + parent.name + names(parent, key.references) +
                    (key.enforced ? "" : "?");
        }
        lines.push_back(line);
    }
    return QString::fromStdString(joined(lines, "\n"));
}

QString notesOf(const Schema& schema) {
    std::string notes;
    for (const Skipped& note : schema.skipped)
        notes += fmt::format("{}: {}\n", note.line, note.reason);
    return QString::fromStdString(notes);
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

} // namespace rowsmith
