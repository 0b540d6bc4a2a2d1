#include "app/export/java/declarations.h"

#include "engine/outside/search_terms.h"
#include "engine/outside/stored_table.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::javagen {
namespace {

constexpr std::string_view nextCall = "\n                ";

std::string codecText(const Codec& codec) {
    static constexpr std::array names{"ORDERED", "ORDERED", "JAVA",     "TEXT",  "PADDED",
                                      "DOUBLE",  "HASH",    "REVERSED", "FOLDED"};
    const Column& column = *codec.column;
    const bool spellsDouble = column.type.kind == TypeKind::Double &&
                              (codec.encoding == Encoding::Text || codec.encoding == Encoding::Padded);
    if (spellsDouble || (codec.encoding == Encoding::Folded && !column.collation.folds()) ||
        (!codec.keepNulls && column.nullable))
        throw Unsupported(fmt::format("it cannot store {} as {}{}", column.name, nameOf(codec.encoding),
                                      codec.keepNulls ? "" : " without its NULLs"));
    const bool fixed = codec.encoding != Encoding::Ordered && codec.cellBytes(1) == codec.cellBytes(2);
    return fmt::format("new Codec(Encoding.{}, {}{}{}{})", names.at(static_cast<size_t>(codec.encoding)),
                       fixed ? codec.cellBytes(1) : 0, codec.descending ? ", Option.DESCENDING" : "",
                       codec.flagsNull ? ", Option.NULL_FLAG" : "", codec.bare ? ", Option.BARE" : "");
}

std::string keyText(const HTableLayout& htable, const Node& node) {
    std::string text = fmt::format("table.node({}).keyed()", stringLiteral(node.alias));
    if (node.parent < 0 && node.key.salt.buckets > 0)
        text += fmt::format(".salt({}, {})", node.key.salt.buckets, node.key.salt.parts);
    if (node.parent < 0 && !node.key.separator.empty())
        text += fmt::format(".separator({})", stringLiteral(node.key.separator));
    for (int index = node.parent < 0 ? 0 : htable.nodes[node.parent].fieldCount(); index < node.fieldCount(); ++index) {
        const KeyField& field = node.field(index);
        text += field.isConstant()
                    ? fmt::format("{}.constant({})", nextCall, stringLiteral(printableBytes(field.constant)))
                    : fmt::format("{}.part({}, {}, {})", nextCall, stringLiteral(htable.nodes[field.node].alias),
                                  stringLiteral(field.codec.column->name), codecText(field.codec));
    }
    return text;
}

std::string cellsText(const Layout& layout, const HTableLayout& htable, const Node& node) {
    std::string text;
    for (const CellLayout& cell : node.cells) {
        const std::string name =
            stringLiteral(htable.families[cell.family].name) + ", " + stringLiteral(cell.qualifier);
        if (!cell.pivotPrefix.empty())
            throw Unsupported(fmt::format("it cannot pivot the JSON column {}", cell.codec.column->name));
        text += cell.column < 0 ? fmt::format("{}.marker({})", nextCall, name)
                                : fmt::format("{}.cell({}, {}, {}){}", nextCall, stringLiteral(cell.codec.column->name),
                                              name, codecText(cell.codec), cell.storesNull ? ".evenIfNull()" : "");
    }
    for (int column = 0; column < std::ssize(node.places); ++column) {
        const std::string name = stringLiteral(layout.table(node).column(column).name);
        const ColumnPlace& place = node.places[column];
        if (place.kind == ColumnPlace::Kind::Field)
            text += fmt::format("{}.inKey({}, {})", nextCall, name, place.index);
        else if (place.kind == ColumnPlace::Kind::Parent)
            text += fmt::format("{}.inParent({}, {})", nextCall, name,
                                stringLiteral(layout.table(htable.nodes[node.parent]).column(place.index).name));
    }
    return text;
}

} // namespace

Declarations::Declarations(const Layout& layout, Names& members) : layout_(layout), sources_(layout.placements.size()) {
    for (int table = 0; table < std::ssize(sources_); ++table) {
        if (layout.holds(table))
            declareSource(table, members);
    }
    for (int htable = 0; htable < std::ssize(layout.htables); ++htable) {
        declareHTable(htable, members);
        addKeyBuilder(htable, members);
    }
    for (const int table : layout.relational)
        declareRelation(table, members);
    for (int index = 0; index < std::ssize(layout.searchIndexes); ++index) {
        if (const SearchIndexLayout& each = layout.searchIndexes[index];
            !each.columns.empty() && layout.holds(each.table))
            declareSearchIndex(index, members);
    }
}

