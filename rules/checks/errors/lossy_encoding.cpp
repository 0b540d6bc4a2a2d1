#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

struct Loss {
    Severity severity = Severity::Error;
    std::string text;
};

std::optional<Loss> paddingLoss(const Codec& codec) {
    const Column& column = *codec.column;
    const ColumnFacts& facts = column.facts;
    if (!codec.keepsDifference())
        return Loss{.text = "text padded with spaces, so values that differ only in trailing spaces become the same"};
    if (column.type.isNumber() && facts.lowest.value_or(0) < 0)
        return Loss{
            .text = fmt::format("padded digits, which have no room for a sign, and it goes down to {}", *facts.lowest)};
    const int room = codec.width - (column.type.scale > 0 ? column.type.scale + 1 : 0);
    if (column.type.isNumber() && facts.highest.value_or(0) >= std::pow(10, room))
        return Loss{.text = fmt::format("text of {}, but it goes up to {}. Such a row is refused, never cut",
                                        counted(codec.width, "character"), *facts.highest)};
    if (const int longest = paddedWidth(column.type); longest == 0 || longest > codec.width) {
        return Loss{
            Severity::Warning,
            fmt::format(
                "text of {}, but its type, {}, allows longer values. The first such row will be refused, never cut",
                counted(codec.width, "character"), typeName(column.type))};
    }
    return std::nullopt;
}

std::optional<Loss> numberLoss(const Codec& codec) {
    const Type& type = codec.column->type;
    if (codec.encoding == Encoding::Padded)
        return paddingLoss(codec);
    if (codec.encoding != Encoding::Double)
        return std::nullopt;
    if (!codec.keepsDifference()) {
        return Loss{.text = fmt::format("a double, which holds 15 digits exactly, but it is a {}. 9007199254740992 and "
                                        "9007199254740993 become the same number",
                                        typeName(type))};
    }
    if (type.kind == TypeKind::Decimal && type.scale != 0) {
        return Loss{Severity::Warning, fmt::format("a double, but it is an exact {}. A client that adds doubles gets "
                                                   "0.30000000000000004 from 0.10 and 0.20",
                                                   typeName(type))};
    }
    return std::nullopt;
}

std::optional<Loss> cellLoss(const Node& node, const CellLayout& cell) {
    const Codec& codec = cell.codec;
    const TypeKind kind = codec.column->type.kind;
    if (codec.encoding == Encoding::Hash)
        return Loss{.text = "a hash, from which the value cannot be had again"};
    if (codec.encoding == Encoding::Folded)
        return Loss{.text = "folded text, so its capitals and accents are gone"};
    if (cell.storesNull && !node.keepNulls &&
        (kind == TypeKind::Text || kind == TypeKind::Json || kind == TypeKind::Binary))
        return Loss{.text = "no bytes where it is NULL, because keepNulls is off. NULL then reads back as an empty "
                            "value, and IS NULL finds nothing"};
    return numberLoss(codec);
}

/// Whether the key would still tell rows apart if this field told nothing.
bool isSpare(const Layout& layout, NodeRef ref, int spare) {
    const Node& node = layout.node(ref);
    std::vector<int> columns = node.linkColumns;
    for (const int index : ownFields(layout, ref)) {
        const KeyField& field = node.field(index);
        if (index != spare && field.node == ref.node && field.codec.keepsDifference())
            columns.push_back(field.column);
    }
    return layout.table(node).isUnique(columns);
}

