#include "engine/outside/stored_columns.h"

#include "engine/outside/sqlite_select.h"
#include "engine/outside/stored_table.h"
#include "model/decimal.h"
#include "model/import/live/table_reader.h"
#include "model/import/text.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

using enum TypeKind;
using Bound = std::optional<Value>;

/// Whether the declared type starts with one of these words. Many types that we read as a number or as text, such as
/// year, money and inet, compare in ways of their own.
bool declaredAs(const Column& column, std::initializer_list<std::string_view> words) {
    const std::string type = asciiLower(column.sourceType);
    const std::string first = type.substr(0, type.find_first_of(" ("));
    return !type.ends_with(']') && std::ranges::find(words, first) != words.end();
}

bool isWhole(const Type& type) {
    return type.isInteger() || type.kind == Boolean;
}

void trust(SqlColumn& column, const std::string& name, std::string mark) {
    column.equated = column.ranged = column.sorted = name;
    column.mark = std::move(mark);
}

void trustServerText(SqlColumn& column, const Column& stored, const Column& declared, const std::string& name,
                     bool mySql, bool unicode) {
    // A character that the column cannot hold is an error to the server.
    const std::string& collation = stored.collation.name;
    const bool whole = mySql ? collation.starts_with("utf8mb4") : unicode;
    const unsigned char limit = whole ? 0xff : mySql && collation.starts_with("utf8") ? 0xf0 : 0x80;
    column.bound = [limit](const Value& value) {
        const std::string text = displayText(value);
        const bool fits =
            isUtf8(text) && std::ranges::all_of(text, [&](unsigned char c) { return c != 0 && c < limit; });
        return fits ? Bound(text) : std::nullopt;
    };
    const bool covered = coversEquality(stored.collation, declared.collation);
    const bool labelled = !stored.type.labels.empty();
    if (mySql) {
        if (labelled || declaredAs(stored, {"char", "varchar", "tinytext", "text", "mediumtext", "longtext"}))
            column.searched = labelled ? "CONCAT(" + name + ")" : name;
        column.equated = covered ? column.searched : "";
    } else if (declaredAs(stored, {"text", "character", "bpchar"})) {
        const bool padded = stored.collation.padSpace;
        column.mark = padded ? "CAST(? AS bpchar)" : "CAST(? AS text)";
        column.equated = covered ? name : "";
        // LIKE refuses a collation that folds.
        column.searched =
            "(" + (padded ? "concat(" + name + ")" : name) + (stored.collation.folds() ? " COLLATE \"C\")" : ")");
        if (unicode && !padded && !declared.collation.folds() && !declared.collation.linguistic)
            column.ranged = name + " COLLATE \"C\"";
    } else if (labelled || stored.sourceType.ends_with("citext")) {
        // The session sees only the built-in operators, so citext is compared the way it does that itself.
        column.searched = "CAST(" + name + " AS text)";
        column.mark = labelled ? "CAST(? AS text)" : "lower(CAST(? AS text))";
        if (covered)
            column.equated = labelled ? column.searched : "lower(" + column.searched + ")";
    }
}

Bound wholeNumber(const Value& value) {
    return fitValue(value, {BigInt});
}

Bound finiteNumber(const Value& value) {
    const double number = std::get<double>(value);
    return number == 0 || std::isnormal(number) ? Bound(value) : std::nullopt;
}

Bound mySqlDecimal(const Value& value) {
    const auto number = rowsmith::Decimal::parse(displayText(value));
    return number && number->scale() <= 30 && number->exponent <= 35 ? Bound(value) : std::nullopt;
}

Bound commonEra(const Value& value) {
    const std::string text = displayText(value);
    return text.find('-') == 4 && !text.starts_with("0000") ? Bound(value) : std::nullopt;
}

Bound hexDigits(const Value& value) {
    return toHex(std::get<Blob>(value).bytes);
}

