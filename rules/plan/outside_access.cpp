#include "rules/plan/outside_access.h"

#include "model/index_list.h"
#include "model/layout/outside_layout.h"
#include "rules/plan/access_cost.h"

#include <algorithm>

namespace rowsmith {
namespace {

using Predicates = std::vector<const Predicate*>;

class OutsidePlanner {
public:
    OutsidePlanner(const PlanningContext& context, const std::vector<UseProgress>& progress, const Link& identity,
                   bool first)
        : context_(context), selectivity_(context.selectivity), progress_(progress), identity_(identity),
          index_(identity.to), use_(context.statement.uses[index_]), table_(context.table(index_)), first_(first) {}

    std::vector<OutsideOffer> offers() {
        const Layout& layout = context_.analysis.layout;
        for (int index = 0; index < std::ssize(layout.searchIndexes) && !progress_[index_].started; ++index) {
            if (layout.searchIndexes[index].table == use_.table)
                offerSearch(index);
        }
        if (!layout.relational.contains(use_.table))
            return std::move(offers_);
        offerSql(nullptr);
        if (progress_[index_].started)
            offerSql(&identity_);
        for (const Link& link : context_.statement.links) {
            if (link.to == index_ && progress_[link.from].has(link.fromColumns))
                offerSql(&link);
        }
        return std::move(offers_);
    }

private:
    /// An access that sends those of the use's predicates that pass the test.
    Access start(AccessKind kind, const auto& canSend) const {
        const auto sendable = [&](const std::vector<Predicate>& predicates) {
            Predicates sent = restrictionOf(predicates).predicates;
            std::erase_if(sent, [&](const Predicate* each) { return !canSend(*each); });
            return sent;
        };
        Access access{.kind = kind, .htable = -1, .completes = progress_[index_].started};
        access.feeds.push_back({.use = index_, .node = -1, .columns = identity_.toColumns});
        access.outside.predicates = sendable(use_.predicates);
        for (const std::vector<Predicate>& branch : use_.alternatives)
            access.outside.alternatives.push_back(sendable(branch));
        if (std::ranges::any_of(access.outside.alternatives, &Predicates::empty))
            access.outside.alternatives.clear();
        return access;
    }

    double rowsPassing(const OutsideRequest& request, const Restriction& restriction) const {
        double missed = request.alternatives.empty() ? 0 : 1;
        for (const Predicates& branch : request.alternatives)
            missed *= 1 - selectivity_.share(index_, {branch});
        return selectivity_.tableRows(index_) * selectivity_.share(index_, restriction) * (1 - missed);
    }

    /// Whether the statement can stop after some of this use's rows, taken in the order of its ORDER BY.
    bool canStopEarly() const {
        const auto& stop = context_.statement.earlyStop;
        return first_ && stop && !stop->moreOrder && contains(stop->drivers, index_);
    }

    /// Returns the share of the rows that are read.
    double page(Access& access, double rows) const {
        access.paged = true;
        return sizeFirstPage(context_, access, rows);
    }

    void offer(Access access, FetchedRows fetched) {
        access.feeds.front().rows = fetched.rows;
        access.cost.ms = clusterMs(access.cost, context_.analysis.scenario->hardware, 0);
        offers_.push_back({std::move(access), std::move(fetched)});
    }

    void offerSearch(int index) {
        const std::vector<int>& columns = context_.analysis.layout.searchIndexes[index].columns;
        Access access = start(AccessKind::Search, [&](const Predicate& predicate) {
            return contains(columns, predicate.column) && canSearch(table_, predicate);
        });
        const OutsideRequest& request = access.outside;
        if (request.predicates.empty() && request.alternatives.empty())
            return;
        access.outside.searchIndex = index;
        double hits = rowsPassing(request, {request.predicates});
        if (canStopEarly() && context_.statement.earlyStop->order.empty())
            hits *= page(access, hits);
        access.cost = {.searches = 1, .searchHits = hits};
        FetchedRows fetched = selectivity_.fetched(index_, {request.predicates}, hits);
        fetched.searched = request.predicates;
        offer(std::move(access), std::move(fetched));
    }

    /// The columns that lead one of the source's indexes. A foreign key is taken to have one.
    bool leadsIndex(int column) const {
        const auto leads = [&](const auto& key) { return !key.columns.empty() && key.columns.front() == column; };
        return column == identity_.toColumns.front() || std::ranges::any_of(table_.indexes, leads) ||
               std::ranges::any_of(table_.foreignKeys, leads);
    }

