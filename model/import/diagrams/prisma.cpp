#include "model/import/diagrams/column_maker.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/token_tree.h"
#include "model/import/source_types.h"
#include "model/import/text.h"
#include "model/wording.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace rowsmith {
namespace {

using namespace diagram;

/// `@name(arguments)`, or `@@name(arguments)` for a whole model.
struct Attribute {
    std::string name;
    const Token* arguments = nullptr;

    /// The argument of this name, or with `first`, also the first one if it has no name.
    Tokens argument(std::string_view wanted, bool first = false) const {
        for (Tokens each : arguments ? Tokens(arguments->inside).splitAtCommas() : std::vector<Tokens>()) {
            const bool named = each.peek(1).is(':');
            if (named ? each.takeIf(wanted) && each.takeIf(':') : first)
                return each;
            first = false;
        }
        return {};
    }

    std::string text(std::string_view wanted, bool first = false) const {
        return argument(wanted, first).peek().value();
    }
};

std::vector<Attribute> attributesOf(Tokens tokens) {
    std::vector<Attribute> attributes;
    while (!tokens.empty()) {
        if (!tokens.take().is('@') || tokens.peek().is('@'))
            continue;
        Attribute attribute{tokens.take().value()};
        if (tokens.takeIf('.'))
            attribute.name += "." + tokens.take().value();
        if (tokens.peek().is('('))
            attribute.arguments = &tokens.take();
        attributes.push_back(std::move(attribute));
    }
    return attributes;
}

Attribute attributeNamed(const std::vector<Attribute>& attributes, std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? Attribute() : *found;
}

/// The name in the database.
std::string mapped(const std::vector<Attribute>& attributes, const std::string& name) {
    const std::string given = attributeNamed(attributes, "map").text("name", true);
    return given.empty() ? name : given;
}

std::string commentOf(const Token& token) {
    std::vector<std::string> lines;
    for (const std::string_view line : trimmedLines(token.docLines)) {
        if (line.starts_with("///"))
            lines.emplace_back(trimmed(line.substr(3)));
    }
    return joined(lines, "\n");
}

struct Field {
    const Token* start = nullptr;
    std::string name;
    std::string type;
    bool list = false;
    bool optional = false;
    std::vector<Attribute> attributes;
};

struct Model {
    DraftTable* table = nullptr;
    std::vector<Field> fields;
    std::vector<Attribute> attributes;
    std::map<std::string, std::string> columnNames; ///< By field.

    std::vector<std::string> columnsOf(const Tokens& list) const {
        std::vector<std::string> columns;
        for (const Tokens& entry :
             list.peek().is('[') ? Tokens(list.peek().inside).splitAtCommas() : std::vector{list}) {
            const auto found = columnNames.find(entry.peek().value());
            columns.push_back(found == columnNames.end() ? entry.peek().value() : found->second);
        }
        return columns;
    }
};

/// The type that Prisma Migrate gives a field with no @db attribute.
std::string defaultType(const std::string& scalar, Dialect dialect) {
    static const std::map<std::string, std::array<const char*, 4>> types{
        {"String", {"text", "varchar(191)", "nvarchar(1000)", "text"}},
        {"Boolean", {"boolean", "tinyint(1)", "bit", "boolean"}},
        {"Int", {"integer", "int", "int", "integer"}},
        {"BigInt", {"bigint", "bigint", "bigint", "bigint"}},
        {"Float", {"double precision", "double", "float(53)", "real"}},
        {"Decimal", {"decimal(65,30)", "decimal(65,30)", "decimal(32,16)", "decimal"}},
        {"DateTime", {"timestamp(3)", "datetime(3)", "datetime2", "datetime"}},
        {"Json", {"jsonb", "json", "json", "jsonb"}},
        {"Bytes", {"bytea", "longblob", "varbinary(max)", "blob"}},
    };
    const auto found = types.find(scalar);
    const int index = dialect == Dialect::MySql       ? 1
                      : dialect == Dialect::SqlServer ? 2
                      : dialect == Dialect::Sqlite    ? 3
                                                      : 0;
    return found == types.end() ? scalar : found->second[index];
}

std::string typeOf(const Field& field, Dialect dialect) {
    std::string type = defaultType(field.type, dialect);
    for (const Attribute& attribute : field.attributes) {
        if (!attribute.name.starts_with("db."))
            continue;
        type = asciiLower(attribute.name.substr(3));
        if (type == "doubleprecision")
            type = "double precision";
        type += attribute.arguments ? attribute.arguments->text : "";
        if (type.starts_with("unsigned"))
            type = type.substr(8) + " unsigned";
    }
    return field.list ? type + "[]" : type;
}

/// A value in the datasource block.
std::string sourceSetting(const std::vector<Tokens>& blocks, std::string_view name) {
    for (const Tokens& block : blocks) {
        for (const Tokens& line :
             block.peek().is("datasource") ? Tokens(block.last().inside).lines() : std::vector<Tokens>()) {
            if (line.peek().is(name))
                return line.peek(2).value();
        }
    }
    return {};
}

class PrismaReader {
public:
    PrismaReader(SchemaBuilder& builder, bool keysEnforced)
        : builder_(builder), columns_(builder), keysEnforced_(keysEnforced) {}

