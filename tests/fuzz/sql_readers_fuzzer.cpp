// One libFuzzer program for the readers of SQL, CSV and logs. ROWSMITH_FUZZ names the reader:
// script, rows (a script with its rows), csv, log, queries or sizes.

#include "model/import/logs/query_log.h"
#include "model/import/query_file.h"
#include "model/import/rows/csv_rows.h"
#include "model/import/rows_file.h"
#include "model/import/script/dialect_signs.h"
#include "model/import/script/script.h"
#include "model/import/text.h"

#include <QTemporaryDir>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>

using namespace rowsmith;

namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

std::filesystem::path scratch(const char* name) {
    static const QTemporaryDir folder;
    return folder.filePath(name).toStdString();
}

Schema orders() {
    static const Schema schema = script::readDefinitions({"CREATE TABLE orders (id int PRIMARY KEY, note text, price "
                                                          "numeric(9,2), day date, at timestamp, b bytea)"},
                                                         Dialect::PostgreSql)
                                     .schema;
    return schema;
}

/// What a project file needs of a schema.
void requireSound(const Schema& schema) {
    for (const Table& table : schema.tables) {
        require(isUtf8(table.name) && isUtf8(table.comment) && &schema.tables[*schema.findTable(table.name)] == &table);
        for (const Column& column : table.columns)
            require(isUtf8(column.name) && isUtf8(column.comment) && isUtf8(column.defaultSql) &&
                    std::ranges::all_of(column.type.labels, isUtf8));
        for (const ForeignKey& key : table.foreignKeys)
            require(key.columns.size() == key.references.size() && key.table < std::ssize(schema.tables));
    }
    for (const Skipped& note : schema.skipped)
        require(isUtf8(note.reason));
}

void readScript(std::string_view text, bool withRows) {
    const auto dialect =
        text.size() % 2 == 0 ? script::recogniseDialect(text) : static_cast<Dialect>(text.size() / 2 % 6);
    const script::Script script({.text = text}, dialect, {});
    Schema schema = script.imported().schema;
    if (withRows && script.tablesWithRows() > 0)
        RowLoader::load(schema, scratch("rows"), [&](RowLoader& loader) { script.readRows(loader, true); }, {});
    requireSound(schema);
}

void readCsv(std::string_view text) {
    std::ofstream(scratch("orders.csv")) << text;
    Schema schema = orders();
    RowLoader::load(schema, scratch("rows"),
                    [](RowLoader& loader) { readCsvRows({.data = scratch("orders.csv")}, loader, {}); }, {});
    requireSound(schema);
}

void requireSound(const Workload& workload) {
    for (const Statement& statement : workload.statements)
        require(isUtf8(statement.name) && isUtf8(statement.sql) && std::isfinite(statement.rate) &&
                std::isfinite(statement.sourceMs.value_or(0)));
}

void readSizes(std::string_view text) {
    Schema schema = orders();
    readRowsText(text, schema);
    require(schema.tables[0].rows >= 0);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const std::map<std::string, void (*)(std::string_view)> readers{
        {"script", [](std::string_view text) { readScript(text, false); }},
        {"rows", [](std::string_view text) { readScript(text, true); }},
        {"csv", readCsv},
        {"log", [](std::string_view text) { requireSound(readQueryLog({.text = text}, {}, 60).workload); }},
        {"queries",
         [](std::string_view text) { requireSound(readQueryText(text, static_cast<Dialect>(text.size() % 6))); }},
        {"sizes", readSizes}};
    static const auto read = readers.at(qEnvironmentVariable("ROWSMITH_FUZZ", "script").toStdString());
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