    bool narrowsIndex(const Predicate* predicate) const {
        return leadsIndex(predicate->column) && predicate->comparison != Comparison::NotEqual &&
               predicate->comparison != Comparison::IsNotNull && predicate->comparison != Comparison::Contains;
    }

    /// The rows that the database looks at, with the best of its indexes.
    double rowsExamined(const OutsideRequest& request, const Restriction& restriction) const {
        double share = 1;
        for (const Predicate* predicate : restriction.predicates) {
            if (!narrowsIndex(predicate))
                continue;
            Restriction onColumn{restriction.predicates};
            std::erase_if(onColumn.predicates,
                          [&](const Predicate* each) { return each->column != predicate->column; });
            share = std::min(share, selectivity_.share(index_, onColumn));
        }
        for (const LinkedValues& link : restriction.links) {
            if (std::ranges::any_of(link.columns, [&](int column) { return leadsIndex(column); }))
                share = std::min(share, selectivity_.share(index_, {{}, {link}}));
        }
        const bool eachBranch = std::ranges::all_of(request.alternatives, [&](const Predicates& branch) {
            return std::ranges::any_of(branch, [&](const Predicate* each) { return narrowsIndex(each); });
        });
        if (eachBranch)
            share = std::min(share, selectivity_.alternativesShare(index_));
        return share * selectivity_.tableRows(index_);
    }

    /// Texts are left to the client, since each database sorts them in its own way.
    bool canSort() const {
        return std::ranges::all_of(context_.statement.earlyStop->order, [&](const OrderTerm& term) {
            if (term.column.use != index_)
                return false;
            const Type& type = table_.column(term.column.column).type;
            return type.isNumber() || type.isTemporal();
        });
    }

    void offerSql(const Link* link) {
        Access access = start(AccessKind::Sql, [](const Predicate&) { return true; });
        OutsideRequest& request = access.outside;
        addOnce(access.feeds.front().columns, progress_[index_].missing);
        Restriction restriction{request.predicates};
        if (link) {
            access.driver = link->from;
            access.rowsIn = progress_[link->from].fetched.rows;
            request.drivenColumns = link->toColumns;
            request.driverColumns = link->fromColumns;
            restriction.links = {
                selectivity_.valuesOf(link->from, progress_[link->from].fetched, link->fromColumns, link->toColumns)};
            access.probes = restriction.links.front().count;
        }
        if (link == &identity_)
            std::erase_if(restriction.predicates,
                          [&](const Predicate* each) { return progress_[index_].hasTested(each); });
        double rows = rowsPassing(request, restriction);
        double examined = rowsExamined(request, restriction);
        request.indexed = examined < selectivity_.tableRows(index_);
        if (canStopEarly() && canSort()) {
            request.order = context_.statement.earlyStop->order;
            const double read = page(access, rows);
            rows *= read;
            examined *= request.order.empty() || leadsIndex(request.order.front().column.column) ? read : 1;
        }
        double rowBytes = 0;
        for (const int column : access.feeds.front().columns) {
            const ColumnStatistics& known = context_.analysis.scenario->statistics.tables[use_.table].columns[column];
            rowBytes += (1 - known.nullShare) * known.width;
        }
        access.cost = {.sqlStatements = 1,
                       .sqlRowsScanned = std::max(0.0, examined - rows),
                       .sqlRows = rows,
                       .sqlBytes = rows * rowBytes};
        FetchedRows fetched = selectivity_.fetched(index_, restriction, rows);
        if (access.completes)
            fetched.rows = std::min(fetched.rows, progress_[index_].fetched.rows);
        offer(std::move(access), std::move(fetched));
    }

    const PlanningContext& context_;
    const Selectivity& selectivity_;
    const std::vector<UseProgress>& progress_;
    const Link& identity_;
    int index_;
    const TableUse& use_;
    const Table& table_;
    bool first_;
    std::vector<OutsideOffer> offers_;
};

} // namespace

std::vector<OutsideOffer> outsideAccesses(const PlanningContext& context, const std::vector<UseProgress>& progress,
                                          const Link& identity, bool first) {
    return OutsidePlanner(context, progress, identity, first).offers();
}

bool canSearch(const Table& table, const Predicate& predicate) {
    const Column& column = table.column(predicate.column);
    if (!isSearchable(column))
        return false;
    if (isLowerBound(predicate) || isUpperBound(predicate))
        return !column.collation.linguistic && column.type.labels.empty();
    return predicate.comparison == Comparison::Equal || predicate.comparison == Comparison::StartsWith ||
           predicate.comparison == Comparison::Contains;
}

} // namespace rowsmith
