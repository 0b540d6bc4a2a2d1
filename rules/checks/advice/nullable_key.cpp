#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const NodeRef ref : inspection.nodes()) {
        const Node& node = layout.node(ref);
        for (const int index : ownFields(layout, ref)) {
            const KeyField& field = node.field(index);
            if (!node.keepNulls || !canBeNull(layout, ref, field))
                continue;
            inspection.raise(Severity::Note, inspection.aboutKeyField(ref, field),
                             fmt::format("{} can be NULL, and is in {}. NULL gets a byte of its own there, apart from "
                                         "every real value; any other client must write it so too.",
                                         field.codec.column->name, keyPhrase(layout, ref)));
        }
    }
}

} // namespace

Rule nullableKeyRule() {
    return {
        {.id = "nullable-key",
         .severity = Severity::Note,
         .title = "Key parts that can be NULL",
         .explanation =
             "A row key has no NULL. Rowsmith writes NULL as a byte of its own that sorts first, so no row is lost, "
             "but every other loader and client must do the same; most skip the row or write an empty text.",
         .when = "For each part of a key that can be NULL. With `keepNulls` off, `key-ambiguous` speaks instead.",
         .remedy = "Nothing, if all clients use the exported encoding. Otherwise key by columns that are NOT NULL."},
        check};
}

} // namespace rowsmith
