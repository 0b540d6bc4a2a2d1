#include "engine/sample/parameters.h"

#include "engine/sample/new_values.h"
#include "engine/sample/witness_search.h"

#include <algorithm>
#include <map>
#include <optional>

namespace rowsmith {
namespace {

using Role = Parameter::Role;

constexpr int64_t usualLimit = 10; // What estimates assume.

/// For each row of a VALUES list, or for the one set of assignments, the parameter that goes into each column.
std::vector<std::map<int, int>> assignedParameters(const BoundStatement& statement) {
    std::vector<std::map<int, int>> rows(1);
    std::vector<bool> placed(statement.parameters.size());
    for (const Assignment& assignment : statement.write->assignments) {
        if (const auto parameter = assignment.value ? statement.operands[*assignment.value].parameter : std::nullopt) {
            rows.front()[assignment.column] = *parameter;
            placed[*parameter] = true;
        }
    }
    for (int index = 0; index < std::ssize(placed); ++index) {
        const Parameter& parameter = statement.parameters[index];
        if (placed[index] || parameter.role != Role::Assigned || !parameter.column)
            continue;
        const int column = parameter.column->column;
        const auto free = std::ranges::find_if(rows, [&](const auto& row) { return !row.contains(column); });
        (free == rows.end() ? rows.emplace_back() : *free)[column] = index;
    }
    return rows;
}

void drawAssigned(const BoundStatement& statement, const Table& table, JoinedRow& joined, NewValues& values) {
    Drawn base(table.width());
    if (statement.kind == StatementKind::Update && !joined.rows.empty() && joined.rows.front())
        base.assign(joined.rows.front()->begin(), joined.rows.front()->end());
    for (const Assignment& assignment : statement.write->assignments) {
        const auto constant = assignment.value ? statement.operands[*assignment.value].constant : std::nullopt;
        base[assignment.column] = constant ? fitValue(*constant, table.column(assignment.column).type) : std::nullopt;
    }
    for (const std::map<int, int>& parameters : assignedParameters(statement)) {
        Drawn row = base;
        std::vector<int> open;
        for (const auto& [column, parameter] : parameters) {
            if (joined.drawn[parameter])
                row[column] = fitValue(*joined.drawn[parameter], table.column(column).type);
            else
                open.push_back(column);
        }
        values.fill(row, open);
        for (const int column : open) {
            // A parameter that fills two columns suits the first.
            if (!joined.drawn[parameters.at(column)])
                joined.drawn[parameters.at(column)] = row[column];
        }
        // A later row may share a parameter with this one, and then has no entry for it.
        base = std::move(row);
    }
}

Value lastResort(const Parameter& parameter, int run, Random& random) {
    int64_t number = 1 + static_cast<int64_t>(random.below(3));
    if (parameter.role == Role::Limit)
        number = usualLimit;
    else if (parameter.role == Role::Offset)
        number = run % 4 == 3 ? 1 : 0;
    if (parameter.role == Role::Pattern)
        return "%";
    if (const auto fitted = parameter.type.isNumber() ? fitValue(number, parameter.type) : std::nullopt)
        return *fitted;
    const Table table{.columns = {{.name = parameter.name, .type = parameter.type}}};
    const ValueMaker maker =
        plentifulValues(table, table.columns.front(), limitsOf(table, Dialect::Generic).front(), random.next());
    return maker.at(random.below(maker.count()));
}

/// A parameter's type may be coarser than its column's, as in date(placed_at) = :day.
std::optional<Value> fitParameter(const Value& value, const Parameter& parameter) {
    const auto* text = std::get_if<std::string>(&value);
    if (auto fitted = fitValue(value, parameter.type); fitted || !text)
        return fitted;
    return fitValue(text->substr(0, text->find(parameter.type.isNumber() ? '.' : ' ')), parameter.type);
}

} // namespace

std::vector<Row> drawParameters(const Sample& sample, const BoundStatement& statement, int count, uint64_t seed) {
    std::vector<Row> runs(std::max(0, count));
    if (statement.parameters.empty())
        return runs;
    Random random(seed);
    const WitnessSearch search(sample, statement);
    std::optional<NewValues> newValues;
    if (statement.write)
        newValues.emplace(sample, statement.write->table, random.next());
    for (int run = 0; run < count; ++run) {
        JoinedRow joined = search.find(random);
        if (statement.write)
            drawAssigned(statement, sample.schema().tables[statement.write->table], joined, *newValues);
        for (size_t i = 0; i < joined.drawn.size(); ++i) {
            const auto fitted =
                joined.drawn[i] ? fitParameter(*joined.drawn[i], statement.parameters[i]) : std::nullopt;
            runs[run].push_back(fitted ? *fitted : lastResort(statement.parameters[i], run, random));
        }
    }
    return runs;
}

} // namespace rowsmith
