#include "rules/plan/scenario.h"

#include "model/error.h"

#include <algorithm>

namespace rowsmith {
namespace {

void addRanged(LayoutHints& hints, int table, const std::vector<Predicate>& predicates) {
    for (const Predicate& predicate : predicates) {
        if (predicate.comparison >= Comparison::Less && predicate.comparison <= Comparison::GreaterOrEqual)
            hints.ranged.insert({table, predicate.column});
    }
}

void addHints(LayoutHints& hints, const Schema& schema, const BoundStatement& statement) {
    for (const TableUse& use : statement.uses) {
        addRanged(hints, use.table, use.predicates);
        for (const auto& alternative : use.alternatives)
            addRanged(hints, use.table, alternative);
    }
    if (!statement.write)
        return;
    for (const Assignment& assignment : statement.write->assignments) {
        if (assignment.added)
            hints.counters.insert({statement.write->table, assignment.column});
    }
    if (statement.kind == StatementKind::Insert)
        hints.inserted.insert(statement.write->table);
    for (const int column : generatedColumns(schema, statement))
        hints.sequences.insert({statement.write->table, column});
}

/// Taken from the source's size and not the design's, so that one HTable's cost does not depend on the others.
double missShare(const Statistics& statistics, const HardwareProfile& hardware) {
    constexpr double cellOverhead = 40;
    double bytes = 0;
    for (const TableStatistics& table : statistics.tables) {
        for (const ColumnStatistics& column : table.columns)
            bytes += table.rows * (1 - column.nullShare) * (column.width + cellOverhead);
    }
    return std::max(0.0, 1 - cacheBytes(hardware) / std::max(bytes, 1.0));
}

std::vector<std::vector<int>> cascadesOf(const Schema& schema) {
    std::vector<std::vector<int>> cascades(schema.tables.size());
    for (int table = 0; table < std::ssize(schema.tables); ++table) {
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            std::vector<int>& children = cascades[key.table];
            if (std::max(key.onDelete, key.onUpdate) > ReferentialAction::Restrict &&
                (children.empty() || children.back() != table))
                children.push_back(table);
        }
    }
    return cascades;
}

} // namespace

std::vector<int> generatedColumns(const Schema& schema, const BoundStatement& statement) {
    std::vector<int> columns;
    if (statement.kind != StatementKind::Insert)
        return columns;
    const Table& table = schema.tables[statement.write->table];
    for (int column = 0; column < table.width(); ++column) {
        const bool numbered = table.column(column).generated && table.column(column).type.isNumber();
        if (numbered && std::ranges::count(statement.write->assignments, column, &Assignment::column) == 0)
            columns.push_back(column);
    }
    return columns;
}

double cacheBytes(const HardwareProfile& hardware) {
    return hardware.servers * hardware.cacheGiB * (1 << 30);
}

PreparedStatement prepareStatement(const Schema& schema, std::string_view sql) {
    try {
        return {std::make_shared<const BoundStatement>(bindStatement(schema, sql))};
    } catch (const InputError& error) {
        return {nullptr, error.what()};
    }
}

std::shared_ptr<const Scenario> prepareScenario(const Project& project, std::shared_ptr<const Scenario> previous) {
    const bool sameSchema = previous && previous->schema.sameAs(project.schema);
    const bool sameStatements = sameSchema && previous->workload.sameAs(project.workload);
    if (sameStatements && previous->hardware == project.hardware)
        return previous;
    Scenario scenario{project.schema, project.workload, project.hardware};
    scenario.statistics = sameSchema ? previous->statistics : completeStatistics(*project.schema);
    for (const Statement& statement : project.workload->statements) {
        const size_t index = scenario.statements.size();
        const bool known = sameSchema && index < previous->statements.size() &&
                           previous->workload->statements[index].sql == statement.sql;
        scenario.statements.push_back(known ? previous->statements[index]
                                            : prepareStatement(*project.schema, statement.sql));
        if (const auto& bound = scenario.statements.back().bound)
            addHints(scenario.hints, *project.schema, *bound);
    }
    scenario.cascadesTo = cascadesOf(*project.schema);
    scenario.missShare = missShare(scenario.statistics, scenario.hardware);
    return std::make_shared<const Scenario>(std::move(scenario));
}

} // namespace rowsmith
