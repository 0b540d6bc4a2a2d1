#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

std::vector<int> missingColumns(const Layout& layout, NodeRef ref) {
    const Node& node = layout.node(ref);
    std::vector<int> missing = layout.table(node).identity();
    std::erase_if(missing, [&](int column) {
        return node.places[column].field >= 0 || std::ranges::count(node.linkColumns, column) > 0;
    });
    return missing;
}

std::vector<Remedy> remedies(const Analysis& analysis, NodeRef ref) {
    const Layout& layout = analysis.layout;
    const Table& table = layout.table(layout.node(ref));
    const std::vector<int> missing = missingColumns(layout, ref);
    const std::string what = table.hasSurrogate()
                                 ? fmt::format("a generated row number, {},", table.column(missing.front()).name)
                                 : listed(table.columnNames(missing));
    const auto append = [=, &layout, &table](Design& design) {
        appendColumns(editableKey(design, layout, ref).parts, table, missing);
    };
    std::vector<Remedy> found{{fmt::format("Append {} to the key", what), append}};
    if (!layout.node(ref).key.separator.empty()) {
        found.push_back({fmt::format("Append {} to the key and drop the separator", what), [=](Design& design) {
                             append(design);
                             droppingSeparator(ref.htable).edit(design);
                         }});
    }
    return found;
}

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const NodeRef ref : inspection.nodes()) {
        if (hasUniqueKey(layout, layout.htables[ref.htable], ref.node))
            continue;
        const Node& node = layout.node(ref);
        const Table& table = layout.table(node);
        const std::string cause =
            table.hasSurrogate()
                ? fmt::format("{} has no primary key, so two of its rows can be alike in every column", table.name)
            : table.isUnique(keyedColumns(node), true)
                ? fmt::format("the UNIQUE constraint lets many rows of {} hold NULL there", table.name)
                : fmt::format("nothing in the source stops two rows of {} from sharing it", table.name);
        std::string message = fmt::format("{} is {}, and {}. The later row would silently overwrite the earlier one.",
                                          capitalised(keyPhrase(layout, ref)), keyText(layout, ref), cause);
        inspection.raise(Severity::Error, inspection.aboutKey(ref), std::move(message)).remedies =
            [ref](const Analysis& analysis) { return remedies(analysis, ref); };
    }
}

} // namespace

Rule keyNotUniqueRule() {
    return {{.id = "key-not-unique",
             .severity = Severity::Error,
             .title = "Rows overwrite each other",
             .explanation = "HBase never reports a duplicate key. A second row with the same key is written over the "
                            "first, cell by cell, which can leave a row that never existed in the source.",
             .when =
                 "When a row key, or the key of a nested child, covers neither the primary key nor a UNIQUE constraint "
                 "on NOT NULL columns. It goes by the schema alone, not by whether today's rows happen to differ.",
             .remedy = "Append the primary key. A table that has none gets a generated row number."},
            check};
}

} // namespace rowsmith
