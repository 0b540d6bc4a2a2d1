#include "app/export/export.h"
#include "engine/move/production_tables.h"
#include "engine/outside/solr_forms.h"
#include "engine/outside/stored_table.h"
#include "model/file/json.h"
#include "model/file/project_file.h"
#include "model/layout/row_key.h"
#include "model/wording.h"
#include "rules/plan/cost_counters.h"
#include "rules/plan/explain.h"

#include <nlohmann/json.hpp>

#include <cmath>

// The export is a project file with one more field, which resources/schemas/export.schema.json describes.

namespace rowsmith {
namespace {

using Json = nlohmann::ordered_json;

constexpr int exportVersion = 1;

Json bytesJson(std::string_view bytes) {
    return {{"hex", toHex(bytes)}, {"text", printableBytes(bytes)}};
}

/// Estimates keep four digits: more would only make noise in a diff.
Json rounded(double value) {
    const double step = value == 0 ? 1 : std::pow(10.0, 3 - std::floor(std::log10(std::abs(value))));
    const double result = step < 1 ? std::round(value) : std::round(value * step) / step;
    return result == std::trunc(result) && std::abs(result) < 0x1p53 ? Json(static_cast<int64_t>(result))
                                                                     : Json(result);
}

Json costJson(const Cost& cost) {
    Json json = {{"rpcs", rounded(cost.rpcs)},
                 {"regions", rounded(cost.regions)},
                 {"rowsScanned", rounded(cost.rowsScanned)},
                 {"rowsReturned", rounded(cost.rowsReturned)},
                 {"rowsWritten", rounded(cost.rowsWritten)},
                 {"blockBytes", rounded(cost.blockBytes)},
                 {"resultBytes", rounded(cost.resultBytes)},
                 {"ms", rounded(cost.ms)}};
    for (const CostCounter& counter : outsideCounters) {
        if (cost.*counter.member > 0)
            json[counter.name] = rounded(cost.*counter.member);
    }
    return json;
}

Json codecJson(const Codec& codec) {
    return {{"type", typeName(codec.column->type)},
            {"encoding", nameOf(codec.encoding)},
            {"width", codec.width},
            {"bytes", codec.description()}};
}

Json fieldsJson(const HTableLayout& htable, const std::vector<KeyField>& fields) {
    Json json = Json::array();
    for (const KeyField& field : fields) {
        if (field.isConstant()) {
            json.push_back({{"constant", bytesJson(field.constant)}});
            continue;
        }
        json.push_back({{"member", htable.nodes[field.node].alias},
                        {"column", field.codec.column->name},
                        {"descending", field.codec.descending},
                        {"nullFlag", field.codec.flagsNull},
                        {"terminated", !field.codec.bare}});
        json.back().update(codecJson(field.codec));
    }
    return json;
}

Json rowKeyJson(const HTableLayout& htable, const RowKeyLayout& key) {
    Json json = {{"parts", fieldsJson(htable, key.fields)}};
    if (key.salt.buckets > 0)
        json["salt"] = {{"buckets", key.salt.buckets}, {"parts", key.salt.parts}, {"random", key.salt.random}};
    if (!key.separator.empty())
        json["separator"] = bytesJson(key.separator);
    return json;
}

Json cellJson(const HTableLayout& htable, const CellLayout& cell) {
    Json json = {{"family", htable.families[cell.family].name}, {"qualifier", bytesJson(cell.qualifier)}};
    if (cell.column < 0) {
        json["marker"] = bytesJson(markerValue);
        return json;
    }
    json["column"] = cell.codec.column->name;
    json.update(codecJson(cell.codec));
    json["storesNull"] = cell.storesNull;
    json["counter"] = cell.counter;
    if (!cell.pivotPrefix.empty())
        json["attributePrefix"] = bytesJson(cell.pivotPrefix);
    return json;
}

Json memberJson(const Layout& layout, const HTableLayout& htable, const Node& node) {
    constexpr std::array coverages{"all", "linked", "unlinked", "reached"};
    const Table& table = layout.table(node);
    Json json = {{"name", node.alias},
                 {"table", table.name},
                 {"as", nameOf(node.kind)},
                 {"holds", coverages.at(static_cast<size_t>(node.coverage))}};
    if (node.parent >= 0) {
        const Node& parent = htable.nodes[node.parent];
        json["parent"] = {{"member", parent.alias},
                          {"columns", table.columnNames(node.linkColumns)},
                          {"parentColumns", layout.table(parent).columnNames(node.parentColumns)}};
    }
    if (node.hasOwnRows())
        json["rowKey"] = rowKeyJson(htable, node.key);
    else
        json["inRowsOf"] = htable.nodes[node.rowNode].alias;
    if (!node.prefix.empty())
        json["qualifierKey"] = {{"prefix", bytesJson(node.prefix)}, {"parts", fieldsJson(htable, node.qualifierKey)}};
    json["cells"] = Json::array();
    for (const CellLayout& cell : node.cells)
        json["cells"].push_back(cellJson(htable, cell));
    return json;
}

Json tableJson(const lsm::TableDescriptor& table) {
    Json json = {{"name", table.name},
                 {"namespace", splitTableName(table.name).space},
                 {"maxFileSize", table.maxFileSize},
                 {"families", Json::array()},
                 {"splits", Json::array()}};
    for (const lsm::FamilyDescriptor& family : table.families) {
        json["families"].push_back(
            {{"name", family.name},
             {"versions", family.versions},
             {"ttlSeconds", family.ttlSeconds == lsm::ttlForever ? Json() : Json(family.ttlSeconds)},
             {"bloom", nameOf(family.bloom)},
             {"compression", nameOf(family.compression)},
             {"encoding", nameOf(family.encoding)},
             {"blockSize", family.blockSize},
             {"mob", family.mob},
             {"mobThreshold", family.mobThreshold}});
    }
    for (const std::string& split : table.splits)
        json["splits"].push_back(bytesJson(split));
    json["members"] = Json::array();
    return json;
}

Json placeJson(const Layout& layout, const HTableLayout& htable, const Node& node, ColumnPlace place) {
    Json json = {{"htable", htable.name}, {"member", node.alias}};
    const int keyParts = static_cast<int>(node.key.fields.size());
    if (place.kind == ColumnPlace::Kind::Field) {
        json["in"] = place.index < keyParts ? "rowKey" : "qualifierKey";
        json["part"] = place.index < keyParts ? place.index : place.index - keyParts;
    } else if (place.kind == ColumnPlace::Kind::Cell) {
        json["in"] = "cell";
        json["family"] = htable.families[node.cells[place.index].family].name;
        json["qualifier"] = bytesJson(node.cells[place.index].qualifier);
    } else {
        json["in"] = "parent";
        json["parentColumn"] = layout.table(htable.nodes[node.parent]).column(place.index).name;
    }
    return json;
}

Json columnJson(const Analysis& analysis, int table, int column) {
    const Layout& layout = analysis.layout;
    const Table& source = analysis.schema().tables[table];
    Json json = {{"table", source.name}, {"column", source.column(column).name}, {"places", Json::array()}};
    for (const NodeRef ref : layout.placements[table]) {
        if (const Node& node = layout.node(ref); node.has(column))
            json["places"].push_back(placeJson(layout, layout.htables[ref.htable], node, node.places[column]));
    }
    if (layout.relational.contains(table) && column < std::ssize(source.columns))
        json["inSql"] = sourceName(source.columns[column]);
    for (const Omission& omission : analysis.design->omitted) {
        if (sameName(omission.table, source.name) &&
            (omission.column.empty() || sameName(omission.column, source.column(column).name)))
            json["omitted"] = omission.reason;
    }
    if (layout.sequences.contains({table, column})) {
        json["sequence"] = {{"htable", sequenceTable},
                            {"row", bytesJson(sequenceRow(analysis.schema(), {table, column}))},
                            {"family", sequenceFamily},
                            {"qualifier", bytesJson(sequenceQualifier)}};
    }
    return json;
}

Json statementJson(const Analysis& analysis, const Statement& statement, const Plan& plan) {
    Json json = {{"name", statement.name}, {"rate", statement.rate}, {"sql", statement.sql}};
    if (!plan.error.empty()) {
        json["error"] = plan.error;
        return json;
    }
    if (plan.write)
        json["atomic"] = plan.write->atomic;
    json["estimated"] = costJson(plan.cost);
    json["plan"] = Json::array();
    for (const PlanStep& step : explainPlan(analysis, plan)) {
        json["plan"].push_back({{"step", step.step},
                                {"htable", step.htable < 0 ? Json() : Json(analysis.layout.htables[step.htable].name)},
                                {"title", step.title},
                                {"detail", step.detail},
                                {"why", step.why},
                                {"estimated", costJson(step.cost)}});
        if (step.searchIndex >= 0)
            json["plan"].back()["searchIndex"] = analysis.layout.searchIndexes[step.searchIndex].name;
    }
    return json;
}

Json searchIndexJson(const Schema& schema, const SearchIndexLayout& index, const SearchIndexSize& size) {
    const Table& table = schema.tables[index.table];
    const DocumentFormat format(schema, index);
    Json fields = Json::array();
    for (const SearchField& field : format.fields())
        fields.push_back({{"name", solrFieldName(field)},
                          {"column", table.column(field.column).name},
                          {"holds", field.grams ? "grams" : "value"}});
    return {{"name", index.name},
            {"table", table.name},
            {"key", table.columnNames(table.identity())},
            {"fields", fields},
            {"signature", format.signature()},
            {"estimated", {{"documents", rounded(size.documents)}, {"storedBytes", rounded(size.storedBytes)}}}};
}

/// A design without them has neither field.
void addOutside(Json& json, const Analysis& analysis) {
    for (size_t i = 0; i < analysis.layout.searchIndexes.size(); ++i) {
        if (const SearchIndexLayout& index = analysis.layout.searchIndexes[i]; !index.columns.empty())
            json["searchIndexes"].push_back(searchIndexJson(analysis.schema(), index, analysis.searchSizes[i]));
    }
    for (const int index : analysis.layout.relational) {
        const Table& table = analysis.schema().tables[index];
        json["relational"].push_back({{"table", table.name}, {"inSql", sourceName(table)}});
    }
}

Json hbaseJson(const ExportJob& job) {
    const Analysis& analysis = job.analysis;
    const auto tables = productionTables(job.project, analysis, job.options.rows, job.progress);
    Json json = {{"version", exportVersion}, {"design", analysis.design->name}, {"namespaces", namespacesOf(tables)},
                 {"tables", Json::array()},  {"columns", Json::array()},        {"statements", Json::array()}};
    for (const lsm::TableDescriptor& table : tables)
        json["tables"].push_back(tableJson(table));
    for (size_t i = 0; i < analysis.layout.htables.size(); ++i) {
        const HTableLayout& htable = analysis.layout.htables[i];
        Json& table = json["tables"][i];
        for (const Node& node : htable.nodes)
            table["members"].push_back(memberJson(analysis.layout, htable, node));
        table["estimated"] = {{"rows", rounded(analysis.sizes[i].rows)},
                              {"storedBytes", rounded(analysis.sizes[i].storedBytes)},
                              {"regions", rounded(analysis.sizes[i].regions)}};
    }
    for (int table = 0; table < std::ssize(analysis.schema().tables); ++table) {
        for (int column = 0; column < analysis.schema().tables[table].width(); ++column)
            json["columns"].push_back(columnJson(analysis, table, column));
    }
    for (size_t i = 0; i < analysis.plans.size(); ++i)
        json["statements"].push_back(statementJson(analysis, job.project.workload->statements[i], analysis.plans[i]));
    addOutside(json, analysis);
    return json;
}

std::string content(const ExportJob& job) {
    Project project = job.project;
    project.rowFile.clear();
    const Json saved = Json::parse(projectText(project));
    // The format's version stays first, as that is how a project is recognised.
    Json json = {{saved.begin().key(), saved.front()}, {exportField, hbaseJson(job)}};
    json.update(saved);
    return json::readableText(json);
}

} // namespace

ExportFormat jsonFormat() {
    return {.name = "json",
            .title = "JSON description",
            .description = "Tables, settings, split points, byte layouts, where each column went, and each statement's "
                           "plan, for other programs. Rowsmith opens it again as the project, without its rows.",
            .suffix = "json",
            .readsRows = true,
            .content = content};
}

} // namespace rowsmith