void trustServerNumber(SqlColumn& column, const Column& stored, const Column& declared, const std::string& name,
                       bool mySql) {
    const bool integer = declaredAs(stored, {"tinyint", "smallint", "mediumint", "int", "integer", "bigint"});
    if (declared.type.kind == Double) {
        // A 4-byte float is read by its shortest digits, which are another double than the one it is compared as.
        if (stored.type.kind == Double)
            column.sorted = name;
        if (declaredAs(stored, {"double"}) && stored.sourceType.find('(') == std::string::npos) {
            trust(column, name, mySql ? "(? + 0e0)" : "CAST(? AS float8)");
            column.bound = finiteNumber;
        }
    } else if (integer && (isWhole(stored.type) || isWhole(declared.type))) {
        trust(column, name, mySql ? "CAST(? AS SIGNED)" : "CAST(? AS bigint)");
        column.bound = wholeNumber;
    } else if (integer || declaredAs(stored, {"decimal", "numeric"})) {
        trust(column, name, mySql ? "CAST(? AS DECIMAL(65, 30))" : "CAST(? AS numeric)");
        if (mySql)
            column.bound = mySqlDecimal;
    } else if (!mySql && declared.type.kind == Boolean && declaredAs(stored, {"boolean"})) {
        trust(column, name, "CAST(? AS boolean)");
    }
}

/// SQLite keeps a decimal as an integer or a double. With few enough digits, those compare as the decimals do.
Bound shortDecimal(const Value& value) {
    constexpr int doubleDigits = 15;
    const auto number = rowsmith::Decimal::parse(displayText(value));
    const bool exact =
        number && std::ssize(number->digits) <= doubleDigits && std::abs(number->exponent) <= doubleDigits;
    return exact ? fitValue(value, {Double}) : std::nullopt;
}

} // namespace

SqlColumn serverColumn(const Column& stored, const Column& declared, const std::string& name, Dialect dialect,
                       bool unicode) {
    const bool mySql = dialect == Dialect::MySql;
    SqlColumn column{live::asText(stored, name, dialect)};
    const TypeKind kind = declared.type.kind;
    if (declared.type.isNumber() || kind == Boolean) {
        trustServerNumber(column, stored, declared, name, mySql);
    } else if (kind != stored.type.kind) {
        // Only NULLs are tested.
    } else if (kind == Text) {
        trustServerText(column, stored, declared, name, mySql, unicode);
    } else if (kind == Time) {
        trust(column, name, mySql ? "CAST(? AS TIME(6))" : "CAST(? AS time)");
    } else if (declared.type.isTemporal()) {
        trust(column, name,
              kind == Date ? "CAST(? AS DATE)"
              : mySql      ? "CAST(? AS DATETIME(6))"
                           : "CAST(? AS timestamp)");
        column.bound = commonEra;
    } else if (kind == Uuid) {
        // MariaDB sorts a UUID by its parts.
        column.equated = name;
        column.ranged = mySql ? "" : name;
        column.mark = mySql ? "?" : "CAST(? AS uuid)";
    } else if (kind == Binary &&
               declaredAs(stored, {"bytea", "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"})) {
        trust(column, name, mySql ? "UNHEX(?)" : "decode(?, 'hex')");
        column.bound = hexDigits;
    }
    // To PostgreSQL, a composite value with a NULL in it is neither NULL nor NOT NULL.
    column.nullable = mySql || !column.equated.empty() ? name : "(" + column.selected + ")";
    return column;
}

/// Only where the column's affinity has brought each value into one form. Times and truth values come in many.
SqlColumn fileColumn(const Column& stored, const Column& declared) {
    const std::string name = sqlite::quoteName(stored.name);
    SqlColumn column{name, name};
    const TypeKind kind = declared.type.kind;
    const bool integer = stored.type.isInteger();
    const bool numeric = integer || declaredAs(stored, {"decimal", "numeric", "real", "double", "float"});
    const std::string type = asciiLower(stored.sourceType);
    const bool text = !integer && (type.find("char") != std::string::npos || type.find("text") != std::string::npos);
    if ((integer && declared.type.isInteger()) || (numeric && kind == Double)) {
        trust(column, name, "?");
    } else if (numeric && kind == TypeKind::Decimal) {
        trust(column, name, "?");
        column.bound = shortDecimal;
    } else if (text && kind == Text) {
        const auto under = [&](bool equalityOnly) {
            const std::string clause = collateClause(declared, equalityOnly);
            return name + (clause.empty() ? " COLLATE BINARY" : clause);
        };
        const std::string& own = stored.collation.name;
        const bool builtIn = sameName(own, "nocase") || sameName(own, "rtrim");
        column.equated = builtIn && stored.collation.sameEquality(declared.collation) ? name : under(true);
        column.ranged = under(false);
        column.searched = name;
    }
    return column;
}

} // namespace rowsmith
