#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <map>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    std::map<std::pair<int, std::vector<int>>, std::vector<int>> breakers;
    for (int index = 0; index < std::ssize(inspection.analysis.plans); ++index) {
        const Plan& plan = inspection.analysis.plans[index];
        for (size_t key = 0; plan.write && key < plan.write->unguardedKeys.size(); ++key)
            breakers[{plan.statement->write->table, plan.write->unguardedKeys[key]}].push_back(index);
    }
    for (const auto& [key, statements] : breakers) {
        const Table& table = inspection.schema.tables[key.first];
        const std::vector<std::string> columns = table.columnNames(key.second);
        std::vector<std::string> names;
        double ms = 0;
        for (const int statement : statements) {
            names.push_back(inspection.statements()[statement].name);
            ms += inspection.traffic().statements[statement].ms;
        }
        std::string message = fmt::format(
            "{} ({}) of {} is lost: no HTable is keyed by just {}, so {} can store a duplicate and nothing refuses it.",
            key.second == table.primaryKey ? "The primary key" : "UNIQUE", joined(columns), table.name,
            columns.size() == 1 ? "that column" : "those columns", listed(names, 3));
        const bool claimable = !table.anyNullable(key.second);
        if (!claimable)
            message += " No row key can stand for it while it allows NULL, so the application must check.";
        Finding& finding = inspection.raise(claimable ? Severity::Warning : Severity::Note,
                                            inspection.aboutTable(key.first), message, joined(columns, "+"));
        finding.subject.column = key.second.front();
        finding.effect = inspection.traffic().share(ms);
        if (!claimable)
            continue;
        finding.remedies = [key](const Analysis& analysis) {
            const Table& source = analysis.schema().tables[key.first];
            std::vector<KeyPart> parts;
            appendColumns(parts, source, key.second);
            const bool rises = analysis.scenario->statistics.tables[key.first].columns[key.second.front()].rising;
            const auto add = [=, &analysis](Design& design) {
                design.htables.push_back(indexHTable(analysis.schema(), design, key.first, parts, {}));
                // It is only ever read by its whole key, so a salt costs nothing.
                design.htables.back().key.salt.buckets = rises ? spreadingBuckets(analysis) : 0;
            };
            return std::vector<Remedy>{
                {fmt::format("Add an HTable keyed by {}, and claim its row with a conditional put", keyText(parts)),
                 add}};
        };
    }
}

} // namespace

Rule lostConstraintRule() {
    return {{.id = "lost-constraint",
             .severity = Severity::Warning,
             .title = "Keys that nothing enforces any more",
             .explanation =
                 "HBase can enforce only one kind of uniqueness: a write on condition that its row key is still free. "
                 "A primary key or UNIQUE constraint survives only where some HTable is keyed by exactly its columns.",
             .when = "When a statement of the workload can break a key that no HTable is keyed by; a note if its "
                     "columns allow NULL, as no design can keep that. Quiet for generated ids, and for keys that no "
                     "statement writes; the conversion report lists those, with foreign keys and checks.",
             .remedy = "Add an HTable keyed by those columns, whose row each write claims first."},
            check};
}

} // namespace rowsmith