std::string Declarations::node(NodeRef ref) const {
    return fmt::format("{}.node({})", htables_[ref.htable], stringLiteral(layout_.node(ref).alias));
}

// Each constant is made by a method of its own, since a Java method holds only 64 KiB of code.
void Declarations::declareSource(int index, Names& members) {
    const Table& table = layout_.schema->tables[index];
    sources_[index] = members.constant(table.name + " source");
    std::string columns;
    for (int column = 0; column < table.width(); ++column)
        columns += fmt::format(",{}{}", nextCall, columnText(table.column(column)));
    constants_ += fmt::format("    private static final Source {0} = {1}();\n\n    private static Source {1}() {{\n    "
                              "    return new Source({2}{3}){4}.identifiedBy({5});\n    }}\n\n",
                              sources_[index], members.variable(table.name + " source"), stringLiteral(table.name),
                              columns, nextCall, moreQuoted(table.columnNames(table.identity())).substr(2));
}

void Declarations::declareHTable(int index, Names& members) {
    const HTableLayout& htable = layout_.htables[index];
    htables_.push_back(members.constant(htable.name + " table"));
    std::string body;
    for (const Node& node : htable.nodes) {
        const Table& table = layout_.table(node);
        body += fmt::format("        table.add({}, {})", stringLiteral(node.alias), sources_[node.table]);
        if (node.parent >= 0) {
            const Node& parent = htable.nodes[node.parent];
            body += fmt::format(".under({}, {}, {})", stringLiteral(parent.alias),
                                nameArray(table.columnNames(node.linkColumns)),
                                nameArray(layout_.table(parent).columnNames(node.parentColumns)));
        }
        if (!node.hasOwnRows())
            body += fmt::format(".inParentsRow({})", stringLiteral(node.prefix));
        if (!node.nullColumns.empty())
            body += fmt::format(".onlyWithNullIn({})", moreQuoted(table.columnNames(node.nullColumns)).substr(2));
        body += ";\n";
    }
    for (const Node& node : htable.nodes)
        body += fmt::format("        {}{};\n", keyText(htable, node), cellsText(layout_, htable, node));
    constants_ +=
        fmt::format("    private static final HTable {0} = {1}();\n\n    private static HTable {1}() {{\n    "
                    "    HTable table = new HTable({2});\n{3}        return table;\n    }}\n\n",
                    htables_.back(), members.variable(htable.name + " table"), stringLiteral(htable.name), body);
}

void Declarations::declareRelation(int index, Names& members) {
    const Table& table = layout_.schema->tables[index];
    std::vector<std::string> columns(table.columns.size());
    std::ranges::transform(table.columns, columns.begin(), sourceName<Column>);
    const bool instants = std::ranges::any_of(table.columns, [](const Column& column) { return column.type.zoned; });
    relations_[index] = members.constant(table.name + " in sql");
    constants_ += fmt::format("    private static final Relation {} ={}new Relation({}, {}, {}{}){};\n\n",
                              relations_[index], nextCall, sources_[index], stringLiteral(table.schemaName),
                              stringLiteral(withoutSchema(sourceName(table), table.schemaName)), moreQuoted(columns),
                              instants ? ".withInstants()" : "");
}

void Declarations::declareSearchIndex(int number, Names& members) {
    const SearchIndexLayout& index = layout_.searchIndexes[number];
    searchIndexes_[number] = members.constant(index.name + " index");
    constants_ += fmt::format("    private static final SearchIndex {} ={}new SearchIndex({}, {}, {}{});\n\n",
                              searchIndexes_[number], nextCall, stringLiteral(index.name),
                              stringLiteral(DocumentFormat(*layout_.schema, index).signature()), sources_[index.table],
                              moreQuoted(layout_.schema->tables[index.table].columnNames(index.columns)));
}

void Declarations::addKeyBuilder(int index, Names& members) {
    const HTableLayout& htable = layout_.htables[index];
    Names names;
    std::vector<std::string> parameters;
    std::vector<std::string> values;
    for (const KeyField& field : htable.nodes.front().key.fields) {
        values.push_back(field.isConstant() ? "null" : names.variable(fieldName(layout_, htable, 0, field)));
        if (!field.isConstant())
            parameters.push_back(fmt::format("{} {}", typeOf(field.codec.column->type.kind), values.back()));
    }
    keyBuilders_ += fmt::format("    /** A row key of {}. */\n    public static byte[] {}({}) {{\n        return "
                                "{}.checkedRowKey(new Object[] {{{}}});\n    }}\n\n",
                                commentText(htable.name), members.variable(htable.name + " key"), joined(parameters),
                                node({index, 0}), joined(values));
}

} // namespace rowsmith::javagen
