#include "rules/plan/read_planner.h"

#include "model/error.h"
#include "model/index_list.h"
#include "model/wording.h"
#include "rules/plan/access_cost.h"
#include "rules/plan/outside_access.h"

#include <fmt/core.h>

#include <limits>
#include <utility>

namespace rowsmith {
namespace {

/// The first plan tried is the greedy one. Past this many further steps, the best so far will do.
constexpr int searchBudget = 200;

/// One step of a plan: an access, or several whose rows are put together.
struct Step {
    std::vector<Access> accesses;
    std::vector<FetchedRows> fetched; ///< For the first access's feeds.
    double price = 0;

    void add(Access access, std::vector<FetchedRows> rows) {
        // Where times tie, as on tables of a few rows, the plan that scans less is the one that will scale.
        price += access.cost.ms + 1e-6 * (access.cost.rowsScanned + (access.kind == AccessKind::FullScan ? 1 : 0));
        access.alongside = !accesses.empty();
        if (access.alongside)
            fetched.front().rows += rows.front().rows;
        else
            fetched = std::move(rows);
        accesses.push_back(std::move(access));
    }
};

class ReadPlanner {
public:
    ReadPlanner(const Analysis& analysis, const BoundStatement& statement)
        : context_{analysis, statement, {*analysis.scenario, statement}}, statement_(statement),
          layout_(analysis.layout) {
        context_.joinedRows = context_.selectivity.joinedRows();
        for (int use = 0; use < std::ssize(statement.uses); ++use) {
            progress_.push_back({.missing = statement.uses[use].columns});
            entries_.push_back(findEntries(use));
            const std::vector<int> identity = context_.table(use).identity();
            identityLinks_.push_back({use, use, identity, identity});
        }
    }

    ReadPlan plan() {
        search(0);
        if (bestPrice_ == std::numeric_limits<double>::infinity())
            throw InputError(whatIsMissing());
        ReadPlan result{std::move(best_), context_.joinedRows};
        if (statement_.earlyStop)
            result.rows = std::min(result.rows, context_.selectivity.wantedRows());
        for (const Access& access : result.accesses)
            result.cost += access.cost;
        return result;
    }

private:
    /// A node that holds all the rows that a use needs, alone or together with its remainder.
    struct Entry {
        NodeRef node;
        int remainder = -1;
    };

    bool needsValues(int use, const std::vector<int>& columns) const {
        return std::ranges::all_of(columns, [&](int column) {
            return !context_.table(use).column(column).nullable ||
                   std::ranges::any_of(statement_.uses[use].predicates,
                                       [&](const Predicate& each) {
                                           return each.column == column && each.comparison != Comparison::IsNull;
                                       }) ||
                   std::ranges::any_of(statement_.links, [&](const Link& link) {
                       return link.to == use && contains(link.toColumns, column);
                   });
        });
    }

    bool needsNull(int use, const std::vector<int>& columns) const {
        return std::ranges::any_of(statement_.uses[use].predicates, [&](const Predicate& each) {
            return each.comparison == Comparison::IsNull && contains(columns, each.column);
        });
    }

    std::vector<Entry> findEntries(int use) const {
        std::vector<Entry> entries;
        for (const NodeRef ref : layout_.placements[statement_.uses[use].table]) {
            const Node& node = layout_.node(ref);
            if (node.coverage == Coverage::All ||
                (node.coverage == Coverage::Linked && needsValues(use, node.linkColumns)) ||
                (node.coverage == Coverage::Unlinked && needsNull(use, node.nullColumns)))
                entries.push_back({ref});
            else if (node.remainder >= 0)
                entries.push_back({ref, node.remainder});
        }
        return entries;
    }

    const HardwareProfile& hardware() const { return context_.analysis.scenario->hardware; }
    bool isPaged() const { return !path_.empty() && path_.front()->accesses.front().paged; }

    void addAccess(Step& step, Access access, const Link* link) const {
        std::vector<FetchedRows> rows = estimateAccess(context_, progress_, access, link, isPaged());
        step.add(std::move(access), std::move(rows));
    }

