#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool canHold(const Codec& codec, char byte) {
    const Type& type = codec.column->type;
    if (codec.encoding != Encoding::Text || type.kind == TypeKind::Json || codec.descending)
        return true;
    if (type.kind == TypeKind::Text) {
        return type.labels.empty() || std::ranges::any_of(type.labels, [&](const std::string& label) {
                   return label.find(byte) != label.npos;
               });
    }
    std::string_view alphabet = "0123456789abcdef";
    if (type.isInteger())
        alphabet = type.isUnsigned || codec.column->generated ? "0123456789" : "0123456789-";
    else if (type.isNumber())
        alphabet = "0123456789.+-e";
    else if (type.isTemporal())
        alphabet = "0123456789.-: ";
    return alphabet.find(byte) != alphabet.npos;
}

bool runsIntoSeparator(const KeyField& field, const std::string& separator) {
    const Codec& codec = field.codec;
    const TypeKind kind = codec.column->type.kind;
    const bool evenText = codec.encoding == Encoding::Text && (kind == TypeKind::Date || kind == TypeKind::Uuid);
    const bool evenBytes = codec.encoding != Encoding::Text && codec.cellBytes(1) == codec.cellBytes(100);
    // A value that ends in the start of a longer separator is as bad as one that holds all of it.
    return codec.bare && !evenText && !evenBytes && canHold(codec, separator.front());
}

void checkSeparator(Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    if (node.key.separator.empty() || !node.hasOwnRows())
        return;
    const bool rowsFollow = std::ranges::any_of(layout.htables[ref.htable].nodes, [&](const Node& other) {
        return other.kind == MemberKind::Rows && other.parent >= 0 &&
               layout.node({ref.htable, other.parent}).rowNode == ref.node;
    });
    std::vector<std::string> columns;
    for (const int field : ownFields(layout, ref)) {
        if ((rowsFollow || field + 1 < node.fieldCount()) && runsIntoSeparator(node.field(field), node.key.separator))
            columns.push_back(node.field(field).codec.column->name);
    }
    if (columns.empty())
        return;
    const std::string message =
        fmt::format("{0} joins its parts with a bare \"{1}\", which {2} can contain. Then (\"a{1}b\", \"c\") and "
                    "(\"a\", \"b{1}c\") are "
                    "the same key: one row replaces the other, and keys cannot be split back.",
                    capitalised(keyPhrase(layout, ref)), printableBytes(node.key.separator), listed(columns));
    inspection.raise(Severity::Error, inspection.aboutKey(ref), message, "separator").remedies =
        [ref](const Analysis&) { return std::vector{droppingSeparator(ref.htable)}; };
}

void checkNulls(Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    if (node.keepNulls)
        return;
    for (const int index : ownFields(layout, ref)) {
        const KeyField& field = node.field(index);
        if (!canBeNull(layout, ref, field))
            continue;
        const Column& column = *field.codec.column;
        const std::string message = fmt::format("{} can be NULL, and with keepNulls off {} holds {} in its place. That "
                                                "is a real value too, so the two cannot be told apart.",
                                                column.name, keyPhrase(layout, ref),
                                                column.type.kind == TypeKind::Text ? "an empty text" : "zero");
        inspection.raise(Severity::Error, inspection.aboutKeyField(ref, field), message).remedies =
            [ref](const Analysis&) { return std::vector{keepingNulls(ref.htable)}; };
    }
}

void check(Inspection& inspection) {
    for (const NodeRef ref : inspection.nodes()) {
        checkSeparator(inspection, ref);
        checkNulls(inspection, ref);
    }
}

} // namespace

Rule keyAmbiguousRule() {
    return {{.id = "key-ambiguous",
             .severity = Severity::Error,
             .title = "Different values give the same key",
             .explanation = "A key is one string of bytes. If its parts are joined by a bare separator that a value "
                            "can contain, or NULL is written as an empty text or a zero, then two different rows can "
                            "come out as the same bytes. One replaces the other, and a search for one finds both.",
             .when = "When a part of varying length that can contain the separator is followed by another, or when a "
                     "part can be NULL and `keepNulls` is off. Quiet for parts that cannot contain the separator, such "
                     "as numbers joined by `#`. `rowsmith verify` names the sample rows that collide.",
             .remedy = "Use the default encoding, in which each part marks its own end and NULL has its own byte."},
            check};
}

} // namespace rowsmith
