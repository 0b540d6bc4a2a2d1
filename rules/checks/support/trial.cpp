#include "rules/checks/support/trial.h"

#include "model/wording.h"
#include "rules/patterns/outside_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace rowsmith {
namespace {

constexpr double worthwhileShare = 0.1;
constexpr double worthwhileFactor = 1.5;
constexpr double plainShare = 0.02;

void addTables(std::set<int>& tables, const Schema& schema, const std::vector<Member>& members) {
    for (const Member& member : members) {
        if (const auto table = schema.findTable(member.table))
            tables.insert(*table);
        addTables(tables, schema, member.members);
    }
}

/// The HTables that an edit changes or adds.
struct Excerpt {
    Design design;
    std::set<int> replaced; ///< Those of the whole design that it stands for.
    std::set<int> tables;   ///< That they hold, before or after.
};

Excerpt excerptOf(Inspection& inspection, const Remedy& remedy, int only) {
    const std::vector<HTable>& old = inspection.design.htables;
    std::vector<HTable>& edited = inspection.scratch().htables;
    remedy.edit(inspection.scratch());
    Excerpt excerpt{withHTables(inspection.design, {})};
    for (int i = 0; i < std::ssize(edited); ++i) {
        const bool isNew = i >= std::ssize(old);
        if (!isNew && ((only >= 0 && i != only) || edited[i] == old[i]))
            continue;
        addTables(excerpt.tables, inspection.schema, {{edited[i].root}});
        for (const Family& family : edited[i].families)
            addTables(excerpt.tables, inspection.schema, family.members);
        excerpt.design.htables.push_back(std::exchange(edited[i], isNew ? HTable{} : old[i]));
        if (isNew)
            continue;
        excerpt.replaced.insert(i);
        for (const Node& node : inspection.layout.htables[i].nodes)
            excerpt.tables.insert(node.table);
    }
    edited.resize(old.size());
    return excerpt;
}

std::string changeText(const Inspection& inspection, const Trial::Change& change) {
    return fmt::format("{} would take {}, not {}", inspection.statements()[change.statement].name,
                       durationText(change.after), durationText(change.before));
}

} // namespace

bool Trial::pays() const {
    return saving() > worthwhileShare * msBefore || (saving() > 0 && best.before > worthwhileFactor * best.after);
}

bool Trial::harms() const {
    return -saving() > plainShare * msBefore;
}

std::optional<Trial> tryOut(Inspection& inspection, const Remedy& remedy, int only) {
    const Traffic& traffic = inspection.traffic();
    auto [excerpt, included, tables] = excerptOf(inspection, remedy, only);
    std::set<int> statements;
    for (const int table : tables)
        statements.insert(traffic.tables[table].statements.begin(), traffic.tables[table].statements.end());
    std::erase_if(statements, [&](int statement) { return !inspection.analysis.plans[statement].error.empty(); });
    if (statements.empty())
        return std::nullopt;
    for (const int statement : statements)
        tables.insert(traffic.statements[statement].tables.begin(), traffic.statements[statement].tables.end());
    for (const int table : tables) {
        for (const NodeRef place : inspection.layout.placements[table]) {
            if (included.insert(place.htable).second)
                excerpt.htables.push_back(inspection.design.htables[place.htable]);
        }
    }

    const Analysis after = analyseStorage(inspection.analysis.scenario, std::move(excerpt));
    Trial trial;
    for (const int statement : statements) {
        const Plan plan = planStatement(after, after.scenario->statements[statement]);
        if (!plan.error.empty())
            return std::nullopt;
        const Trial::Change change{statement, inspection.analysis.plans[statement].cost.ms, plan.cost.ms};
        trial.msBefore += inspection.statements()[statement].rate * change.before;
        trial.msAfter += inspection.statements()[statement].rate * change.after;
        if (change.after * trial.best.before < trial.best.after * change.before)
            trial.best = change;
        if (change.after * trial.worst.before > trial.worst.after * change.before)
            trial.worst = change;
    }
    return trial;
}

std::optional<Trial> bestTrial(Inspection& inspection, const std::vector<Remedy>& remedies, int only) {
    std::optional<Trial> best;
    for (const Remedy& remedy : remedies) {
        const std::optional<Trial> trial = tryOut(inspection, remedy, only);
        if (trial && (!best || trial->saving() > best->saving()))
            best = trial;
    }
    return best;
}

std::string verdictText(const Inspection& inspection, const Trial& trial) {
    if (trial.pays())
        return fmt::format("Following the rule pays here: {}.", changeText(inspection, trial.best));
    if (trial.harms())
        return fmt::format("The estimate shows that this design is better for breaking the rule: if it kept to it, {}.",
                           changeText(inspection, trial.worst));
    return "The estimate shows that this workload would gain next to nothing from following the rule.";
}

} // namespace rowsmith
