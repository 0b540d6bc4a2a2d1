#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

struct Gaps {
    std::vector<int> leftBehind; ///< Tables of which the statement needs something that is left behind.
    bool reported = false;       ///< It needs something whose absence is an error already.
};

Gaps gapsOf(const Analysis& analysis, const BoundStatement& statement) {
    Gaps gaps;
    const auto need = [&](int index, const std::vector<int>& columns) {
        const Table& table = analysis.schema().tables[index];
        const Holding holding = holdingOf(analysis.layout, index);
        const auto lack = [&](int column) {
            if (!omissionOf(*analysis.design, table, column))
                gaps.reported = true;
            else if (std::ranges::count(gaps.leftBehind, index) == 0)
                gaps.leftBehind.push_back(index);
        };
        if (holding.rows != Holding::Share::AllRows)
            lack(-1);
        for (const int column : columns) {
            if (column < std::ssize(holding.columns) && holding.columns[column] != Holding::Share::AllRows)
                lack(column);
        }
    };
    for (const TableUse& use : statement.uses)
        need(use.table, use.columns);
    if (statement.write)
        need(statement.write->table, {});
    return gaps;
}

std::vector<Remedy> remedies(const Analysis& analysis, const BoundStatement& statement) {
    std::vector<int> tables = gapsOf(analysis, statement).leftBehind;
    for (size_t use = 0; use < statement.uses.size() && tables.empty(); ++use)
        tables.push_back(statement.uses[use].table);
    std::vector<std::string> names;
    names.reserve(tables.size());
    for (const int table : tables)
        names.push_back(analysis.schema().tables[table].name);
    const auto store = [=, &analysis](Design& design) {
        for (const int table : tables) {
            const Table& source = analysis.schema().tables[table];
            std::erase_if(design.omitted,
                          [&](const Omission& omission) { return sameName(omission.table, source.name); });
            // With nothing left behind, a member that lists no columns takes them all again.
            if (!holdingOf(resolveLayout(analysis.layout.schema, design), table)
                     .columnsWith(Holding::Share::None)
                     .empty() ||
                design.omitted == analysis.design->omitted)
                ownHTableFor(analysis, table).edit(design);
        }
    };
    return {{fmt::format("Store all of {}", listed(names)), store}};
}

std::string sentence(const std::string& text) {
    return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

void check(Inspection& inspection) {
    for (int index = 0; index < std::ssize(inspection.analysis.plans); ++index) {
        const Plan& plan = inspection.analysis.plans[index];
        const std::string& name = inspection.statements()[index].name;
        if (plan.error.empty())
            continue;
        if (!plan.statement) {
            inspection.raise(
                Severity::Warning, inspection.aboutStatement(index),
                fmt::format("{} could not be read, so no cost or finding counts it: {}", name, sentence(plan.error)));
        } else if (!gapsOf(inspection.analysis, *plan.statement).reported) {
            inspection
                .raise(Severity::Error, inspection.aboutStatement(index),
                       fmt::format("{} cannot run on this design: {}", name, sentence(plan.error)))
                .remedies = [statement = plan.statement](const Analysis& analysis) {
                return remedies(analysis, *statement);
            };
        }
    }
}

} // namespace

Rule cannotRunRule() {
    return {{.id = "cannot-run",
             .severity = Severity::Error,
             .title = "Statements that cannot run",
             .explanation = "Every statement of the workload should give on the design what it gives on the source. "
                            "One that cannot be planned has no answer, and counts for nothing in the costs.",
             .when = "An error for a statement that the design cannot serve, as when it reads a column that is left "
                     "behind. A warning for one that Rowsmith cannot read, with the place and the cause. Quiet while "
                     "`unmapped` or `rows-lost` already says what is missing.",
             .remedy = "Store what the statement needs, or correct or remove the statement."},
            check};
}

} // namespace rowsmith
