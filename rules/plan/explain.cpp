#include "rules/plan/explain.h"

#include "model/index_list.h"
#include "model/wording.h"
#include "rules/plan/explain_access.h"
#include "rules/plan/explain_outside.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

PlanStep joinStep(const Analysis& analysis, const BoundStatement& statement, const Access& access) {
    const int use = access.feeds.front().use;
    const Table& table = analysis.schema().tables[statement.uses[use].table];
    PlanStep step{.step = "join",
                  .title = "Client join with " + table.name,
                  .rowsIn = access.feeds.front().rows,
                  .rowsOut = access.feeds.front().rows};
    for (const Link& link : statement.links) {
        if (link.to == use && (step.detail.empty() || link.from == access.driver))
            step.detail = fmt::format("on {} from {}", joined(table.columnNames(link.toColumns)),
                                      statement.uses[link.from].alias);
    }
    step.why = fmt::format("{}, so the application matches these rows with those that it has read already.",
                           access.kind == AccessKind::Sql ? "Each side is asked by itself" : "HBase has no joins");
    return step;
}

/// Whether the access brings the first rows of a further table. A search brings only keys.
bool startsJoin(const ReadPlan& plan, int index) {
    const Access& access = plan.accesses[index];
    bool others = false;
    for (const Access& earlier : std::span(plan.accesses).first(index)) {
        if (earlier.kind == AccessKind::Search)
            continue;
        if (std::ranges::count(earlier.feeds, access.feeds.front().use, &Feed::use) > 0)
            return false;
        others = true;
    }
    return others && access.kind != AccessKind::Search;
}

void addReadSteps(std::vector<PlanStep>& steps, const Analysis& analysis, const BoundStatement& statement,
                  const ReadPlan& plan) {
    const Access* joinable = nullptr;
    for (int index = 0; index < std::ssize(plan.accesses); ++index) {
        const Access& access = plan.accesses[index];
        steps.push_back(explainAccess(analysis, statement, access));
        steps.back().access = index;
        if (!access.alongside)
            joinable = startsJoin(plan, index) ? &access : nullptr;
        if (joinable && (index + 1 == std::ssize(plan.accesses) || !plan.accesses[index + 1].alongside))
            steps.push_back(joinStep(analysis, statement, *joinable));
    }
}

std::string guardReason(Upkeep::Guard guard) {
    switch (guard) {
    case Upkeep::Guard::Absent:
        return " It is put only if its key is free, which is what keeps the key unique.";
    case Upkeep::Guard::Exists:
        return " It is put only if the row exists, since a plain Put would create it.";
    case Upkeep::Guard::Unchanged:
        return " It is put only if the value is still the one that was read; otherwise the statement starts again.";
    case Upkeep::Guard::None:
        break;
    }
    return {};
}

void addUpkeepSteps(std::vector<PlanStep>& steps, const Analysis& analysis, const WritePlan& plan,
                    const Upkeep& upkeep) {
    const Effect& effect = plan.effects[upkeep.effect];
    const Node& node = analysis.layout.node(upkeep.node);
    const Table& table = analysis.layout.table(node);
    const std::string& htable = analysis.layout.htables[upkeep.node.htable].name;
    std::string why = node.kind == MemberKind::Copy
                          ? fmt::format("{} repeats {} in each row that refers to it.", htable, table.name)
                          : fmt::format("The HTable {} holds the rows of {}.", htable, table.name);
    if (upkeep.moves)
        why += " A row key or qualifier cannot be changed, so the cells are put under the new one and deleted under "
               "the old.";
    if (upkeep.effect > 0)
        why += " A foreign key cascades here, which HBase does not do by itself.";
    const double all = std::max(upkeep.cost.rowsWritten, 1e-9);
    const auto add = [&](const char* kind, const char* title, double rows, const std::string& detail,
                         const std::string& more) {
        steps.push_back({kind, upkeep.node.htable, -1, fmt::format("{} {}", title, htable),
                         fmt::format("{} of {}", counted(rows, "row"), detail), why + more, effect.rows, rows,
                         upkeep.cost * (rows / all)});
    };
    const std::string what = upkeep.kind == Upkeep::Kind::Cells
                                 ? fmt::format("{}: {}", node.alias, joined(table.columnNames(effect.columns)))
                                 : node.alias;
    if (upkeep.guard != Upkeep::Guard::None)
        add("check-and-put", "Conditional put to", upkeep.puts, what, guardReason(upkeep.guard));
    else if (upkeep.puts > 0 || (effect.kind != StatementKind::Delete && !upkeep.increments))
        add("put", "Put to", upkeep.puts, what, "");
    if (upkeep.increments)
        add("increment", "Increment in", upkeep.cost.rowsWritten - upkeep.puts,
            fmt::format("{}: {}", node.alias, joined(table.columnNames(plan.incrementedColumns))),
            " The server adds, so no update is lost.");
    if (upkeep.moves || effect.kind == StatementKind::Delete)
        add("delete", "Delete from", upkeep.deletes, node.alias, "");
}

void addWriteSteps(std::vector<PlanStep>& steps, const Analysis& analysis, const WritePlan& plan) {
    const Table& written = analysis.schema().tables[plan.effects.front().table];
    const bool relational = analysis.layout.relational.contains(plan.effects.front().table);
    for (const int column : relational ? std::vector<int>() : plan.generatedColumns)
        steps.push_back({.step = "increment",
                         .title = "Draw the next " + written.column(column).name,
                         .why = "HBase has no sequences, so a counter row stands in for this one.",
                         .rowsIn = 1,
                         .rowsOut = 1});
    for (const Lookup& lookup : plan.lookups) {
        for (const Access& access : lookup.plan.accesses) {
            PlanStep step = explainAccess(analysis, *lookup.query, access);
            step.why = fmt::format("Reads {} {}, to find or rebuild what is stored with the changed rows. {}",
                                   analysis.schema().tables[lookup.table].name,
                                   lookup.runs > 1.5 ? counted(lookup.runs, "time") : "once", step.why);
            step.cost = step.cost * lookup.runs;
            steps.push_back(std::move(step));
        }
    }
    for (const OutsideUpkeep& upkeep : plan.outsideUpkeep)
        steps.push_back(explainOutsideUpkeep(analysis, plan, upkeep));
    for (const Upkeep& upkeep : plan.upkeep)
        addUpkeepSteps(steps, analysis, plan, upkeep);
    if (steps.empty())
        return;
    if (!plan.atomic)
        steps.back().why += " These writes are not atomic together: a reader can see some of them without the others.";
    if (!plan.retryRisk.empty())
        steps.back().why += ' ' + plan.retryRisk;
}

} // namespace

std::vector<PlanStep> explainPlan(const Analysis& analysis, const Plan& plan) {
    std::vector<PlanStep> steps;
    if (!plan.error.empty())
        return steps;
    addReadSteps(steps, analysis, plan.write ? *plan.write->statement : *plan.statement, plan.read);
    if (plan.write) {
        addWriteSteps(steps, analysis, *plan.write);
    } else if (const auto& finishing = plan.statement->finishing; !finishing.empty()) {
        const double rows = steps.empty() ? 0 : steps.back().rowsOut;
        steps.push_back({.step = "finish",
                         .title = "Finish in the client",
                         .detail = listed(finishing),
                         .why = "HBase only finds and filters rows. The rest is the application's work.",
                         .rowsIn = rows,
                         .rowsOut = plan.statement->singleRow ? 1 : plan.read.rows});
    }
    return steps;
}

} // namespace rowsmith
