#include "model/file/schema_json.h"

#include "model/file/codec.h"
#include "model/table_finder.h"

#include <algorithm>
#include <set>

namespace rowsmith::json {
namespace {

/// A position among tables or columns, spelled as the name there.
template <typename Named>
struct NameIn {
    const std::vector<Named>& list;
    std::string_view what;

    void read(const Input& in, int& index) const {
        index = static_cast<int>(std::ranges::find(list, in.text(), &Named::name) - list.begin());
        if (index < std::ssize(list))
            return;
        std::vector<std::string_view> names(list.size());
        std::ranges::transform(list, names.begin(), [](const Named& named) { return std::string_view(named.name); });
        in.failUnknown(what, in.text(), names);
    }
    void write(Output& out, int index) const { out.text(list.at(index).name); }
};

NameIn<Column> columnOf(const Table& table) {
    return {table.columns, "column"};
}

/// NameIn for the tables, of which there may be too many to search for each foreign key.
struct TableIn {
    const TableFinder& tables;

    void read(const Input& in, int& index) const {
        const std::vector<Table>& list = tables.schema().tables;
        if (const auto found = tables.find(in.text()); found && list[*found].name == in.text())
            index = *found;
        else
            NameIn<Table>{list, "table"}.read(in, index);
    }
    void write(Output& out, int index) const { out.text(tables.schema().tables.at(index).name); }
};

/// A foreign key may name a table that comes later, so `outline` has every table's and column's name beforehand.
struct Scope {
    const TableFinder& outline;
    const Table& table;
};

} // namespace

template <typename Fields>
void describe(Fields& field, Of<Type>) {
    field.required("type", &Type::kind);
    field("length", &Type::length);
    field("precision", &Type::precision);
    field("scale", &Type::scale);
    field("unsigned", &Type::isUnsigned);
    field("zoned", &Type::zoned);
    field("large", &Type::large);
    field("labels", &Type::labels);
}

template <typename Fields>
void describe(Fields& field, Of<Collation>) {
    field("name", &Collation::name);
    field("case", &Collation::letterCase);
    field("accentBlind", &Collation::accentBlind);
    field("padSpace", &Collation::padSpace);
    field("linguistic", &Collation::linguistic);
}

template <typename Fields>
void describe(Fields& field, Of<ColumnFacts>) {
    field("distinct", &ColumnFacts::distinct, notNegative);
    field("nullShare", &ColumnFacts::nullShare, notNegative);
    field("width", &ColumnFacts::width, notNegative);
    field("topShare", &ColumnFacts::topShare, notNegative);
    field("lowest", &ColumnFacts::lowest);
    field("highest", &ColumnFacts::highest);
}

template <typename Fields>
void describe(Fields& field, Of<Column>) {
    field.required("name", &Column::name);
    field("importedAs", &Column::importedAs);
    field.inlined(&Column::type);
    field("sourceType", &Column::sourceType);
    field("nullable", &Column::nullable);
    field("generated", &Column::generated);
    field("default", &Column::defaultSql);
    field("computed", &Column::computedSql);
    field("collation", &Column::collation);
    field("comment", &Column::comment);
    field("facts", &Column::facts);
}

template <typename Fields>
void describe(Fields& field, Of<ForeignKey>, const Scope& scope) {
    field("name", &ForeignKey::name);
    field("columns", &ForeignKey::columns, columnOf(scope.table));
    field.required("table", &ForeignKey::table, TableIn{scope.outline});
    field("references", &ForeignKey::references, columnOf(scope.outline.schema().tables.at(field.value.table)));
    field("onDelete", &ForeignKey::onDelete);
    field("onUpdate", &ForeignKey::onUpdate);
    field("enforced", &ForeignKey::enforced);
    field("manyToMany", &ForeignKey::manyToMany);
    field("drawnOneToOne", &ForeignKey::drawnOneToOne);
    field("drawnOptional", &ForeignKey::drawnOptional);
    field("byHand", &ForeignKey::byHand);
}

template <typename Fields>
void describe(Fields& field, Of<Index>, const Scope& scope) {
    field("name", &Index::name);
    field("columns", &Index::columns, columnOf(scope.table));
    field("unique", &Index::unique);
    field("definition", &Index::definition);
}

template <typename Fields>
void describe(Fields& field, Of<Check>) {
    field("name", &Check::name);
    field.required("sql", &Check::sql);
}

template <typename Fields>
void describe(Fields& field, Of<CombinationFact>, const Scope& scope) {
    field.required("columns", &CombinationFact::columns, columnOf(scope.table));
    field.required("distinct", &CombinationFact::distinct, notNegative);
}

template <typename Fields>
void describe(Fields& field, Of<Table>, const TableFinder& outline) {
    const With<Scope> scope{{outline, field.value}};
    field.required("name", &Table::name);
    field("importedAs", &Table::importedAs);
    field("schema", &Table::schemaName);
    field("comment", &Table::comment);
    field("rows", &Table::rows, notNegative);
    field("columns", &Table::columns);
    field("primaryKey", &Table::primaryKey, columnOf(field.value));
    field("foreignKeys", &Table::foreignKeys, scope);
    field("indexes", &Table::indexes, scope);
    field("checks", &Table::checks);
    field("partitioning", &Table::partitioning);
    field("combinations", &Table::combinations, scope);
}

template <typename Fields>
void describe(Fields& field, Of<SourceObject>) {
    field.required("kind", &SourceObject::kind);
    field("name", &SourceObject::name);
    field("table", &SourceObject::table);
    field("line", &SourceObject::line);
}

template <typename Fields>
void describe(Fields& field, Of<Skipped>) {
    field("line", &Skipped::line);
    field.required("reason", &Skipped::reason);
}

template <typename Fields>
void describe(Fields& field, Of<Schema>, const TableFinder& outline) {
    field("dialect", &Schema::dialect);
    field("tables", &Schema::tables, With<const TableFinder&>{outline});
    field("objects", &Schema::objects);
    field("skipped", &Schema::skipped);
}

} // namespace rowsmith::json

