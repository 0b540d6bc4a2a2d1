#include "app/window/costs/run_report.h"

#include "app/window/session/qt_text.h"
#include "model/import/text.h"
#include "rules/plan/cost_counters.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr size_t mostShownRows = 1000;
constexpr size_t longestCell = 120;
constexpr qsizetype widestColumn = 36;

QString toneOf(const PlanStep& step) {
    if (step.step == "full-scan")
        return "warning";
    if (step.step == "join" || step.step == "finish")
        return "muted";
    return step.step.ends_with("get") || step.step == "range-scan" ? "success" : "accent";
}

std::string subjectOf(const Analysis& analysis, const PlanStep& step) {
    if (step.htable >= 0)
        return analysis.layout.htables[step.htable].name;
    if (step.searchIndex >= 0)
        return analysis.layout.searchIndexes[step.searchIndex].name;
    return step.step.starts_with("sql") ? "in the database" : "in the client";
}

/// A ? or $1 has only a number, which says less than the column that it goes with.
std::string labelOf(const Schema& schema, const BoundStatement& statement, const Parameter& parameter) {
    if (!parameter.column || parameter.name.find_first_not_of("0123456789") != std::string::npos)
        return ':' + parameter.name;
    const auto [use, column] = *parameter.column;
    const int table = use < 0 && statement.write ? statement.write->table : statement.uses[use].table;
    return schema.tables[table].column(column).name;
}

/// The rows that an access looks at, wherever they are.
double rowsSeen(const Cost& cost) {
    return cost.rowsScanned + cost.searchHits + std::max(cost.sqlRowsScanned, cost.sqlRows);
}

/// Its "was" is empty unless the two read differently.
QVariantMap figure(const CostCounter& counter, const Cost& now, const Cost* before) {
    const std::string text = counter.text(now.*counter.member);
    const std::string was = before ? counter.text(before->*counter.member) : text;
    return {{"text", qt(text)},
            {"was", was == text ? "" : qt("was " + was)},
            {"better", before && now.*counter.member < before->*counter.member}};
}

} // namespace

QVariantList stepCards(const Analysis& analysis, const Plan& plan, const Outcome* outcome) {
    QVariantList cards;
    double flowing = 0;
    for (const PlanStep& step : explainPlan(analysis, plan)) {
        const bool measured = outcome && (step.access >= 0 || step.step == "join" || step.step == "finish");
        double in = step.access >= 0 ? rowsSeen(step.cost) : step.rowsIn;
        double out = step.rowsOut;
        std::string estimate =
            fmt::format("In production, an estimated {} in and {} out", counted(in, "row"), countText(out));
        estimate += step.cost.ms > 0 ? fmt::format(", in {}.", durationText(step.cost.ms)) : ".";
        if (measured && step.access >= 0) {
            in = rowsSeen(outcome->accesses[step.access].cost);
            out = flowing = outcome->accesses[step.access].rows;
        } else if (measured) {
            in = flowing;
            out = step.step == "finish" ? static_cast<double>(outcome->rows.size()) : flowing;
        }
        cards << QVariantMap{
            {"kind", qt(step.step).replace('-', ' ')},
            {"tone", toneOf(step)},
            {"subject", qt(subjectOf(analysis, step))},
            {"sql", step.step == "sql"},
            {"title", qt(step.title)},
            {"detail", qt(step.detail)},
            {"why", qt(step.why)},
            {"rows", qt(fmt::format("{}{} → {}", measured ? "" : "≈ ", countText(in), countText(out)))},
            {"flow", qt(fmt::format("{} in, {} out, {}", counted(in, "row"), countText(out),
                                    measured ? "measured on the sample" : "estimated"))},
            {"estimate", qt(estimate)},
            {"share", plan.cost.ms > 0 ? step.cost.ms / plan.cost.ms : 0}};
    }
    return cards;
}

