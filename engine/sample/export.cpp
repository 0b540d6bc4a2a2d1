#include "engine/sample/sample.h"
#include "model/assume/table_roles.h"
#include "model/decimal.h"
#include "model/file/files.h"
#include "model/sqlite.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <memory>

namespace rowsmith {
namespace {

using sqlite::quoteName;

/// Whether SQLite, which turns a decimal into a 64-bit integer or a double, can give the same digits back.
bool survivesAsNumber(const Value& value) {
    constexpr size_t doubleDigits = 15;
    const auto* text = std::get_if<std::string>(&value);
    if (!text || text->size() <= doubleDigits ||
        (text->find('.') == std::string::npos && fitValue(value, {TypeKind::BigInt})))
        return true;
    const auto number = Decimal::parse(*text);
    return number && number->digits.size() <= doubleDigits && number->exponent <= int{doubleDigits} &&
           number->exponent > -300;
}

/// Our own type names give SQLite the right affinity, except where text could be mistaken for a number.
std::string declaredType(const Column& column, const std::vector<Row>& rows, size_t position) {
    switch (column.type.kind) {
    case TypeKind::Decimal:
        if (std::ranges::all_of(rows, [&](const Row& row) { return survivesAsNumber(row[position]); }))
            return typeName(column.type);
        return "text";
    case TypeKind::SmallInt:
    case TypeKind::BigInt:
        // SQLite numbers new rows only under this name.
        return column.generated ? "integer" : typeName(column.type);
    case TypeKind::Binary:
        return "blob";
    case TypeKind::Json:
        return "text";
    case TypeKind::Text: {
        const std::string type = column.type.length > 0 ? fmt::format("varchar({})", column.type.length) : "text";
        if (column.collation.letterCase != Collation::Case::Sensitive)
            return type + " COLLATE NOCASE";
        return column.collation.padSpace ? type + " COLLATE RTRIM" : type;
    }
    default:
        return std::string(nameOf(column.type.kind));
    }
}

/// Quoted. SQLite cannot keep names apart that differ only in case.
std::vector<std::string> columnNames(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        names.push_back(quoteName(freeName(column.name, [&](const std::string& name) {
            return std::ranges::any_of(
                names, [quoted = quoteName(name)](const std::string& taken) { return sameName(taken, quoted); });
        })));
    }
    return names;
}

std::string columnList(const Table& table, const std::vector<int>& columns) {
    const std::vector<std::string> names = columnNames(table);
    std::vector<std::string> chosen;
    chosen.reserve(columns.size());
    for (const int column : columns)
        chosen.push_back(names[column]);
    return "(" + joined(chosen) + ")";
}

std::string createTable(const Sample& sample, int index) {
    const Table& table = sample.schema().tables[index];
    std::vector<std::string> lines = columnNames(table);
    for (size_t i = 0; i < lines.size(); ++i) {
        const bool filled = !table.columns[i].nullable &&
                            std::ranges::none_of(sample.rows(index), [&](const Row& row) { return isNull(row[i]); });
        lines[i] += " " + declaredType(table.columns[i], sample.rows(index), i) + (filled ? " NOT NULL" : "");
    }
    if (!table.primaryKey.empty())
        lines.push_back("PRIMARY KEY " + columnList(table, table.primaryKey));
    for (const Index& each : table.indexes) {
        if (each.unique && !each.columns.empty())
            lines.push_back("UNIQUE " + columnList(table, each.columns));
    }
    for (const ForeignKey& key : table.foreignKeys) {
        const Table& parent = sample.schema().tables[key.table];
        if (hasColumns(key)) {
            lines.push_back(fmt::format("FOREIGN KEY {} REFERENCES {} {} ON DELETE {} ON UPDATE {}",
                                        columnList(table, key.columns), quoteName(parent.name),
                                        columnList(parent, key.references), nameOf(key.onDelete),
                                        nameOf(key.onUpdate)));
        }
    }
    return fmt::format("CREATE TABLE {} (\n  {}\n)", quoteName(table.name), joined(lines, ",\n  "));
}

void insertRows(sqlite::Database& database, const Table& table, const std::vector<Row>& rows,
                const Progress& progress) {
    sqlite::Query insert(database, fmt::format("INSERT INTO {} VALUES ({})", quoteName(table.name),
                                               joined({table.columns.size(), "?"})));
    for (const Row& row : rows) {
        progress.check();
        insert.start();
        for (int i = 0; i < std::ssize(table.columns); ++i) {
            if (table.columns[i].type.kind == TypeKind::Timestamp && !isNull(row[i]))
                insert.bind(i, isoTimestamp(std::get<std::string>(row[i])));
            else
                insert.bind(i, row[i]);
        }
        insert.next();
    }
}

} // namespace

void exportSample(const Sample& sample, const std::filesystem::path& file, const Progress& progress) {
    const std::vector<Table>& tables = sample.schema().tables;
    sqlite::Database database;
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA foreign_keys = OFF; BEGIN", sampleApplicationId));
    for (int table = 0; table < std::ssize(tables); ++table) {
        progress.report("Writing the sample", static_cast<double>(table) / static_cast<double>(tables.size()));
        // A diagram's table may have no columns, which SQL cannot say.
        if (tables[table].columns.empty())
            continue;
        database.execute(createTable(sample, table));
        insertRows(database, tables[table], sample.rows(table), progress);
    }
    database.execute("COMMIT");
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(sqlite3_serialize(database.handle(), "main", &size, 0),
                                                                sqlite3_free);
    if (!bytes && size != 0)
        throw InputError(file.string(), "the sample is too large to write; ask for fewer rows");
    writeFile(file, {reinterpret_cast<const char*>(bytes.get()), static_cast<size_t>(size)});
}

} // namespace rowsmith