    /// Adds the access to the entry's remainder, narrowed by the link if that helps.
    void addRemainder(Step& step, const Entry& entry, const Link* link) const {
        const Access& first = step.accesses.back();
        Access access = startAccess(context_, progress_, first.feeds.front().use, {entry.node.htable, entry.remainder},
                                    Reach::OneUse);
        access.alternative = first.alternative;
        Access driven = access;
        if (link && narrowAccess(context_, driven, link))
            return addAccess(step, std::move(driven), link);
        narrowAccess(context_, access, nullptr);
        addAccess(step, std::move(access), nullptr);
    }

    void offer(std::vector<Step>& steps, Access access, const Entry& entry, const Link* link) const {
        if (!narrowAccess(context_, access, link))
            return;
        if (path_.empty() && statement_.earlyStop && entry.remainder < 0) {
            if (Access paged = access; pageAccess(context_, paged)) {
                const bool surelyBetter =
                    statement_.uses.size() == 1 && !paged.reverse && paged.buckets == access.buckets;
                addAccess(steps.emplace_back(), std::move(paged), link);
                if (surelyBetter)
                    return;
            }
        }
        const double rows = context_.analysis.sizes[access.htable].nodes[context_.entry(access).rowNode].instances;
        if (access.kind == AccessKind::FullScan && rows * hardware().rowScanMs >= allowance_)
            return;
        addAccess(steps.emplace_back(), std::move(access), link);
        if (entry.remainder >= 0)
            addRemainder(steps.back(), entry, link);
    }

    void offerEntry(std::vector<Step>& steps, int use, const Entry& entry) const {
        const UseProgress& progress = progress_[use];
        const Node& node = layout_.node(entry.node);
        if (progress.started && std::ranges::none_of(progress.missing, [&](int column) { return node.has(column); }))
            return;
        size_t feeds = 0;
        for (const Reach reach : {Reach::OneUse, Reach::SameRow, Reach::ChildRows}) {
            Access access = startAccess(context_, progress_, use, entry.node, reach);
            if (std::exchange(feeds, access.feeds.size()) == access.feeds.size())
                continue;
            if (progress.started)
                offer(steps, access, entry, &identityLinks_[use]);
            for (const Link& link : statement_.links) {
                if (progress_[link.from].has(link.fromColumns) && link.from != use &&
                    std::ranges::count(access.feeds, link.to, &Feed::use) > 0)
                    offer(steps, access, entry, &link);
            }
            offer(steps, std::move(access), entry, nullptr);
            // The rows of a remainder have nothing merged with them.
            if (entry.remainder >= 0 || layout_.htables[entry.node.htable].nodes.size() == 1)
                break;
        }
    }

    /// An access for each branch of an OR, each on the node that suits it best.
    void offerAlternatives(std::vector<Step>& steps, int use) const {
        Step all;
        for (int branch = 0; branch < std::ssize(statement_.uses[use].alternatives); ++branch) {
            std::optional<Step> best;
            for (const Entry& entry : entries_[use]) {
                Access access = startAccess(context_, progress_, use, entry.node, Reach::OneUse);
                if (entry.remainder >= 0 || !containsAll(access.feeds.front().columns, progress_[use].missing))
                    continue;
                access.alternative = branch;
                narrowAccess(context_, access, nullptr);
                Step step;
                addAccess(step, std::move(access), nullptr);
                if (!best || step.price < best->price)
                    best = std::move(step);
            }
            if (!best)
                return;
            all.add(std::move(best->accesses.front()), std::move(best->fetched));
        }
        all.fetched.front() = {all.fetched.front().rows};
        steps.push_back(std::move(all));
    }

    /// A real SQL database does not know our numbers for the rows of a table without a key, so it cannot complete them.
    bool leavesKeylessRowsOpen(const Step& step) const {
        const Access& access = step.accesses.front();
        return std::ranges::any_of(access.feeds, [&](const Feed& feed) {
            return layout_.relational.contains(statement_.uses[feed.use].table) &&
                   context_.table(feed.use).hasSurrogate() &&
                   (access.kind == AccessKind::Search || !containsAll(feed.columns, progress_[feed.use].missing));
        });
    }

