#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/wide_rows.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

double longestPart(const Inspection& inspection, NodeRef ref, const KeyField& field) {
    if (field.isConstant())
        return static_cast<double>(field.constant.size());
    const Type& type = field.codec.column->type;
    const double mean =
        inspection.statistics(inspection.layout.node({ref.htable, field.node}).table, field.column).width;
    return field.codec.partBytes(type.large ? mean : std::max<double>(mean, type.length));
}

void checkKey(Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    double longest = 0;
    for (const KeyField& field : node.key.fields)
        longest += longestPart(inspection, ref, field);
    const double mean = inspection.analysis.sizes[ref.htable].nodes[ref.node].rowKeyBytes;
    if (std::max(longest, mean) <= longestRowKey)
        return;
    const std::vector<int> fields = ownFields(layout, ref);
    const auto widest = std::ranges::max_element(
        fields, {}, [&](int field) { return longestPart(inspection, ref, node.field(field)); });
    if (widest == fields.end() || longestPart(inspection, ref, node.field(*widest)) * node.fieldCount() < longest)
        return;
    const bool usually = mean > longestRowKey;
    const std::string& column = node.field(*widest).codec.column->name;
    const std::string message = fmt::format("Because of {}, {} {} {}. HBase refuses a key of more than 32,767 bytes.",
                                            column, keyPhrase(layout, ref), usually ? "is typically" : "can reach",
                                            bytesText(usually ? mean : longest));
    inspection.raise(usually ? Severity::Error : Severity::Warning, inspection.aboutKey(ref), message, "key").remedies =
        [=, field = *widest](const Analysis& analysis) {
            return std::vector<Remedy>{{fmt::format("Put a hash of {} in the key, and its value in a cell", column),
                                        [=, &analysis](Design& design) {
                                            KeyPart& part = editablePart(design, analysis.layout, ref, field);
                                            part = {part.column, false, Encoding::Hash};
                                        }}};
        };
}

void checkEmptyKey(Inspection& inspection, int htable) {
    const RowKeyLayout& key = inspection.layout.node({htable, 0}).key;
    if (key.fields.size() != 1 || key.fields.front().isConstant() || key.salt.buckets > 0)
        return;
    const Codec& codec = key.fields.front().codec;
    if (codec.partBytes(0) > 0 ||
        (codec.column->type.kind != TypeKind::Text && codec.column->type.kind != TypeKind::Binary))
        return;
    const std::string message = fmt::format("The row key of {} is the bare value of {}. Where that is empty the key "
                                            "has no bytes, and HBase refuses the row.",
                                            inspection.layout.htables[htable].name, codec.column->name);
    inspection.raise(Severity::Warning, inspection.aboutKey({htable, 0}), message, "empty").remedies =
        [htable](const Analysis&) { return std::vector{droppingSeparator(htable)}; };
}

void checkCells(Inspection& inspection, NodeRef ref) {
    const Node& node = inspection.layout.node(ref);
    for (const CellLayout& cell : node.cells) {
        const double bytes =
            cell.column < 0 ? 0 : cell.codec.cellBytes(inspection.statistics(node.table, cell.column).width);
        if (bytes <= largestCell || !cell.pivotPrefix.empty())
            continue;
        const std::string& table = inspection.layout.table(node).name;
        const std::string& column = cell.codec.column->name;
        const std::string message =
            fmt::format("A value of {}.{} is typically {}, and HBase refuses a cell of more than 10 MiB.", table,
                        column, bytesText(bytes));
        inspection.raise(Severity::Error, inspection.aboutCell(ref, cell), message).remedies =
            [=, index = cell.column](const Analysis& analysis) {
                const auto leave = [=, &analysis](Design& design) {
                    removeColumns(design, analysis.layout, ref, {index});
                    design.omitted.push_back({table, column, "Too large for a cell, so kept in a file store"});
                };
                return std::vector<Remedy>{
                    {fmt::format("Leave {} behind, to be kept in a file store", column), leave, true}};
            };
    }
}

void checkRow(Inspection& inspection, NodeRef ref) {
    const Node& node = inspection.layout.node(ref);
    const double bytes = fullestBytes(inspection.analysis, ref);
    if (bytes <= largestRow || !inspection.layout.table(node).rows)
        return;
    const std::string message = fmt::format(
        "The fullest row of {} holds {} of {} and takes {}. HBase refuses to read a row of more than 1 GiB.",
        inspection.layout.htables[ref.htable].name,
        counted(inspection.analysis.sizes[ref.htable].nodes[ref.node].mostPerRow, "row"), node.alias, bytesText(bytes));
    inspection.raise(Severity::Error, inspection.aboutNode(ref), message, "row").remedies =
        [ref](const Analysis& analysis) { return narrowingRow(analysis, ref); };
}

void check(Inspection& inspection) {
    for (const int htable : inspection.htables())
        checkEmptyKey(inspection, htable);
    for (const NodeRef ref : inspection.nodes()) {
        if (inspection.layout.node(ref).hasOwnRows())
            checkKey(inspection, ref);
        if (isNestedChild(inspection.layout, ref))
            checkRow(inspection, ref);
        checkCells(inspection, ref);
    }
}

} // namespace

Rule sizeLimitRule() {
    return {{.id = "size-limit",
             .severity = Severity::Error,
             .title = "Keys, cells and rows beyond HBase's limits",
             .explanation = "A row key holds from 1 to 32,767 bytes. By default a write of a cell over 10 MiB is "
                            "refused, and so is a read of a row over 1 GiB.",
             .when = "An error where the mean key or cell, or the fullest row at the declared sizes, is over the "
                     "limit. A warning where a key column's type allows a key that is too long or empty. Where a "
                     "table's size is only assumed, `wide-row` speaks instead.",
             .remedy = "Hash a long key part; give nested children rows of their own; keep very large values in a file "
                       "store, and their address in HBase."},
            check};
}

} // namespace rowsmith