namespace rowsmith {
namespace {

template <typename Visit>
void forEachItem(const json::Input& in, std::string_view field, const Visit& visit) {
    const auto list = in.field(field);
    for (size_t i = 0; list && i < list->size(); ++i)
        visit(list->item(i), i);
}

std::string nameIn(const json::Input& in) {
    const auto name = in.field("name");
    if (!name)
        in.fail("\"name\" is missing");
    return name->text();
}

Schema outlineOf(const json::Input& in) {
    Schema outline;
    std::set<std::string> tableNames;
    forEachItem(in, "tables", [&](const json::Input& table, size_t) {
        Table& added = outline.tables.emplace_back(Table{nameIn(table)});
        if (!tableNames.insert(asciiLower(added.name)).second)
            table.fail(fmt::format("there is already a table \"{}\"", added.name));
        std::set<std::string> columnNames;
        forEachItem(table, "columns", [&](const json::Input& column, size_t) {
            const std::string& name = added.columns.emplace_back(Column{nameIn(column)}).name;
            if (!columnNames.insert(name).second)
                column.fail(fmt::format("there is already a column \"{}\"", name));
        });
    });
    return outline;
}

} // namespace

void SchemaCodec::read(const json::Input& in, Schema& schema) {
    const Schema outline = outlineOf(in);
    json::readFields(in, schema, TableFinder(outline));
    forEachItem(in, "tables", [&](const json::Input& table, size_t tableIndex) {
        forEachItem(table, "foreignKeys", [&](const json::Input& item, size_t keyIndex) {
            const ForeignKey& key = schema.tables[tableIndex].foreignKeys[keyIndex];
            if (key.columns.size() != key.references.size())
                item.fail("\"columns\" and \"references\" must be equally long");
        });
    });
}

void SchemaCodec::write(json::Output& out, const Schema& schema) {
    json::writeFields(out, schema, TableFinder(schema));
}

} // namespace rowsmith