    void read(const std::vector<Tokens>& blocks) {
        for (const Tokens& block : blocks)
            readBlock(block);
        for (auto& [name, model] : models_)
            addColumns(model);
        for (const auto& [name, model] : models_) {
            addKeys(model);
            for (const Field& field : model.fields)
                addRelation(name, model, field);
        }
    }

private:
    void readBlock(const Tokens& block) {
        const Token& keyword = block.peek();
        const std::string name = block.peek(1).value();
        if (keyword.is("model") && block.peek(2).is('{') && !models_.contains(name)) {
            readModel(block, models_[name]);
        } else if (keyword.is("enum")) {
            std::vector<std::string> labels;
            for (const Tokens& line : Tokens(block.last().inside).lines()) {
                if (line.peek().isName())
                    labels.push_back(labels_[{name, line.peek().value()}] =
                                         mapped(attributesOf(line), line.peek().value()));
            }
            columns_.defineEnum({name}, std::move(labels));
        } else if (keyword.is("type")) {
            columns_.defineType({name}, {.type = {TypeKind::Json}});
        } else if (keyword.is("view")) {
            views_.insert(name);
            builder_.addObject({.kind = "view", .name = name, .line = keyword.line});
        } else if (!keyword.is("datasource") && !keyword.is("generator")) {
            skipLine(builder_, block);
        }
    }

    void readModel(const Tokens& block, Model& model) {
        for (Tokens line : Tokens(block.last().inside).lines()) {
            if (line.peek().is('@')) {
                std::ranges::move(attributesOf(line), std::back_inserter(model.attributes));
            } else if (line.peek().isName() && line.peek(1).isName()) {
                Field field{&line.peek(), line.take().value(), line.take().value()};
                if (field.type == "Unsupported")
                    field.type = Tokens(line.take().inside).peek().value();
                field.list = line.takeIf('[');
                field.optional = line.takeIf('?');
                field.attributes = attributesOf(line);
                model.columnNames[field.name] = mapped(field.attributes, field.name);
                model.fields.push_back(std::move(field));
            } else {
                skipLine(builder_, line);
            }
        }
        const std::string schema = attributeNamed(model.attributes, "schema").text("name", true);
        model.table = &builder_.addTable({mapped(model.attributes, block.peek(1).value()), schema}, block.peek().line);
        model.table->comment = commentOf(block.peek());
    }

    void addColumns(Model& model) {
        for (const Field& field : model.fields) {
            if (models_.contains(field.type) || views_.contains(field.type))
                continue;
            const std::string& name = model.columnNames[field.name];
            Column& column = columns_.add(*model.table, name, typeOf(field, builder_.dialect()), field.start->line);
            column.nullable = field.optional || field.list;
            column.comment = commentOf(*field.start);
            if (builder_.dialect() == Dialect::MySql)
                setCollation(column, "utf8mb4_unicode_ci", Dialect::MySql);
            for (const Attribute& attribute : field.attributes) {
                if (attribute.name == "id")
                    model.table->primaryKey = {name};
                else if (attribute.name == "unique")
                    model.table->indexes.push_back({attribute.text("map"), {name}, true});
                else if (attribute.name == "default")
                    setDefault(column, field, attribute.argument("value", true));
            }
        }
    }

