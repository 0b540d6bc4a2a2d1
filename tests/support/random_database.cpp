#include "tests/support/random_database.h"

#include "model/import/source_types.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <QtGlobal>
#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rowsmith::testing {
namespace {

class Maker {
public:
    Maker(uint64_t seed, const DatabaseOptions& options) : dice_(seed), options_(options) {}

    Database make() {
        result_.schema.dialect = options_.dialect;
        for (int i = 0; i < options_.tables; ++i) {
            result_.schema.tables.push_back({.name = fmt::format("t{}", i)});
            shape(i);
            fill(i);
        }
        return std::move(result_);
    }

private:
    bool in(Dialect dialect) const { return options_.dialect == dialect; }

    std::string anyType(bool key) {
        if (dice_.oneIn(2))
            return dice_.word({"int", "bigint", "int", "varchar(20)", "varchar(20)"});
        if (!key && dice_.oneIn(3))
            return dice_.word({"boolean", "double precision", in(Dialect::Sqlite) ? "text" : "json", "smallint"});
        return dice_.word({"decimal(8,2)", "decimal(8,2)", "decimal(12,3)", "date", "time", "varchar(20)",
                           in(Dialect::MySql) ? "datetime" : "timestamp", in(Dialect::MySql) ? "int" : "uuid",
                           in(Dialect::MySql)    ? "varbinary(8)"
                           : in(Dialect::Sqlite) ? "blob"
                                                 : "bytea"});
    }

    int addColumn(Table& table, const std::string& type, bool nullable) {
        Column column = sourceColumn(fmt::format("{}{}", char('a' + table.columns.size() % 26), table.name.substr(1)),
                                     type, options_.dialect);
        column.nullable = nullable;
        setCollation(column,
                     in(Dialect::Sqlite)  ? dice_.word({"", "", "NOCASE", "NOCASE", "RTRIM"})
                     : in(Dialect::MySql) ? dice_.word({"utf8mb4_general_ci", "utf8mb4_bin", "utf8mb4_nopad_bin"})
                                          : "C",
                     options_.dialect);
        table.columns.push_back(std::move(column));
        return static_cast<int>(table.columns.size()) - 1;
    }

    std::vector<int> addForeignKey(Table& table, int parent, bool nullable) {
        using enum ReferentialAction;
        const Table target = result_.schema.tables[parent];
        ForeignKey key{.table = parent, .references = target.primaryKey};
        if (!target.indexes.empty() && !target.anyNullable(target.indexes[0].columns) && dice_.oneIn(3))
            key.references = target.indexes[0].columns;
        for (const int referenced : key.references) {
            key.columns.push_back(addColumn(table, target.columns[referenced].sourceType, nullable));
            table.columns.back().collation = target.columns[referenced].collation;
        }
        key.onDelete = dice_.pick(std::array{NoAction, Cascade, Cascade, nullable ? SetNull : Restrict});
        key.onUpdate = dice_.pick(std::array{NoAction, NoAction, Cascade});
        if (!key.columns.empty())
            table.foreignKeys.push_back(key);
        return key.columns;
    }

    void shape(int index) {
        Table& table = result_.schema.tables[index];
        const int style = dice_.below(8);
        if (index > 0 && style < 3)
            table.primaryKey = addForeignKey(table, dice_.below(index), false);
        if (index > 1 && style == 0)
            std::ranges::copy(addForeignKey(table, dice_.below(index), false), std::back_inserter(table.primaryKey));
        if (style == 3) {
            table.primaryKey = {addColumn(table, "integer", false)};
            table.columns.back().generated = true;
        } else if (style != 4 && (table.primaryKey.empty() || (style > 0 && !dice_.oneIn(4)))) {
            for (int parts = style == 5 ? 2 : 1; parts > 0; --parts)
                table.primaryKey.push_back(addColumn(table, anyType(true), false));
        }
        for (int count = index > 0 ? dice_.below(2) + (table.foreignKeys.empty() ? 1 : 0) : 0; count > 0; --count) {
            const std::vector<int> columns = addForeignKey(table, dice_.below(index), dice_.oneIn(2));
            if (!columns.empty() && dice_.oneIn(6))
                table.indexes.push_back({.columns = columns, .unique = true});
        }
        if (dice_.oneIn(4))
            addForeignKey(table, index, true);
        addColumn(table, "int", dice_.oneIn(2));
        for (int count = 1 + dice_.below(3); count > 0; --count) {
            const bool unique = dice_.oneIn(8);
            const int added = addColumn(table, anyType(unique), dice_.oneIn(2));
            Column& column = table.columns[added];
            if (unique)
                table.indexes.push_back({.columns = {added}, .unique = true});
            else if (dice_.oneIn(4) && column.type.kind != TypeKind::Json)
                column.defaultSql = literalSql(randomValue(dice_, column), column.type, options_.dialect);
        }
    }

