#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

std::vector<Remedy> remedies(const Analysis& analysis, NodeRef ref, const std::vector<int>& changed) {
    const Node& node = analysis.layout.node(ref);
    const Table& table = analysis.layout.table(node);
    const std::vector<int> identity = table.identity();
    if (ref.node > 0 || std::ranges::find_first_of(identity, changed) != identity.end())
        return {};
    std::vector<KeyPart> stable;
    appendColumns(stable, table, identity);
    const Remedy rekey = rekeying(analysis, ref, stable);
    const std::vector<KeyPart> old = ownParts(analysis.layout, ref);
    const auto withIndex = [=, &analysis, index = node.table](Design& design) {
        rekey.edit(design);
        design.htables.push_back(indexHTable(analysis.schema(), design, index, old, {}));
    };
    return {{fmt::format("{}, and add an index table by {}", rekey.title, keyText(old)), withIndex}, rekey};
}

void checkWriting(Inspection& inspection, const Writing& writing) {
    const Layout& layout = inspection.layout;
    const NodeRef ref = writing.upkeep->node;
    const Node& node = layout.node(ref);
    std::vector<int> changed = writing.effect->columns;
    std::erase_if(changed, [&](int column) { return node.places[column].field < 0; });
    if (!writing.upkeep->moves || changed.empty() || node.isHome || node.kind == MemberKind::Copy)
        return;
    const bool onlyCopy = !heldElsewhere(layout, node.table, ref.htable);
    const std::string message =
        fmt::format("{} changes {}, which {} in {}. It becomes a read to learn the old key, a put under the new one "
                    "and a delete of the old{}.",
                    inspection.statements()[writing.statement].name, listed(layout.table(node).columnNames(changed)),
                    changed.size() == 1 ? "is" : "are", keyPhrase(layout, ref),
                    onlyCopy ? ", and in between the table's only copy of the row exists twice" : "");
    Finding& finding = inspection.raise(onlyCopy ? Severity::Warning : Severity::Note, inspection.aboutKey(ref),
                                        message, inspection.statements()[writing.statement].name);
    finding.subject.statement = writing.statement;
    finding.effect = inspection.traffic().share(inspection.traffic().statements[writing.statement].ms);
    if (onlyCopy)
        finding.remedies = [=](const Analysis& analysis) { return remedies(analysis, ref, changed); };
}

void check(Inspection& inspection) {
    for (const HTableTraffic& htable : inspection.traffic().htables) {
        for (const Writing& writing : htable.writes)
            checkWriting(inspection, writing);
    }
}

} // namespace

Rule changingKeyRule() {
    return {{.id = "changing-key",
             .severity = Severity::Warning,
             .title = "Updates that change a row key",
             .explanation =
                 "A row key cannot be changed. An UPDATE of a column in the key must first read the row to learn its "
                 "old key, then write it under the new one and delete the old. In between, the row is in both places.",
             .when = "A warning when the moved row is the table's only copy; a note for an index table, where moving "
                     "is the job.",
             .remedy = "Key the table by columns that never change, and keep the other order in an index table."},
            check};
}

} // namespace rowsmith
