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

int useOf(const Plan& plan, const PlanStep& step) {
    return plan.read.accesses[step.access].feeds.front().use;
}

std::string subjectOf(const Analysis& analysis, const Plan& plan, const PlanStep& step) {
    if (step.htable >= 0)
        return analysis.layout.htables[step.htable].name;
    if (step.searchIndex >= 0)
        return analysis.layout.searchIndexes[step.searchIndex].name;
    if (step.access >= 0)
        return analysis.schema()
            .tables[(plan.write ? plan.write->statement : plan.statement)->uses[useOf(plan, step)].table]
            .name;
    return step.step.starts_with("sql") ? "in SQL" : "in the client";
}

/// A ? or $1 has only a number, which says less than the column that it goes with.
std::string labelOf(const Schema& schema, const BoundStatement& statement, const Parameter& parameter) {
    if (!parameter.column || parameter.name.find_first_not_of("0123456789") != std::string::npos)
        return ':' + parameter.name;
    const auto [use, column] = *parameter.column;
    const int table = use < 0 && statement.write ? statement.write->table : statement.uses[use].table;
    return schema.tables[table].column(column).name;
}

double rowsScanned(const Cost& cost) {
    return cost.rowsScanned + std::max(cost.sqlRowsScanned, cost.sqlRows);
}

/// The rows that an access looks at, wherever they are.
double rowsSeen(const Cost& cost) {
    return rowsScanned(cost) + cost.searchHits;
}

double rowsTouched(const Plan& plan, const Cost& cost) {
    return plan.write ? cost.rowsWritten + cost.sqlRowsWritten : rowsScanned(cost);
}

/// Follows the measured rows from step to step.
class Flow {
public:
    struct Rows {
        std::string in;
        std::string out;
    };

    Flow(const Plan& plan, const Outcome& outcome) : plan_(plan), outcome_(outcome) {}

    /// Nothing for a step that is not measured by itself.
    std::optional<Rows> through(const PlanStep& step, bool last) {
        if (step.access >= 0) {
            const AccessOutcome& access = outcome_.accesses[step.access];
            if (std::exchange(use_, useOf(plan_, step)) != use_)
                earlier_ = rows_;
            rows_ = access.rows;
            return Rows{countText(rowsSeen(access.cost)), countText(rows_)};
        }
        const std::string answer = countText(std::ssize(outcome_.rows));
        if (step.step == "finish")
            return Rows{countText(rows_), answer};
        if (step.step != "join")
            return std::nullopt;
        const std::string in = countText(earlier_) + " + " + countText(rows_);
        // SQLite makes all joins at once, so the rows between two are not counted. Along a key they are the larger
        // side's.
        rows_ = std::max(earlier_, rows_);
        return Rows{in, last ? answer : "≈" + countText(rows_)};
    }

private:
    const Plan& plan_;
    const Outcome& outcome_;
    int use_ = -1;
    double earlier_ = 0;
    double rows_ = 0;
};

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
    std::optional<Flow> flow;
    if (outcome)
        flow.emplace(plan, *outcome);
    const std::vector<PlanStep> steps = explainPlan(analysis, plan);
    for (const PlanStep& step : steps) {
        const double rowsIn = step.access >= 0 ? rowsSeen(step.cost) : step.rowsIn;
        std::string estimate = fmt::format("In production, an estimated {} in and {} out", counted(rowsIn, "row"),
                                           countText(step.rowsOut));
        estimate += step.cost.ms > 0 ? fmt::format(", in {}.", durationText(step.cost.ms)) : ".";
        const auto measured = flow ? flow->through(step, &step == &steps.back()) : std::nullopt;
        const auto [in, out] = measured.value_or(Flow::Rows{countText(rowsIn), countText(step.rowsOut)});
        cards << QVariantMap{{"kind", qt(step.step).replace('-', ' ')},
                             {"tone", toneOf(step)},
                             {"subject", qt(subjectOf(analysis, plan, step))},
                             {"sql", step.step == "sql"},
                             {"title", qt(step.title)},
                             {"detail", qt(step.detail)},
                             {"why", qt(step.why)},
                             {"rows", qt(fmt::format("{}{} → {}", measured ? "" : "≈ ", in, out))},
                             {"flow", qt(fmt::format("rows in {}, rows out {}, {}", in, out,
                                                     measured ? "measured on the sample" : "estimated"))},
                             {"estimate", qt(estimate)},
                             {"share", plan.cost.ms > 0 ? step.cost.ms / plan.cost.ms : 0}};
    }
    return cards;
}

QStringList sideBadges(const Cost& cost) {
    QStringList sides;
    if (cost.searches > 0)
        sides << qt("Search: " + counted(cost.searchHits, "key"));
    if (cost.sqlStatements > 0)
        sides << qt(fmt::format("SQL: {}, {}", counted(cost.sqlRows, "row"), bytesText(cost.sqlBytes)));
    if (!sides.empty() && cost.rpcs > 0)
        sides << qt(fmt::format("HBase: {}, {}", counted(cost.rowsReturned, "row"), bytesText(cost.resultBytes)));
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
    std::vector<CostCounter> shown;
    std::ranges::copy_if(outsideCounters, std::back_inserter(shown), [&](const CostCounter& counter) {
        return costs.measured.*counter.member > 0 || costs.estimated.*counter.member > 0;
    });
    const bool onlyOutside = !shown.empty() && costs.measured.rpcs == 0 && costs.estimated.rpcs == 0;
    std::ranges::copy_if(costCounters, std::back_inserter(shown), [&](const CostCounter& counter) {
        return onlyOutside ? counter.member == &Cost::ms : writes || counter.member != &Cost::rowsWritten;
    });
    QVariantList lines;
    for (const CostCounter& counter : shown) {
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
    const double answer =
        plan.write ? static_cast<double>(outcome.changedRows) : static_cast<double>(outcome.rows.size());
    const double rows = rowsTouched(plan, cost);
    std::vector parts{fmt::format("{} {} to {} {}", plan.write ? "Wrote" : "Scanned", counted(rows, "row"),
                                  plan.write ? "change" : "return", countText(answer))};
    if (cost.searches > 0)
        parts.push_back(counted(cost.searches, "search", "searches"));
    if (cost.sqlStatements > 0)
        parts.push_back(counted(cost.sqlStatements, "SQL statement"));
    if (cost.rpcs > 0 || parts.size() == 1)
        parts.insert(parts.end(), {counted(cost.blocks, "block"), counted(cost.rpcs, "RPC")});
    const double was = before ? rowsTouched(plan, before->measured) : rows;
    return {{"text", qt(joined(parts, " · "))},
            {"was", countText(was) == countText(rows) ? "" : qt("was " + countText(was))},
            {"better", rows < was}};
}

} // namespace rowsmith::ui