    std::optional<Row> anyRow(int index) {
        const Table& table = result_.schema.tables[index];
        Row row;
        for (int i = 0; i < std::ssize(table.columns); ++i) {
            const Column& column = table.columns[i];
            const int variety = table.isUnique({i}, true) ? 2 * options_.rows : 8;
            row.push_back(column.nullable && dice_.oneIn(4) ? Value() : randomValue(dice_, column, variety));
        }
        for (const ForeignKey& key : table.foreignKeys) {
            const std::vector<Row>& parents = result_.rows[key.table];
            const bool none = parents.empty() || (table.anyNullable(key.columns) && dice_.oneIn(4));
            if (none && !table.anyNullable(key.columns))
                return std::nullopt;
            const Row parent = none ? Row(result_.schema.tables[key.table].columns.size()) : dice_.pick(parents);
            for (size_t i = 0; i < key.columns.size(); ++i) {
                Value& value = row[key.columns[i]] = parent[key.references[i]];
                // A child may spell its parent's key in another way that the collation calls equal.
                if (table.columns[key.columns[i]].collation.letterCase != Collation::Case::Sensitive && !none &&
                    dice_.oneIn(4))
                    value = asciiLower(std::get<std::string>(value));
            }
        }
        return row;
    }

    void fill(int index) {
        const Table& table = result_.schema.tables[index];
        std::vector<Row>& rows = result_.rows.emplace_back();
        std::vector<std::vector<int>> keys{table.primaryKey};
        for (const Index& unique : table.indexes)
            keys.push_back(unique.columns);
        std::set<std::string> taken;
        for (int tries = dice_.oneIn(20) ? 0 : options_.rows / 2 + dice_.below(options_.rows / 2 + 1); tries > 0;
             --tries) {
            std::optional<Row> row = anyRow(index);
            bool fresh = row.has_value();
            for (size_t i = 0; fresh && i < keys.size(); ++i) {
                std::string match(1, static_cast<char>(i));
                for (const int column : keys[i])
                    appendMatchKey(match, (*row)[column], table.columns[column].collation);
                fresh = keys[i].empty() || std::ranges::any_of(project(*row, keys[i]), isNull) ||
                        taken.insert(match).second;
            }
            if (!fresh)
                continue;
            if (table.hasSurrogate())
                row->emplace_back(std::ssize(rows) + 1);
            rows.push_back(std::move(*row));
        }
    }

    Dice dice_;
    DatabaseOptions options_;
    Database result_;
};

std::string columnSql(const Column& column, Dialect dialect) {
    std::string sql = column.name + " " + column.sourceType;
    if (!column.collation.name.empty())
        sql += fmt::format(fmt::runtime(dialect == Dialect::PostgreSql ? " COLLATE \"{}\"" : " COLLATE {}"),
                           column.collation.name);
    sql += column.nullable ? "" : " NOT NULL";
    sql += column.defaultSql.empty() ? "" : " DEFAULT " + column.defaultSql;
    if (column.generated && dialect != Dialect::Sqlite)
        sql += dialect == Dialect::MySql ? " AUTO_INCREMENT" : " GENERATED BY DEFAULT AS IDENTITY (START 1000)";
    return sql;
}

std::string createSql(const Schema& schema, const Table& table) {
    std::vector<std::string> parts;
    parts.reserve(table.columns.size());
    for (const Column& column : table.columns)
        parts.push_back(columnSql(column, schema.dialect));
    // In SQLite a lone INTEGER key would be generated.
    for (size_t i = 0; i < parts.size(); ++i) {
        if (table.columns[i].sourceType == "integer" && !table.columns[i].generated)
            parts[i].erase(parts[i].find("integer") + 3, 4);
    }
    if (!table.primaryKey.empty())
        parts.push_back("PRIMARY KEY (" + joined(table.columnNames(table.primaryKey)) + ")");
    for (const Index& index : table.indexes)
        parts.push_back("UNIQUE (" + joined(table.columnNames(index.columns)) + ")");
    for (const ForeignKey& key : table.foreignKeys) {
        const Table& parent = schema.tables[key.table];
        parts.push_back(fmt::format(
            "FOREIGN KEY ({}) REFERENCES {} ({}) ON DELETE {} ON UPDATE {}", joined(table.columnNames(key.columns)),
            parent.name, joined(parent.columnNames(key.references)), nameOf(key.onDelete), nameOf(key.onUpdate)));
    }
    return fmt::format("CREATE TABLE {} (\n  {});\n", table.name, joined(parts, ",\n  "));
}

} // namespace

