#include "model/index_list.h"
#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/waste.h"
#include "rules/patterns/search_ideas.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

std::string causeText(const Inspection& inspection, const Reading& reading) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(reading.node());
    const int use = reading.access->feeds.front().use;
    const TableUse& wanted = reading.query->uses[use];
    if (seeksKeywords(wanted))
        return "It looks for words inside a text, which no row key can find.";
    std::vector<int> columns;
    for (const Predicate& predicate : wanted.predicates) {
        if (predicate.comparison != Comparison::NotEqual && predicate.comparison != Comparison::IsNotNull &&
            !contains(columns, predicate.column))
            columns.push_back(predicate.column);
    }
    for (const Link& link : reading.query->links) {
        if (link.to == use && columns.empty())
            columns = link.toColumns;
    }
    for (const auto& branch : wanted.alternatives) {
        if (wanted.predicates.empty() && !branch.empty() && !contains(columns, branch.front().column))
            columns.push_back(branch.front().column);
    }
    const auto& stop = reading.query->earlyStop;
    if (columns.empty() && stop && !stop->order.empty() && stop->order.front().column.use == use)
        columns.push_back(stop->order.front().column.column);
    if (columns.empty() && wanted.predicates.empty() && wanted.conditionColumns.empty() &&
        layout.htables[reading.access->htable].nodes.size() > 1)
        return fmt::format("The rows of {} lie scattered among those of other tables.", node.alias);
    if (columns.empty())
        return "No row key can serve its conditions, so each row is tested.";
    const int lead = leadingField(node);
    const std::string key =
        fmt::format("{} is {}, which", capitalised(keyPhrase(layout, reading.node())), keyText(layout, reading.node()));
    if (lead >= 0 && std::ranges::any_of(columns, [&](int column) { return node.places[column].field == lead; }))
        return fmt::format("{} starts with the right column, but not in a form that serves this statement.", key);
    return fmt::format("{} does not start with {}.", key, joined(layout.table(node).columnNames(columns), " or "));
}

/// A table can be so small that scanning it is cheaper than using the key that it has.
bool hasFittingKey(const Analysis& analysis, const Reading& reading) {
    const std::vector<KeyPart> ideal = idealKey(*analysis.scenario, *reading.query, reading.access->feeds.front().use);
    const Node& node = analysis.layout.node(reading.node());
    const int lead = leadingField(node);
    return lead >= 0 && !ideal.empty() && node.field(lead).sorts && node.field(lead).node == reading.node().node &&
           node.field(lead).codec.column->name == ideal.front().column;
}

void check(Inspection& inspection) {
    for (int index = 0; index < std::ssize(inspection.statements()); ++index) {
        const std::optional<Waste> waste = worstWaste(inspection, index, Scans::Full);
        if (!waste)
            continue;
        const Reading& reading = waste->reading;
        const TableTraffic& table = inspection.traffic().tables[inspection.layout.node(reading.node()).table];
        const bool grave = isGrave(inspection, *waste);
        if (!grave && hasFittingKey(inspection.analysis, reading))
            continue;
        const bool grows = !grave && table.inserts > table.deletes && inspection.traffic().share(reading.ms()) >= 0.01;
        raiseWaste(inspection, *waste, grave || grows ? Severity::Warning : Severity::Note,
                   fmt::format("{} {}, which takes {}{}. {}", inspection.statements()[index].name,
                               waste->text(inspection.layout),

                               durationText(reading.access->cost.ms), grows ? " and grows with every insert" : "",
                               causeText(inspection, reading)));
    }
}

} // namespace

Rule fullScanRule() {
    return {
        {.id = "full-scan",
         .severity = Severity::Warning,
         .title = "Statements that read a whole HTable",
         .explanation =
             "The row key is an HTable's only index, and it works from the left: equalities on its first parts, then "
             "one range. A condition on any other column, even one further along in the key, is tested on every row.",
         .when = "When a statement scans a whole HTable for at most half of its rows. A warning from 200 rows and ten "
                 "for each that is needed, or if the workload keeps adding rows; a note for a small table or a rare "
                 "statement. Quiet for a statement that wants every row.",
         .remedy = "Lead the key with the statement's columns, or add an index table that does. For words inside a "
                   "text, add a search index."},
        check};
}

} // namespace rowsmith
