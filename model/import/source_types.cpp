#include "model/import/source_types.h"

#include "model/sql/tokenizer.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace rowsmith {
namespace {

using enum TypeKind;
using TypeTable = std::unordered_map<std::string_view, Type>;

/// A type's text in pieces.
struct Spelling {
    std::string name; ///< The first word that is not a schema, in lower case.
    std::vector<std::string> modifiers;
    std::vector<int> numbers;
    std::vector<std::string> labels;
    bool array = false;

    bool has(std::string_view word) const { return std::ranges::find(modifiers, word) != modifiers.end(); }
};

Spelling spell(std::string_view text, Dialect dialect) {
    Spelling spelling;
    sql::Tokenizer tokenizer(text, {dialect});
    bool negative = false;
    bool inside = false;
    for (sql::Token token = tokenizer.next(); token.kind != sql::TokenKind::End; token = tokenizer.next()) {
        inside |= token.is('(');
        if (token.is('.') && !inside) {
            spelling.name.clear();
        } else if ((token.is('[') && !spelling.name.empty()) || token.is("array")) {
            spelling.array = true;
        } else if (token.kind == sql::TokenKind::String) {
            spelling.labels.push_back(token.value());
        } else if (token.kind == sql::TokenKind::Number || token.is('*')) {
            int number = token.is('*') ? 38 : 0;
            std::from_chars(token.text.data(), token.text.data() + token.text.size(), number);
            spelling.numbers.push_back(negative ? -number : number);
        } else if (token.isName()) {
            std::string word = asciiLower(token.value());
            if (spelling.name.empty() || spelling.name == "national" || spelling.name == "unsigned")
                std::swap(spelling.name, word);
            spelling.modifiers.push_back(std::move(word));
        }
        negative = token.is('-');
    }
    return spelling;
}

TypeTable tableOf(std::initializer_list<std::pair<std::string_view, Type>> groups) {
    TypeTable table;
    for (const auto& [names, type] : groups) {
        for (const sql::Token& name : sql::tokenize(names, {}))
            table[name.text] = type;
    }
    return table;
}

Type decimal(int precision, int scale) {
    return {.kind = Decimal, .precision = precision, .scale = scale};
}

const Type largeText{.kind = Text, .large = true};
const Type largeBinary{.kind = Binary, .large = true};
const Type instant{.kind = Timestamp, .zoned = true};

const TypeTable& commonTypes() {
    static const TypeTable table = tableOf({
        {"bool boolean bit", {Boolean}},
        {"tinyint smallint int1 int2 smallserial serial2 year", {SmallInt}},
        {"int integer mediumint middleint int3 int4 serial serial4 pls_integer binary_integer", {Integer}},
        {"bigint int8 bigserial serial8 oid xid", {BigInt}},
        {"decimal dec numeric number fixed", {Decimal}},
        {"money", decimal(19, 4)},
        {"smallmoney", decimal(10, 4)},
        {"float real double float4 float8 binary_float binary_double", {Double}},
        {"char character varchar nchar nvarchar varchar2 nvarchar2 bpchar text tinytext citext name sysname enum set "
         "interval timetz inet inet4 inet6 cidr macaddr macaddr8 varbit tsvector tsquery ltree hstore cube rowid "
         "urowid hierarchyid sql_variant regclass pg_lsn vector int4range int8range numrange tsrange tstzrange "
         "daterange int4multirange int8multirange nummultirange tsmultirange tstzmultirange datemultirange point line "
         "lseg box path polygon circle geometry geography sdo_geometry bfile",
         {Text}},
        {"mediumtext longtext clob nclob ntext xml xmltype", largeText},
        {"binary varbinary bytea raw tinyblob rowversion", {Binary}},
        {"blob mediumblob longblob image", largeBinary},
        {"date", {Date}},
        {"time", {Time}},
        {"timestamp datetime datetime2 smalldatetime", {Timestamp}},
        {"timestamptz datetimeoffset", instant},
        {"uuid uniqueidentifier", {Uuid}},
        {"json jsonb", {Json}},
    });
    return table;
}

/// Where a dialect differs from the common table.
const TypeTable& typesOf(Dialect dialect) {
    static const std::array<TypeTable, 6> tables{
        tableOf({{"string str varying email url objectid", {Text}},
                 {"short byte int16 uint8", {SmallInt}},
                 {"int32 uint16", {Integer}},
                 {"long int64 uint uint32 biginteger", {BigInt}},
                 {"uint64 ulong", decimal(20, 0)},
                 {"bigdecimal currency", {Decimal}},
                 {"float32 float64", {Double}},
                 {"bytes buffer", {Binary}},
                 {"localdate", {Date}},
                 {"localtime", {Time}},
                 {"localdatetime", {Timestamp}},
                 {"instant zoneddatetime offsetdatetime", instant},
                 {"guid", {Uuid}},
                 {"object map", {Json}}}),
        tableOf({{"money", decimal(19, 2)}}),
        tableOf({{"timestamp", instant},
                 {"serial", {.kind = Decimal, .precision = 20, .scale = 0, .isUnsigned = true}},
                 {"decimal dec numeric fixed", decimal(10, 0)},
                 {"long", largeText},
                 {"geometry point linestring polygon multipoint multilinestring multipolygon geometrycollection "
                  "geomcollection vector",
                  {Binary}}}),
        tableOf({{"guid", {Uuid}}, {"string", {Text}}}),
        tableOf({{"timestamp", {.kind = Binary, .length = 8}},
                 {"tinyint", {.kind = SmallInt, .isUnsigned = true}},
                 {"decimal dec numeric", decimal(18, 0)},
                 {"text", largeText}}),
        tableOf({{"date", {Timestamp}},
                 {"int integer smallint decimal dec numeric", decimal(38, 0)},
                 {"float real double", {Decimal}},
                 {"long", largeText}}),
    };
    return tables.at(static_cast<size_t>(dialect));
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// SQLite looks for these parts of the text, in this order, and treats the rest as numeric.
std::optional<TypeKind> sqliteAffinity(std::string_view text) {
    const std::string lower = asciiLower(text);
    if (contains(lower, "int"))
        return BigInt;
    if (contains(lower, "char") || contains(lower, "clob") || contains(lower, "text"))
        return Text;
    if (contains(lower, "blob"))
        return Binary;
    return contains(lower, "real") || contains(lower, "floa") || contains(lower, "doub") ? std::optional(Double)
                                                                                         : std::nullopt;
}

void applySize(Type& type, const Spelling& spelling, Dialect dialect) {
    const int size = spelling.numbers.empty() ? 0 : std::max(spelling.numbers[0], 0);
    if (type.kind == Decimal && size > 0 && spelling.name != "float") {
        const int scale = std::clamp(spelling.numbers.size() > 1 ? spelling.numbers[1] : 0, -1000, 1000);
        type.precision = std::min(size, 1000) - std::min(scale, 0);
        type.scale = std::max(scale, 0);
        if (dialect == Dialect::Oracle && type.scale == 0 && type.precision <= 18)
            type = {type.precision <= 4 ? SmallInt : type.precision <= 9 ? Integer : BigInt};
    } else if (contains(spelling.name, "char") || contains(spelling.name, "binary") || spelling.name == "raw" ||
               spelling.name == "string") {
        type.length = type.kind == Text || type.kind == Binary ? size : 0;
    } else if (spelling.name == "bit" && dialect == Dialect::MySql && size > 1) {
        type = size < 64 ? Type{BigInt} : decimal(20, 0);
        type.isUnsigned = true;
    } else if (spelling.name == "bit" && (size > 1 || spelling.has("varying"))) {
        type = {.kind = Text, .length = size};
    } else if (spelling.name == "tinyint" && size == 1 && dialect != Dialect::Sqlite) {
        type = {Boolean};
    }
}

void applyModifiers(Type& type, const Spelling& spelling) {
    if (spelling.name == "enum")
        type.labels = spelling.labels;
    if (spelling.name == "long" && (spelling.has("raw") || spelling.has("varbinary")))
        type = largeBinary;
    type.large |= spelling.has("max");
    if (spelling.has("with") && spelling.has("zone"))
        type = type.kind == Timestamp ? instant : Type{Text};
    if (type.isNumber() && (spelling.has("unsigned") || spelling.has("zerofill"))) {
        if (type.kind == BigInt)
            type = decimal(20, 0);
        else if (type.kind == Integer && !spelling.name.starts_with('m'))
            type.kind = BigInt;
        else if (spelling.name == "smallint")
            type.kind = Integer;
        type.isUnsigned = true;
    }
}

std::optional<Type> typeOf(const Spelling& spelling, std::string_view text, Dialect dialect) {
    if (spelling.array)
        return Type{Text};
    std::optional<Type> type;
    for (const TypeTable* table : {&commonTypes(), &typesOf(dialect)}) {
        if (const auto found = table->find(spelling.name); found != table->end())
            type = found->second;
    }
    if (dialect == Dialect::Sqlite) {
        const auto affinity = sqliteAffinity(text);
        if (affinity == BigInt || (!affinity && type && type->isInteger()))
            return Type{BigInt};
        if (affinity && (!type || type->kind != *affinity))
            type = Type{*affinity};
    }
    if (type) {
        applySize(*type, spelling, dialect);
        applyModifiers(*type, spelling);
    }
    return type;
}

void applyCollation(Column& column, const Spelling& spelling, std::string_view name, Dialect dialect) {
    if (column.type.kind != Text)
        return;
    column.collation = sourceCollation(name, dialect);
    if (spelling.array || dialect == Dialect::Sqlite)
        return;
    if (spelling.name == "citext")
        column.collation.letterCase = Collation::Case::Blind;
    const bool fixed = spelling.name == "char" || spelling.name == "character" || spelling.name == "nchar" ||
                       spelling.name == "bpchar";
    if (fixed && !spelling.has("varying") && (dialect == Dialect::PostgreSql || dialect == Dialect::Oracle))
        column.collation.padSpace = true;
}

} // namespace

std::optional<Type> sourceType(std::string_view text, Dialect dialect) {
    return typeOf(spell(text, dialect), text, dialect);
}

Column sourceColumn(std::string name, std::string_view typeText, Dialect dialect) {
    const Spelling spelling = spell(typeText, dialect);
    Column column{.name = std::move(name),
                  .type = typeOf(spelling, typeText, dialect).value_or(Type{}),
                  .sourceType = std::string(typeText)};
    if (contains(spelling.name, "serial") && column.type.isNumber() && dialect != Dialect::Sqlite) {
        column.generated = true;
        column.nullable = false;
    }
    applyCollation(column, spelling, {}, dialect);
    return column;
}

void setCollation(Column& column, std::string_view name, Dialect dialect) {
    if (column.type.kind == Text)
        applyCollation(column, spell(column.sourceType, dialect), name, dialect);
}

Collation sourceCollation(std::string_view name, Dialect dialect) {
    if (name.empty() && dialect == Dialect::MySql)
        name = "utf8mb4_general_ci";
    if (name.empty() || sameName(name, "database_default"))
        name = dialect == Dialect::SqlServer ? "SQL_Latin1_General_CP1_CI_AS" : "";
    Collation collation{.name = std::string(name)};
    const std::string lower = "_" + asciiLower(name) + "_";
    const auto has = [&](std::string_view part) { return contains(lower, part); };
    const bool binary = has("_bin_") || has("_bin2_") || has("_binary_");
    // In PostgreSQL, CI is Côte d'Ivoire.
    const bool suffixed = dialect != Dialect::PostgreSql;
    if ((suffixed && (has("_ci_") || has("_ai_"))) || has("ks-level1") || has("ks-level2"))
        collation.letterCase = has("_cs_") ? Collation::Case::Sensitive : Collation::Case::Blind;
    collation.accentBlind = (suffixed && has("_ai_")) || has("ks-level1");
    if (lower == "_nocase_") {
        collation.letterCase = Collation::Case::AsciiBlind;
    } else if (lower == "_rtrim_") {
        collation.padSpace = true;
    } else if (dialect == Dialect::MySql) {
        collation.accentBlind = has("_ci_") && !has("_as_") && !has("_latin1_general_");
        collation.padSpace = !has("_0900_") && !has("_nopad_") && lower != "_binary_";
        collation.linguistic = !binary && !has("_general_") && !has("_latin1_swedish_");
    } else if (dialect == Dialect::SqlServer) {
        collation.padSpace = true;
        collation.linguistic = !binary;
    } else if (dialect != Dialect::Sqlite) {
        collation.linguistic = !name.empty() && !binary && !has("_c_") && !has("_c.") && !has("_posix_") &&
                               !has("_ucs_basic_") && !has("_default_") && !has("_using_nls_comp_") &&
                               !has("_pg_unicode_fast_");
    }
    return collation;
}

std::string mySqlCollationOf(std::string_view characterSet, bool mySql8) {
    const std::string name = asciiLower(characterSet);
    if (name == "binary")
        return "binary";
    if (name == "utf8mb4" && mySql8)
        return "utf8mb4_0900_ai_ci";
    return name + (name == "latin1" ? "_swedish_ci" : "_general_ci");
}

} // namespace rowsmith
