#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/lookup.h"
#include "model/relationships.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace rowsmith::cli {
namespace {

Json tableJson(const Schema& schema, int index) {
    const Table& table = schema.tables[index];
    Json columns = Json::array();
    for (const Column& column : table.columns) {
        columns.push_back({{"name", column.name},
                           {"type", typeName(column.type)},
                           {"nullable", column.nullable},
                           {"sourceType", column.sourceType}});
    }
    Json foreignKeys = Json::array();
    for (int i = 0; i < std::ssize(table.foreignKeys); ++i) {
        const ForeignKey& key = table.foreignKeys[i];
        const Table& parent = schema.tables[key.table];
        const Relationship relationship = relationshipOf(schema, index, i);
        foreignKeys.push_back({{"columns", table.columnNames(key.columns)},
                               {"table", parent.name},
                               {"references", parent.columnNames(key.references)},
                               {"kind", relationship.kind()},
                               {"optional", relationship.parentEnd != Cardinality::One}});
    }
    Json indexes = Json::array();
    for (const Index& each : table.indexes)
        indexes.push_back({{"name", each.name}, {"columns", table.columnNames(each.columns)}, {"unique", each.unique}});

    Json json = {{"name", table.name}, {"rows", numberJson(table.rows)}, {"junction", junctionKeys(table).has_value()}};
    json["columns"] = std::move(columns);
    json["primaryKey"] = table.columnNames(table.primaryKey);
    json["foreignKeys"] = std::move(foreignKeys);
    json["indexes"] = std::move(indexes);
    return json;
}

void fillResult(Json& result, const Project& project, const std::vector<int>& shown) {
    const Schema& schema = *project.schema;
    result["dialect"] = nameOf(schema.dialect);
    result["hasRows"] = !project.rowFile.empty();
    result["currentDesign"] = project.design().name;
    for (const char* list : {"designs", "tables", "statements", "objects", "skipped"})
        result[list] = Json::array();
    for (const auto& design : project.designs)
        result["designs"].push_back(design->name);
    for (const int table : shown)
        result["tables"].push_back(tableJson(schema, table));
    for (const Statement& statement : project.workload->statements) {
        Json json = {{"name", statement.name}, {"rate", numberJson(statement.rate)}, {"sql", statement.sql}};
        if (!statement.transaction.empty())
            json["transaction"] = statement.transaction;
        if (statement.sourceMs)
            json["sourceMs"] = *statement.sourceMs;
        result["statements"].push_back(std::move(json));
    }
    for (const SourceObject& object : schema.objects)
        result["objects"].push_back({{"kind", object.kind}, {"name", object.name}, {"line", object.line}});
    for (const Skipped& skipped : schema.skipped)
        result["skipped"].push_back({{"line", skipped.line}, {"reason", skipped.reason}});
}

std::string tableText(const Schema& schema, int index) {
    const Table& table = schema.tables[index];
    TextRows rows;
    for (const Column& column : table.columns)
        rows.push_back({column.name, typeName(column.type), column.nullable ? "yes" : "no", column.sourceType});
    std::string text = textTable({"Column", "Type", "Nullable", "In the source"}, rows) + "\n";
    text += table.primaryKey.empty() ? "No primary key\n"
                                     : fmt::format("Primary key ({})\n", joined(table.columnNames(table.primaryKey)));
    for (const Index& each : table.indexes) {
        text += fmt::format("{} ({})\n", each.unique ? "Unique" : "Index",
                            each.definition.empty() ? joined(table.columnNames(each.columns)) : each.definition);
    }
    for (const Relationship& line : relationships(schema)) {
        if (line.child != index && line.parent != index)
            continue;
        const Table& child = schema.tables[line.child];
        const Table& parent = schema.tables[line.parent];
        const ForeignKey& key = child.foreignKeys[line.key];
        text += fmt::format("{} ({}) refers to {} ({}): {}{}\n", child.name, joined(child.columnNames(key.columns)),
                            parent.name, joined(parent.columnNames(key.references)), line.kind(),
                            line.parentEnd == Cardinality::ZeroOrOne ? ", optional" : "");
    }
    return text;
}

std::string overview(const Project& project) {
    const Schema& schema = *project.schema;
    TextRows rows;
    for (const Table& table : schema.tables) {
        std::vector<std::string> parents;
        for (const ForeignKey& key : table.foreignKeys) {
            if (std::ranges::count(parents, schema.tables[key.table].name) == 0)
                parents.push_back(schema.tables[key.table].name);
        }
        rows.push_back({table.name, std::to_string(table.columns.size()), table.rows ? countText(*table.rows) : "-",
                        joined(table.columnNames(table.primaryKey)), listed(parents, 4)});
    }
    std::string text = textTable({"Table", "Columns", "Rows", "Primary key", "Refers to"}, rows);

    rows.clear();
    for (const Statement& statement : project.workload->statements) {
        const std::string cut = fmt::format("{:.80}", statement.sql);
        rows.push_back({statement.name, countText(statement.rate), cut == statement.sql ? cut : cut + "..."});
    }
    if (!rows.empty())
        text += "\n" + textTable({"Statement", "Per second", "SQL"}, rows);

    rows.clear();
    for (const Skipped& skipped : schema.skipped)
        rows.push_back({skipped.line > 0 ? std::to_string(skipped.line) : "-", skipped.reason});
    if (!rows.empty())
        text += "\n" + textTable({"Line", "Left out or changed on import"}, rows);

    std::vector<std::string> designs;
    designs.reserve(project.designs.size());
    for (const auto& design : project.designs)
        designs.push_back(design->name + (design->name == project.design().name ? " (current)" : ""));
    return text + fmt::format("\nDialect: {}\nSample: {}\nDesigns: {}\n", nameOf(schema.dialect),
                              project.rowFile.empty() ? "generated" : project.rowFile.filename().string(),
                              joined(designs));
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Schema& schema = *project.schema;
    std::vector<int> shown(schema.tables.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (const auto name = call.option("table"))
        shown = {tableNamed(schema, *name)};

    if (call.wantsJson())
        fillResult(call.result(), project, shown);
    else
        call.print(call.has("table") ? tableText(schema, shown[0]) : overview(project));
    return Status::Fine;
}

} // namespace

Command infoCommand() {
    return {.name = "info",
            .summary = "Describe a project: its tables, statements and designs.",
            .arguments = {projectArgument()},
            .options = {{"table", "NAME", "Show one table's columns, keys and relationships."}, designOption()},
            .run = run};
}

} // namespace rowsmith::cli