    /// uuid(), cuid() and the like are worked out by the client, so the database has no default for them.
    void setDefault(Column& column, const Field& field, const Tokens& value) {
        const Token& first = value.peek();
        if (first.is("autoincrement") || first.is("sequence"))
            column.generated = true;
        else if (first.is("now"))
            column.defaultSql = "CURRENT_TIMESTAMP";
        else if (first.is("dbgenerated"))
            column.defaultSql = Tokens(value.peek(1).inside).peek().value();
        else if (const auto label = labels_.find({field.type, first.value()}); label != labels_.end())
            column.defaultSql = sqlString(label->second);
        else if (first.is('"'))
            column.defaultSql = sqlString(first.value());
        else if (value.last().kind != Token::Kind::Group)
            column.defaultSql = value.text();
    }

    static void addKeys(const Model& model) {
        for (const Attribute& attribute : model.attributes) {
            auto columns = model.columnsOf(attribute.argument("fields", true));
            if (attribute.name == "id")
                model.table->primaryKey = std::move(columns);
            else if (attribute.name == "unique" || attribute.name == "index")
                model.table->indexes.push_back({attribute.text("map"), std::move(columns), attribute.name == "unique"});
        }
    }

    void addRelation(const std::string& modelName, const Model& model, const Field& field) {
        const auto other = models_.find(field.type);
        if (other == models_.end())
            return;
        const Attribute relation = attributeNamed(field.attributes, "relation");
        DraftForeignKey key{
            .name = relation.text("map"), .table = other->second.table->name, .line = field.start->line};
        if (field.list) {
            // A many-to-many has a list on both sides, and is added on meeting the second.
            const std::string name = relation.text("name", true);
            key.manyToMany = lists_.contains({field.type, modelName, name});
            lists_.insert({modelName, field.type, name});
            if (key.manyToMany)
                model.table->foreignKeys.push_back(std::move(key));
        } else if (!relation.argument("fields").empty()) {
            const auto action = [&](std::string_view name, std::string_view usual) {
                return actionNamed(relation.argument(name).empty() ? usual : relation.argument(name).text());
            };
            key.columns = model.columnsOf(relation.argument("fields"));
            if (!relation.argument("references").empty())
                key.references = other->second.columnsOf(relation.argument("references"));
            key.onDelete = action("onDelete", field.optional ? "SetNull" : "Restrict");
            key.onUpdate = action("onUpdate", "Cascade");
            key.enforced = keysEnforced_;
            model.table->foreignKeys.push_back(std::move(key));
        }
    }

    SchemaBuilder& builder_;
    ColumnMaker columns_;
    bool keysEnforced_;
    std::map<std::string, Model> models_;
    std::set<std::string> views_;
    std::map<std::pair<std::string, std::string>, std::string> labels_; ///< By enum and value.
    std::set<std::array<std::string, 3>> lists_;                        ///< The model, the list's type, the relation.
};

} // namespace

bool looksLikePrisma(std::string_view text) {
    static const Pattern start(R"(^(model|datasource)\s+\w+\s*\{)");
    return start.matchesALine(text);
}

Imported readPrisma(std::string_view text, const std::string& place) {
    std::vector<Skipped> skipped;
    const std::vector<Token> tokens = readTokens(text, place, skipped);
    const std::vector<Tokens> blocks = Tokens(tokens).lines();
    const std::string provider = sourceSetting(blocks, "provider");
    const bool postgres = provider == "postgres" || provider == "cockroachdb";
    SchemaBuilder builder(enumNamed<Dialect>(provider).value_or(postgres ? Dialect::PostgreSql : Dialect::Generic));
    for (Skipped& each : skipped)
        builder.skip(each.line, std::move(each.reason));
    PrismaReader(builder, sourceSetting(blocks, "relationMode") != "prisma" && provider != "mongodb").read(blocks);
    return builder.finish();
}

} // namespace rowsmith
