#include "tests/checks/bench.h"

#include "model/file/design_json.h"
#include "model/import/import.h"
#include "model/lookup.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace rowsmith {

Bench::Bench(const std::string& ddl) {
    project_.schema = importText(ddl, {}).schema;
    project_.setDesign(mirrorDesign(*project_.schema));
}

Bench& Bench::rows(std::string_view table, double count) {
    project_.schema.edit([&](Schema& schema) { schema.tables[tableNamed(schema, table)].rows = count; });
    stale_ = true;
    return *this;
}

Bench& Bench::facts(std::string_view table, std::string_view column, const ColumnFacts& facts) {
    project_.schema.edit([&](Schema& schema) {
        Table& changed = schema.tables[tableNamed(schema, table)];
        changed.columns[columnNamed(changed, column)].facts = facts;
    });
    stale_ = true;
    return *this;
}

Bench& Bench::statement(std::string name, double rate, std::string sql, std::string transaction) {
    project_.workload.edit([&](Workload& workload) {
        workload.statements.push_back({std::move(name), std::move(sql), rate, std::move(transaction)});
    });
    stale_ = true;
    return *this;
}

Bench& Bench::htables(std::string json) {
    std::ranges::replace(json, '\'', '"');
    return edit([&](Design& design) { design.htables = parseDesign("{\"htables\": [" + json + "]}").htables; });
}

Bench& Bench::edit(const std::function<void(Design&)>& change) {
    project_.designs.front().edit(change);
    stale_ = true;
    return *this;
}

const Analysis& Bench::analysis() {
    if (std::exchange(stale_, false)) {
        analysis_ = analyse(prepareScenario(project_, analysis_.scenario), project_.designs.front());
        findings_ = checkDesign(analysis_);
    }
    return analysis_;
}

const Findings& Bench::findings() {
    analysis();
    return findings_;
}

const Plan& Bench::plan(std::string_view statement) {
    const std::vector<Statement>& statements = project_.workload->statements;
    return analysis().plans.at(std::ranges::find(statements, statement, &Statement::name) - statements.begin());
}

const Finding* Bench::gravest(std::string_view id) {
    const std::vector<Finding>& all = findings().all;
    const auto found = std::ranges::find_if(
        all, [&](const Finding& each) { return (each.id + ':').starts_with(std::string(id) + ':'); });
    return found == all.end() ? nullptr : &*found;
}

QString Bench::verdict(std::string_view id) {
    const Finding* found = gravest(id);
    return QString::fromStdString(std::string(found ? nameOf(found->severity) : "quiet"));
}

const Finding& Bench::finding(std::string_view id) {
    if (const Finding* found = gravest(id))
        return *found;
    throw std::logic_error(fmt::format("There is no finding {} among:\n{}", id, complaints().toStdString()));
}

QString Bench::message(std::string_view id) {
    return QString::fromStdString(finding(id).message);
}

std::vector<Fix> Bench::fixes(std::string_view id) {
    return offeredFixes(analysis(), findings(), finding(id));
}

Bench& Bench::fix(std::string_view id, std::string_view words) {
    std::string titles;
    for (const Fix& each : fixes(id)) {
        if (each.title.find(words) != std::string::npos)
            return edit([&](Design& design) { design = each.apply(); });
        titles += "\n" + each.title;
    }
    throw std::logic_error(fmt::format("No fix of {} says \"{}\":{}", id, words, titles));
}

QString Bench::complaints() {
    std::string text;
    for (const Finding& each : findings().all) {
        if (each.severity != Severity::Note && !each.accepted)
            text += fmt::format("{}: {}\n", each.id, each.message);
    }
    return QString::fromStdString(text);
}

} // namespace rowsmith
