#include "app/window/costs/workload_model.h"

#include "app/window/costs/rate_text.h"
#include "app/window/costs/sql_words.h"
#include "app/window/session/qt_text.h"
#include "model/import/quantity.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr int typingPauseMs = 450;

int indexNamed(const std::vector<Statement>& statements, std::string_view name) {
    const auto found = std::ranges::find_if(statements, [&](const auto& each) { return sameName(each.name, name); });
    return found == statements.end() ? -1 : static_cast<int>(found - statements.begin());
}

Statement lookupIn(const Schema& schema, int index) {
    if (schema.tables.empty())
        return {.name = "query", .sql = "SELECT 1"};
    const Table& table = schema.tables[std::max(index, 0)];
    Statement statement{.name = asciiLower(table.name) + "_by_key",
                        .sql = "SELECT *\nFROM " + spelledName(table.name, schema.dialect)};
    for (size_t part = 0; part < table.primaryKey.size(); ++part)
        statement.sql += fmt::format("\n{} {} = :key{}", part == 0 ? "WHERE" : "  AND",
                                     spelledName(table.columns[table.primaryKey[part]].name, schema.dialect),
                                     part == 0 ? "" : std::to_string(part + 1));
    return statement;
}

} // namespace

WorkloadModel::WorkloadModel(QObject* parent) : ViewModel(parent) {
    pause_.setInterval(typingPauseMs);
    connect(&pause_, &QTimer::timeout, this, &WorkloadModel::commit);
}

void WorkloadModel::refresh() {
    const int named = indexNamed(statements(), name_.toStdString());
    const int last = static_cast<int>(statements().size()) - 1;
    current_ = named >= 0 ? named : std::min(std::max(current_, 0), last);
    if (named < 0)
        pause_.stop();
    const Statement statement = current_ < 0 ? Statement{} : statements()[current_];
    name_ = qt(statement.name);
    rate_ = rateText(statement.rate, true);
    if (!pause_.isActive())
        sql_ = qt(statement.sql);
    list();
    emit changed();
}

void WorkloadModel::followSelection() {
    const int statement = selection().subject().statement;
    if (statement >= 0 && statement != current_ && statement < std::ssize(statements())) {
        commit();
        name_ = qt(statements()[statement].name);
    }
    refresh();
}

void WorkloadModel::list() {
    // Until the edit is assessed the last costs stay, so that the list does not flicker.
    const auto& assessment = document().lastAssessment();
    const bool fits = assessment && assessment->analysis.plans.size() == statements().size();
    double total = 0;
    for (size_t i = 0; fits && i < statements().size(); ++i)
        total += statements()[i].rate * assessment->analysis.plans[i].cost.ms;
    const bool filters = selection().subject().table >= 0 || selection().subject().htable >= 0;

    QList<QVariantMap> rows;
    for (const Statement& statement : statements()) {
        const int index = static_cast<int>(rows.size());
        const Plan* plan = fits ? &assessment->analysis.plans[index] : nullptr;
        const double share = plan && total > 0 ? statement.rate * plan->cost.ms / total : 0;
        const bool runs = plan && plan->error.empty();
        rows.append({{"name", qt(statement.name)},
                     {"rate", rateText(statement.rate)},
                     {"share", share},
                     {"shareText", runs ? qt(percentText(share)) : ""},
                     {"time", runs ? qt(durationText(plan->cost.ms)) : ""},
                     {"writes", plan && plan->write},
                     {"error", plan ? qt(plan->error) : ""},
                     {"touched", filters && selection().touchesStatement(index)}});
    }
    lines_.assign(rows);
}

void WorkloadModel::choose(int statement) {
    if (statement < 0 || statement >= std::ssize(statements()))
        return;
    commit();
    selection().select({.statement = statement});
    selection().reveal();
}

void WorkloadModel::append(Statement statement) {
    statement.name = freeName(statement.name, [&](const auto& name) { return indexNamed(statements(), name) >= 0; });
    document().edit("add " + qt(statement.name), [&](Project& project) {
        project.workload.edit([&](Workload& workload) { workload.statements.push_back(statement); });
    });
    choose(static_cast<int>(statements().size()) - 1);
}

void WorkloadModel::add() {
    commit();
    const std::set<int>& tables = selection().relatedTables();
    append(lookupIn(document().schema(), tables.empty() ? 0 : *tables.begin()));
}

void WorkloadModel::duplicate() {
    commit();
    if (current_ >= 0)
        append(statements()[current_]);
}

void WorkloadModel::remove() {
    commit();
    if (current_ < 0)
        return;
    document().edit("delete " + name_, [this](Project& project) {
        project.workload.edit(
            [this](Workload& workload) { workload.statements.erase(workload.statements.begin() + current_); });
    });
}

void WorkloadModel::change(const QString& label, const std::function<void(Statement&)>& edit, Document::Step step) {
    if (current_ < 0)
        return;
    const auto inProject = [&](Project& project) {
        project.workload.edit([&](Workload& workload) { edit(workload.statements[current_]); });
    };
    document().edit(label, inProject, step);
}

void WorkloadModel::rename(const QString& name) {
    commit();
    change("rename " + name_, [&](Statement& statement) {
        statement.name = name.simplified().toStdString();
        if (statement.name.empty())
            throw InputError("A statement needs a name.");
        if (const int other = indexNamed(statements(), statement.name); other >= 0 && other != current_)
            throw InputError(fmt::format("Another statement is named {}.", statement.name));
    });
}

void WorkloadModel::setRate(const QString& text) {
    commit();
    change("change the rate of " + name_, [&](Statement& statement) {
        const auto rate = parseRate(text.toStdString());
        if (!rate)
            throw InputError("Give a rate such as 50/s, 30/min or 2 per day.");
        statement.rate = *rate;
    });
}

void WorkloadModel::type(const QString& sql) {
    if (current_ < 0 || sql == sql_)
        return;
    sql_ = sql;
    pause_.start();
    emit changed();
}

void WorkloadModel::commit() {
    if (!pause_.isActive())
        return;
    pause_.stop();
    const auto setSql = [sql = sql_.toStdString()](Statement& statement) { statement.sql = sql; };
    change("edit the SQL of " + name_, setSql, Document::Step::WithLast);
}

} // namespace rowsmith::ui