    std::vector<Step> nextSteps() const {
        std::vector<Step> steps;
        for (int use = 0; use < std::ssize(progress_); ++use) {
            if (progress_[use].done())
                continue;
            for (const Entry& entry : entries_[use])
                offerEntry(steps, use, entry);
            if (!progress_[use].started && !statement_.uses[use].alternatives.empty())
                offerAlternatives(steps, use);
            for (OutsideOffer& offer : outsideAccesses(context_, progress_, identityLinks_[use], path_.empty()))
                steps.emplace_back().add(std::move(offer.access), {std::move(offer.fetched)});
        }
        std::erase_if(steps, [&](const Step& step) { return leavesKeylessRowsOpen(step); });
        // Of steps that cost about the same, the one that does more is tried first.
        std::ranges::stable_sort(
            steps, {}, [](const Step& step) { return step.price / static_cast<double>(step.fetched.size()); });
        return steps;
    }

    void search(double price) {
        if (std::ranges::all_of(progress_, &UseProgress::done)) {
            bestPrice_ = price;
            best_.clear();
            for (const Step* step : path_)
                best_.insert(best_.end(), step->accesses.begin(), step->accesses.end());
            return;
        }
        // Any further step takes at least a round trip.
        allowance_ = bestPrice_ - price - (layout_.relational.empty() ? hardware().rpcMs : 0);
        if (allowance_ <= 0)
            return;
        const std::vector<Step> steps = nextSteps();
        const std::vector<UseProgress> before = progress_;
        for (const Step& step : steps) {
            const bool firstTry = &step == &steps.front() || path_.empty();
            if (price + step.price >= bestPrice_ || (!firstTry && ++tried_ > searchBudget))
                continue;
            const std::vector<Feed>& feeds = step.accesses.front().feeds;
            for (size_t i = 0; i < feeds.size(); ++i) {
                UseProgress& progress = progress_[feeds[i].use];
                progress.started = true;
                progress.fetched = step.fetched[i];
                if (step.accesses.front().kind != AccessKind::Search)
                    std::erase_if(progress.missing, [&](int column) { return contains(feeds[i].columns, column); });
            }
            path_.push_back(&step);
            search(price + step.price);
            path_.pop_back();
            for (const Feed& feed : feeds)
                progress_[feed.use] = before[feed.use];
        }
    }

    std::string whatIsMissing() const {
        for (int use = 0; use < std::ssize(statement_.uses); ++use) {
            const Table& table = context_.table(use);
            if (layout_.relational.contains(statement_.uses[use].table))
                continue;
            if (layout_.placements[statement_.uses[use].table].empty())
                return fmt::format("No HTable holds {}.", table.name);
            if (entries_[use].empty())
                return fmt::format("No HTable holds every row of {}: only those that a merge finds a place for.",
                                   table.name);
            std::vector<int> missing = statement_.uses[use].columns;
            for (const Entry& entry : entries_[use])
                std::erase_if(missing, [&](int column) { return layout_.node(entry.node).has(column); });
            if (!missing.empty())
                return fmt::format("No HTable holds {} for every row of {}.", listed(table.columnNames(missing)),
                                   table.name);
        }
        return "The design does not hold all that the statement reads.";
    }

    PlanningContext context_;
    const BoundStatement& statement_;
    const Layout& layout_;
    std::vector<std::vector<Entry>> entries_;
    std::vector<Link> identityLinks_; ///< From each use to itself, to fetch more of the rows that an index found.
    std::vector<UseProgress> progress_;
    std::vector<const Step*> path_;
    std::vector<Access> best_;
    double bestPrice_ = std::numeric_limits<double>::infinity();
    double allowance_ = 0; ///< What the step being sought may cost beyond its round trip.
    int tried_ = 0;
};

} // namespace

ReadPlan planRead(const Analysis& analysis, const BoundStatement& statement) {
    return ReadPlanner(analysis, statement).plan();
}

} // namespace rowsmith