Database randomDatabase(uint64_t seed, const DatabaseOptions& options) {
    return Maker(seed, options).make();
}

int databaseCount(int usual) {
    return usual * std::max(1, qEnvironmentVariableIntValue("ROWSMITH_ROUNDS"));
}

Value randomValue(Dice& dice, const Column& column, int variety) {
    static constexpr std::array texts{"a", "A", "ab", "Ab",   "ab ", "b", "", "a_c",
                                      "é", "É", "B%", "it's", "10",  "9", "e"};
    constexpr int64_t firstDay = 19'780 * microsPerDay;
    const int64_t n = dice.below(variety);
    Value value;
    switch (column.type.kind) {
    case TypeKind::Boolean:
        value = n % 2;
        break;
    case TypeKind::Decimal:
    case TypeKind::Double:
        value = n % 3 == 0 ? static_cast<double>(n) / 3 : static_cast<double>(n) * 2.75 - 6;
        break;
    case TypeKind::Text:
        value = n < std::ssize(texts) ? texts[dice.oneIn(4) ? dice.below(texts.size()) : n] : fmt::format("k{}", n);
        break;
    case TypeKind::Binary:
        value = Blob{std::string(n % 3, n % 2 == 0 ? '\0' : '\xff') + (n < 3 ? "" : std::to_string(n))};
        break;
    case TypeKind::Date:
    case TypeKind::Time:
    case TypeKind::Timestamp:
        value = formatTemporal(firstDay + n * (column.type.kind == TypeKind::Date
                                                   ? microsPerDay
                                                   : microsPerDay / 4 + n % 2 * microsPerSecond),
                               column.type.kind);
        break;
    case TypeKind::Uuid:
        value = fmt::format("{:08x}-0000-4000-8000-{:012x}", n * 0x9E3779B1 % 0x100000000, n);
        break;
    case TypeKind::Json:
        value = fmt::format(R"({{"n": {}}})", n);
        break;
    default:
        value = column.generated ? n + 1 : n - 2;
    }
    return fitValue(value, column.type).value();
}

std::string literalSql(const Value& value, const Type& type, Dialect dialect) {
    if (const auto* blob = std::get_if<Blob>(&value))
        return (dialect == Dialect::PostgreSql ? "'\\x" : "x'") + toHex(blob->bytes) + "'";
    if (type.kind == TypeKind::Boolean && !isNull(value))
        return value == Value(int64_t{1}) ? "TRUE" : "FALSE";
    if (isNull(value) || type.isNumber())
        return displayText(value);
    std::string quoted = "'";
    for (const char c : displayText(value))
        quoted.append(c == '\'' || (c == '\\' && dialect == Dialect::MySql) ? 2 : 1, c);
    return quoted + "'";
}

std::string scriptOf(const Database& database) {
    std::string script;
    for (size_t index = 0; index < database.rows.size(); ++index) {
        const Table& table = database.schema.tables[index];
        script += createSql(database.schema, table);
        std::vector<std::string> rows;
        for (const Row& row : database.rows[index]) {
            std::vector<std::string> values;
            values.reserve(table.columns.size());
            for (size_t i = 0; i < table.columns.size(); ++i)
                values.push_back(literalSql(row[i], table.columns[i].type, database.schema.dialect));
            rows.push_back("(" + joined(values) + ")");
        }
        if (!rows.empty())
            script += fmt::format("INSERT INTO {} VALUES\n  {};\n", table.name, joined(rows, ",\n  "));
    }
    return script;
}

} // namespace rowsmith::testing