QVariantList sideBadges(const Cost& cost) {
    QVariantList sides;
    const auto add = [&](const char* icon, const std::string& text) {
        sides << QVariantMap{{"icon", icon}, {"text", qt(text)}};
    };
    if (cost.searches > 0)
        add("search", "Search sent " + counted(cost.searchHits, "key"));
    if (cost.sqlStatements > 0)
        add("database", fmt::format("SQL sent {}, {}", counted(cost.sqlRows, "row"), bytesText(cost.sqlBytes)));
    if (!sides.empty() && cost.rpcs > 0)
        add("htable", fmt::format("HBase sent {}, {}", counted(cost.rowsReturned, "row"), bytesText(cost.resultBytes)));
    return sides;
}

QVariantMap resultTable(const Plan& plan, const Outcome& outcome) {
    if (plan.write)
        return {};
    const std::vector<ResultColumn>& results = plan.statement->results;
    std::vector<qsizetype> letters(results.size());
    QVariantList rows;
    for (const Row& row : std::span(outcome.rows).first(std::min(mostShownRows, outcome.rows.size()))) {
        QVariantList cells;
        for (size_t column = 0; column < results.size(); ++column) {
            const QString text = qt(excerpt(displayText(row[column]), longestCell));
            letters[column] = std::max(letters[column], text.size());
            cells << (isNull(row[column]) ? QVariant::fromValue(nullptr) : text);
        }
        rows << QVariant(cells);
    }
    QVariantList columns;
    for (size_t column = 0; column < results.size(); ++column) {
        const QString name = qt(results[column].name);
        columns << QVariantMap{{"name", name},
                               {"letters", std::min(std::max(letters[column], name.size()), widestColumn)},
                               {"number", results[column].type && results[column].type->isNumber()}};
    }
    return {{"columns", columns},
            {"rows", rows},
            {"count", qt(countText(std::ssize(outcome.rows)))},
            {"cut", outcome.rows.size() > mostShownRows}};
}

QList<QVariantMap> parameterFields(const Schema& schema, const BoundStatement& statement, const Row& values,
                                   const std::map<std::string, std::string>& given) {
    QList<QVariantMap> fields;
    for (size_t i = 0; i < statement.parameters.size(); ++i) {
        const Parameter& parameter = statement.parameters[i];
        const auto own = given.find(parameter.name);
        const std::string drawn = i < values.size() ? displayText(values[i]) : "";
        fields << QVariantMap{{"name", qt(parameter.name)},
                              {"label", qt(labelOf(schema, statement, parameter))},
                              {"type", qt(typeName(parameter.type))},
                              {"value", qt(own == given.end() ? drawn : own->second)},
                              {"given", own != given.end()}};
    }
    return fields;
}

QVariantList costLines(const RunCosts& costs, const RunCosts* before, bool writes) {
    QVariantList lines;
    for (const CostCounter& counter : costCounters) {
        if (counter.member == &Cost::rowsWritten && !writes)
            continue;
        // The time on this computer differs from run to run, so a change in it says nothing of the design.
        const bool steady = before && counter.member != &Cost::ms;
        lines << QVariantMap{{"label", counter.label},
                             {"meaning", counter.meaning},
                             {"measured", figure(counter, costs.measured, steady ? &before->measured : nullptr)},
                             {"estimated", figure(counter, costs.estimated, before ? &before->estimated : nullptr)}};
    }
    return lines;
}

QVariantMap runSummary(const Plan& plan, const Outcome& outcome, const RunCosts* before) {
    const Cost& cost = outcome.cost;
    const std::string work = plan.write ? fmt::format("Wrote {} to change {}", counted(cost.rowsWritten, "row"),
                                                      countText(static_cast<double>(outcome.changedRows)))
                                        : fmt::format("Scanned {} to return {}", counted(cost.rowsScanned, "row"),
                                                      countText(static_cast<double>(outcome.rows.size())));
    const auto member = plan.write ? &Cost::rowsWritten : &Cost::rowsScanned;
    const QVariantMap change = figure(*std::ranges::find(costCounters, member, &CostCounter::member), cost,
                                      before ? &before->measured : nullptr);
    return {{"text", qt(fmt::format("{} · {} · {}", work, counted(cost.blocks, "block"), counted(cost.rpcs, "RPC")))},
            {"was", change["was"]},
            {"better", change["better"]}};
}

} // namespace rowsmith::ui
