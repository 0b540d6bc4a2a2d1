#include "rules/plan/access_builder.h"

#include "model/index_list.h"

namespace rowsmith {
namespace {

class OrderMatcher {
public:
    OrderMatcher(const PlanningContext& context, Access& access)
        : context_(context), access_(access), stop_(*context.statement.earlyStop), entry_(context.entry(access)),
          fields_(static_cast<int>(entry_.key.fields.size())) {}

    bool match() {
        for (const OrderTerm& term : stop_.order) {
            if (isFixed(term.column))
                continue;
            const int field = fieldOf(term.column);
            if (access_.orderField < 0) {
                if (field < 0 || field > std::ssize(access_.matches))
                    return false;
                access_.orderField = next_ = field;
                access_.reverse = term.descending != entry_.field(field).codec.descending;
            }
            if (keyIsSpent())
                return decidesAlone();
            if (field != next_ || !sortsAs(term, entry_.field(field)))
                return false;
            ++next_;
        }
        return !stop_.moreOrder || (access_.orderField >= 0 && keyIsSpent() && decidesAlone());
    }

private:
    bool anyPredicate(ColumnRef column, const auto& test) const {
        return std::ranges::any_of(context_.statement.uses[column.use].predicates,
                                   [&](const Predicate& each) { return each.column == column.column && test(each); });
    }

    bool isFixed(ColumnRef column) const {
        return contains(stop_.drivers, column.use) && anyPredicate(column, [](const Predicate& each) {
                   return each.comparison == Comparison::Equal && each.operands.size() == 1;
               });
    }

    /// The row key field that sorts as the column does, or -1.
    int fieldOf(ColumnRef column) const {
        if (!contains(stop_.drivers, column.use))
            return -1;
        for (int feed = 0; feed < std::ssize(access_.feeds); ++feed) {
            const int field = access_.feeds[feed].use == column.use && restricts(access_, feed)
                                  ? context_.node(access_, access_.feeds[feed]).places[column.column].field
                                  : -1;
            if (field >= 0 && field < fields_)
                return field;
        }
        const Link* link = findLink(context_.statement, access_.feeds.front().use, column.use);
        const int position = link && findLink(context_.statement, link->to, link->from)
                                 ? positionOf(link->toColumns, column.column)
                                 : -1;
        const int field = position < 0 ? -1 : entry_.places[link->fromColumns[position]].field;
        const bool alike =
            field >= 0 && field < fields_ && !context_.table(column.use).column(column.column).collation.linguistic;
        return alike ? field : -1;
    }

    bool hasOneValue(int field) const {
        const FieldMatch* match = field < std::ssize(access_.matches) ? &access_.matches[field] : nullptr;
        return entry_.field(field).isConstant() || (match && match->predicate->operands.size() <= 1);
    }

    bool keyIsSpent() {
        while (next_ < fields_ && hasOneValue(next_))
            ++next_;
        return next_ == fields_;
    }

    /// No two HBase rows tie in the order so far, so later terms only sort what one row gives.
    bool decidesAlone() const {
        for (int field = 0; field < access_.orderField; ++field) {
            if (!hasOneValue(field))
                return false;
        }
        return true;
    }

    bool sortsAs(const OrderTerm& term, const KeyField& field) const {
        const Column& column = context_.table(term.column.use).column(term.column.column);
        const bool noNulls = !column.nullable || stop_.extreme || anyPredicate(term.column, [](const Predicate& each) {
            return each.comparison != Comparison::IsNull;
        });
        // In a key, NULL is the least value.
        return field.sorts && column.type.labels.empty() &&
               term.descending == (field.codec.descending != access_.reverse) &&
               (noNulls || term.nullsFirst != term.descending);
    }

    const PlanningContext& context_;
    Access& access_;
    const EarlyStop& stop_;
    const Node& entry_;
    int fields_;
    int next_ = 0;
};

} // namespace

bool pageAccess(const PlanningContext& context, Access& access) {
    const auto& stop = context.statement.earlyStop;
    const bool scans = access.kind == AccessKind::RangeScan || access.kind == AccessKind::FullScan;
    const bool oneRowNode = std::ranges::all_of(access.feeds, [&](const Feed& feed) {
        return context.node(access, feed).rowNode == context.entry(access).rowNode;
    });
    if (!stop || !scans || !oneRowNode || !contains(stop->drivers, access.feeds.front().use) ||
        !OrderMatcher(context, access).match())
        return false;
    access.paged = true;
    // A filter makes the other families lazy, and HBase refuses to scan those backwards.
    const auto familyOf = [&](CellRef cell) { return context.htable(access).nodes[cell.node].cells[cell.cell].family; };
    if (access.reverse && std::ranges::adjacent_find(access.cells, std::not_equal_to{}, familyOf) != access.cells.end())
        access.filters.clear();
    const Salt& salt = context.entry(access).key.salt;
    if (access.orderField >= 0 && access.matches.empty() && salt.buckets > 0)
        access.buckets = salt.buckets;
    return true;
}

} // namespace rowsmith