std::optional<Loss> fieldLoss(const Inspection& inspection, NodeRef ref, int index) {
    const Node& node = inspection.layout.node(ref);
    const Codec& codec = node.field(index).codec;
    const bool tooCoarse = !codec.reversible() && !codec.keepsDifference();
    if (!tooCoarse)
        return numberLoss(codec);
    if (isSpare(inspection.layout, ref, index) ||
        !hasUniqueKey(inspection.layout, inspection.layout.htables[ref.htable], ref.node))
        return std::nullopt;
    if (codec.encoding == Encoding::Folded)
        return Loss{
            .text =
                "folded text, though the source tells \"ab\" from \"AB\". Those two rows would overwrite each other"};
    if (codec.encoding != Encoding::Hash)
        return numberLoss(codec);
    const double rows = inspection.rows(node.table);
    const double pairs = std::min(rows, rows * rows / 2 / std::pow(256, codec.width));
    return Loss{
        .text = fmt::format(
            "a hash of {}, so two values can get the same key and one row overwrite the other{}",
            counted(codec.width, "byte"),
            pairs >= 1 ? fmt::format(": about {} times among {}", countText(pairs), counted(rows, "row")) : "")};
}

std::vector<Remedy> fieldRemedies(const Analysis& analysis, NodeRef ref, int index) {
    const Layout& layout = analysis.layout;
    const Codec& codec = layout.node(ref).field(index).codec;
    std::vector<Remedy> remedies{defaultEncodingOfField(analysis, ref, index)};
    const int width = paddedWidth(codec.column->type);
    if (codec.encoding == Encoding::Hash) {
        remedies.insert(remedies.begin(),
                        {fmt::format("Keep the hash, and add {} itself to the key", codec.column->name),
                         [=, &layout](Design& design) {
                             const std::string column = editablePart(design, layout, ref, index).column;
                             editableKey(design, layout, ref).parts.push_back({column});
                         }});
    } else if (codec.encoding == Encoding::Padded && width > codec.width) {
        remedies.push_back({fmt::format("Pad {} to {} characters", codec.column->name, width),
                            [=, &layout](Design& design) { editablePart(design, layout, ref, index).width = width; }});
    }
    return remedies;
}

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const NodeRef ref : inspection.nodes()) {
        const Node& node = layout.node(ref);
        for (const int index : ownFields(layout, ref)) {
            const KeyField& field = node.field(index);
            if (const auto loss = fieldLoss(inspection, ref, index)) {
                const std::string message = fmt::format("{} stores {} as {}.", capitalised(keyPhrase(layout, ref)),
                                                        field.codec.column->name, loss->text);
                inspection.raise(loss->severity, inspection.aboutKeyField(ref, field), message, "key").remedies =
                    [=](const Analysis& analysis) { return fieldRemedies(analysis, ref, index); };
            }
        }
        for (const CellLayout& cell : node.cells) {
            if (const auto loss = cell.column < 0 ? std::nullopt : cellLoss(node, cell)) {
                const std::string message = fmt::format("{} stores {} as {}.", layout.htables[ref.htable].name,
                                                        cell.codec.column->name, loss->text);
                inspection.raise(loss->severity, inspection.aboutCell(ref, cell), message).remedies =
                    [ref, column = cell.column](const Analysis& analysis) {
                        const Remedy plain = defaultEncodingOfCell(analysis, ref, column);
                        if (analysis.layout.node(ref).keepNulls)
                            return std::vector{plain};
                        return std::vector<Remedy>{
                            {"Use the default encoding, and keep NULL apart from every value", [=](Design& design) {
                                 plain.edit(design);
                                 keepingNulls(ref.htable).edit(design);
                             }}};
                    };
            }
        }
    }
}

} // namespace

Rule lossyEncodingRule() {
    return {{.id = "lossy-encoding",
             .severity = Severity::Error,
             .title = "Encodings that lose values",
             .explanation = "HBase stores bytes and knows no types, so nothing rounds, refuses or warns on your "
                            "behalf. A double holds about 15 digits; a hash or a folded text cannot be turned back; "
                            "padding has a fixed room; and NULL stored as no bytes is the same as an empty text.",
             .when = "An error where the encoding cannot give every value back, where a shortened hash is all that "
                     "keeps keys apart, or where known values do not fit a padding. A warning for a short decimal kept "
                     "as a double, which survives storage but not arithmetic, and for a padding that the column's type "
                     "can outgrow. Quiet for a hash that only leads a key which also holds the value.",
             .remedy = "Use the default encoding, or widen the padding."},
            check};
}

} // namespace rowsmith
