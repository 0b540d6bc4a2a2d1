#include "model/value.h"
#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rowsmith {
namespace {

enum class Need { Equality, Range, Order };

struct Needer {
    int statement = 0;
    Need need = Need::Range;
};

std::optional<Need> needOf(const BoundStatement& query, int use, int column, bool rangesOnly, bool equalities) {
    for (const Predicate& predicate : query.uses[use].predicates) {
        if (predicate.column != column)
            continue;
        if (predicate.comparison >= Comparison::Less && predicate.comparison <= Comparison::StartsWith)
            return Need::Range;
        if (predicate.comparison == Comparison::Equal && equalities)
            return Need::Equality;
    }
    const auto sorts = [&](const std::vector<OrderTerm>& order) {
        return std::ranges::count(order, ColumnRef{use, column}, &OrderTerm::column) > 0;
    };
    if (!rangesOnly && (sorts(query.order) || (query.earlyStop && sorts(query.earlyStop->order))))
        return Need::Order;
    return std::nullopt;
}

/// The costliest statement that needs of the column what this codec does not keep.
std::optional<Needer> neederOf(Inspection& inspection, TableColumn column, const Codec& codec, bool isCell) {
    const Traffic& traffic = inspection.traffic();
    std::optional<Needer> found;
    for (const int statement : traffic.tables[column.table].statements) {
        const BoundStatement& query = *inspection.analysis.plans[statement].statement;
        for (int use = 0; use < std::ssize(query.uses); ++use) {
            const auto need = query.uses[use].table == column.table
                                  ? needOf(query, use, column.column, isCell, !isCell && !codec.keepsEquality())
                                  : std::nullopt;
            if (need && (!found || traffic.statements[statement].ms > traffic.statements[found->statement].ms))
                found = {statement, *need};
        }
    }
    return found;
}

/// A few values in the order of their bytes.
std::string sortedExample(const Codec& codec, const std::string& separator) {
    const Type& type = codec.column->type;
    if (codec.encoding == Encoding::Hash || codec.encoding == Encoding::Reversed)
        return "which scatters its values";
    if (type.kind == TypeKind::Text && !codec.keepsEquality())
        return R"(in which "ab" and "AB" lie apart, though the source calls them equal)";
    if (type.kind == TypeKind::Text && codec.bare)
        return fmt::format(R"(in which the "{}" that follows takes part in the order, so "ab!" can come before "ab")",
                           printableBytes(separator));
    if (!type.isNumber())
        return type.isTemporal() && codec.encoding == Encoding::Java ? "in which times before 1970 sort last"
                                                                     : "which does not keep its order";
    std::map<std::string, std::string> byBytes;
    for (const int64_t number : {-20, -1, 1, 2, 9, 10, 100}) {
        const auto value = fitValue(number, type);
        if (!value || (number < 0 && codec.encoding != Encoding::Java && codec.encoding != Encoding::Double) ||
            codec.encoding == Encoding::Padded)
            continue;
        std::string bytes;
        codec.appendCell(bytes, *value);
        byBytes[bytes] = displayText(*value);
    }
    std::vector<std::string> values;
    values.reserve(byBytes.size());
    for (const auto& [bytes, text] : byBytes)
        values.push_back(text);
    return values.empty() ? "which does not keep its order" : "which sorts " + joined(values);
}

std::string formOf(const Codec& codec) {
    switch (codec.encoding) {
    case Encoding::Java:
        return "plain binary";
    case Encoding::Double:
        return "a plain double";
    case Encoding::Hash:
        return "a hash";
    case Encoding::Reversed:
        return "reversed bytes";
    default:
        return "text";
    }
}

std::string needText(const Inspection& inspection, const std::optional<Needer>& needer, bool isCell) {
    if (!needer)
        return "No statement relies on its order yet.";
    const std::string& name = inspection.statements()[needer->statement].name;
    if (isCell)
        return fmt::format(
            "{} has a range on it, which no filter on the server can test, so every row is sent to the client.", name);
    return needer->need == Need::Order ? fmt::format("{} sorts by it, and cannot use the key's order.", name)
                                       : fmt::format("{} has {} on it, which cannot narrow the scan.", name,
                                                     needer->need == Need::Range ? "a range" : "an equality");
}

/// Whether the default encoding would keep something that this one does not.
bool isWorseThanDefault(const Codec& codec, bool sorts) {
    const Column& column = *codec.column;
    const Codec best{&column, column.type.kind == TypeKind::Text && column.collation.folds() ? Encoding::Folded
                                                                                             : Encoding::Ordered};
    return (!sorts && best.keepsOrder()) || (!codec.keepsEquality() && best.keepsEquality());
}

std::vector<Remedy> fieldRemedies(const Analysis& analysis, NodeRef ref, int index) {
    const Codec& codec = analysis.layout.node(ref).field(index).codec;
    std::vector<Remedy> remedies{defaultEncodingOfField(analysis, ref, index)};
    if (codec.encoding == Encoding::Text && codec.column->type.isInteger()) {
        const int width = paddedWidth(codec.column->type);
        remedies.push_back({fmt::format("Keep {} readable, padded with zeros to {} digits", codec.column->name, width),
                            [=, &analysis](Design& design) {
                                KeyPart& part = editablePart(design, analysis.layout, ref, index);
                                part = {part.column, part.descending, Encoding::Padded, width};
                            }});
    }
    return remedies;
}

void checkField(Inspection& inspection, NodeRef ref, int index) {
    const Layout& layout = inspection.layout;
    const KeyField& field = layout.node(ref).field(index);
    const Codec& codec = field.codec;
    if ((field.sorts && codec.keepsEquality()) || !isWorseThanDefault(codec, field.sorts) ||
        layout.node(ref).kind == MemberKind::Pivot)
        return;
    const Node& owner = layout.node({ref.htable, field.node});
    const std::optional<Needer> needer = neederOf(inspection, {owner.table, field.column}, codec, false);
    const bool scatters = codec.encoding == Encoding::Hash || codec.encoding == Encoding::Reversed;
    if (scatters && !needer)
        return;
    const bool negative = codec.encoding != Encoding::Text && codec.column->facts.lowest.value_or(0) < 0;
    const std::string message =
        fmt::format("{} holds {} as {}, {}. {}", capitalised(keyPhrase(layout, ref)), codec.column->name, formOf(codec),
                    sortedExample(codec, layout.node(ref).key.separator), needText(inspection, needer, false));
    Finding& finding = inspection.raise(needer || negative ? Severity::Warning : Severity::Note,
                                        inspection.aboutKeyField(ref, field), message);
    finding.effect = needer ? inspection.traffic().share(inspection.traffic().statements[needer->statement].ms) : 0;
    finding.remedies = [=](const Analysis& analysis) { return fieldRemedies(analysis, ref, index); };
}

void checkCell(Inspection& inspection, NodeRef ref, const CellLayout& cell) {
    const Node& node = inspection.layout.node(ref);
    const Codec& codec = cell.codec;
    const Type& type = codec.column->type;
    if (cell.counter || !(type.isNumber() || type.isTemporal()) || codec.keepsOrder() ||
        !inspection.analysis.scenario->hints.ranged.contains({node.table, cell.column}))
        return;
    const std::optional<Needer> needer = neederOf(inspection, {node.table, cell.column}, codec, true);
    if (!needer)
        return;
    const std::string message =
        fmt::format("{} holds {} as {}, {}. {}", inspection.layout.htables[ref.htable].name, codec.column->name,
                    formOf(codec), sortedExample(codec, {}), needText(inspection, needer, true));
    Finding& finding = inspection.raise(Severity::Warning, inspection.aboutCell(ref, cell), message, "cell");
    finding.effect = inspection.traffic().share(inspection.traffic().statements[needer->statement].ms);
    finding.remedies = [ref, column = cell.column](const Analysis& analysis) {
        return std::vector{defaultEncodingOfCell(analysis, ref, column)};
    };
}

void check(Inspection& inspection) {
    for (const NodeRef ref : inspection.nodes()) {
        for (const int field : ownFields(inspection.layout, ref))
            checkField(inspection, ref, field);
        for (const CellLayout& cell : inspection.layout.node(ref).cells) {
            if (cell.column >= 0)
                checkCell(inspection, ref, cell);
        }
    }
}

} // namespace

Rule keyOrderRule() {
    return {
        {.id = "key-order",
         .severity = Severity::Warning,
         .title = "Bytes that do not sort as the values do",
         .explanation =
             "HBase compares keys and cells byte by byte. Numbers written as text sort 1, 10, 2; plain binary puts "
             "negative numbers after positive ones; a hash has no order at all. Rowsmith still gets the right answer, "
             "by reading more and testing in the client, but a hand-written range scan or filter gets wrong rows.",
         .when = "A warning when a statement has a range or an ORDER BY on such a key part, a range on such a cell, or "
                 "an equality on a case-blind column that is stored unfolded; and for plain binary on a key part that "
                 "is known to go below zero. Otherwise a note for text and plain binary in a key. Quiet for a hash or "
                 "a reversed part that is only ever matched whole.",
         .remedy = "Use the default encoding, or pad numbers to a fixed width."},
        check};
}

} // namespace rowsmith
