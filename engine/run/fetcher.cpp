#include "engine/run/fetcher.h"

#include "engine/run/access_reader.h"
#include "engine/run/row_filter.h"
#include "model/index_list.h"
#include "model/layout/cell_reader.h"

#include <set>
#include <unordered_set>

namespace rowsmith {

class Fetcher::AccessRun {
public:
    AccessRun(Fetcher& fetcher, const Access& access)
        : fetcher_(fetcher), access_(access), htable_(fetcher.layout_.htables[access.htable]),
          requests_(htable_, access, fetcher.operands_),
          reader_(fetcher.backend_, htable_.name, access, requests_, fetcher.progress_), cells_(htable_) {
        if (access.driver >= 0)
            driverSteps_ = stepsBefore(access.driver);
        for (const Feed& feed : access.feeds)
            feeds_.push_back(prepare(feed));
        for (const Feed& feed : access.feeds) {
            addOnce(fetcher.uses_[feed.use].columns, feed.columns);
            fetcher.uses_[feed.use].steps += access.alongside ? 0 : 1;
        }
    }

    bool run(int64_t pageRows) {
        for (FeedRun& feed : feeds_)
            gatherPartners(feed);
        const std::vector<Probe> probes = newProbes();
        const auto visit = [this](lsm::RowView row) { take(row); };
        if (!access_.paged) {
            reader_.readAll(probes, visit);
            return false;
        }
        reader_.startPages(probes);
        return reader_.readPage(pageRows, visit);
    }

    AccessOutcome outcome() const { return {reader_.cost(), rowsKept_}; }

private:
    /// A link from rows fetched before, which this feed's rows must match.
    struct Partner {
        const Link* link = nullptr;
        int steps = 0;
        std::unordered_set<std::string> keys;
    };
    struct FeedRun {
        const Table* table = nullptr;
        int stepsBefore = 0;
        RowFilter test;
        std::vector<Partner> partners;
    };
    struct Found {
        int feed = 0;
        Row values;
    };

    int stepsBefore(int use) const {
        return fetcher_.uses_[use].steps - (access_.alongside && use == access_.feeds.front().use ? 1 : 0);
    }

    FeedRun prepare(const Feed& feed) const {
        const TableUse& use = fetcher_.statement_.uses[feed.use];
        const Table& table = fetcher_.layout_.schema->tables[use.table];
        std::vector<int> known = fetcher_.uses_[feed.use].columns;
        addOnce(known, feed.columns);
        FeedRun run{&table, stepsBefore(feed.use), RowFilter(table, use, fetcher_.operands_, known)};
        // In a paged plan the other side is still growing, and a row dropped now would not be read again.
        for (const Link& link : fetcher_.statement_.links) {
            const bool usable = link.to == feed.use && !fetcher_.paged_ && stepsBefore(link.from) > 0;
            if (usable && containsAll(fetcher_.uses_[link.from].columns, link.fromColumns) &&
                containsAll(known, link.toColumns))
                run.partners.push_back({&link, stepsBefore(link.from)});
        }
        return run;
    }

    void gatherPartners(FeedRun& feed) const {
        for (Partner& partner : feed.partners) {
            for (const FetchedRow& row : fetcher_.uses_[partner.link->from].rows) {
                if (auto key = row.steps < partner.steps ? std::nullopt
                                                         : joinKey(row.values, partner.link->fromColumns, *feed.table,
                                                                   partner.link->toColumns))
                    partner.keys.insert(std::move(*key));
            }
        }
    }

    std::vector<Probe> newProbes() {
        // Each page brings new rows to complete, which probes that were sent before may hold.
        if (access_.completes) {
            sent_.clear();
            driven_ = access_.driver == access_.feeds.front().use ? driven_ : 0;
        }
        std::vector<Probe> probes;
        if (access_.driver < 0) {
            requests_.addProbes(nullptr, probes);
        } else {
            for (const auto& rows = fetcher_.uses_[access_.driver].rows; driven_ < rows.size(); ++driven_) {
                if (rows[driven_].steps >= driverSteps_)
                    requests_.addProbes(&rows[driven_].values, probes);
            }
        }
        std::erase_if(probes, [&](const Probe& probe) { return !sent_.insert(probe).second; });
        return probes;
    }

    void take(lsm::RowView row) {
        cells_.start(row.front().row);
        for (const lsm::Cell& cell : row)
            cells_.add(cell.family, cell.qualifier, cell.value);
        for (int feed = 0; feed < std::ssize(access_.feeds); ++feed) {
            if (feed == 0 || standsApart(feed)) {
                for (const CellReader::Instance& instance : cells_.instances(access_.feeds[feed].node))
                    collect(feed, instance);
            }
        }
        for (Found& found : found_)
            keep(found);
        found_.clear();
    }

    /// Whether the feed's rows are HBase rows of their own, which follow those of its parent feed.
    bool standsApart(int feed) const {
        const Feed& own = access_.feeds[feed];
        return htable_.nodes[own.node].rowNode != htable_.nodes[access_.feeds[own.parent].node].rowNode;
    }

    /// Gathers the source row and those merged with it. Returns false, gathering nothing, if it fails a condition.
    bool collect(int index, const CellReader::Instance& instance) {
        const Feed& feed = access_.feeds[index];
        const FeedRun& run = feeds_[index];
        const UseRows& use = fetcher_.uses_[feed.use];
        Row values(run.table->width());
        for (const int column : feed.columns)
            values[column] = cells_.value(feed.node, instance, column);
        if (run.stepsBefore > 0) {
            const auto earlier = use.byIdentity.find(matchKey(*run.table, values, use.identity));
            if (earlier == use.byIdentity.end() || earlier->second->steps != run.stepsBefore)
                return false;
            for (size_t column = 0; column < values.size(); ++column) {
                if (isNull(values[column]))
                    values[column] = earlier->second->values[column];
            }
        }
        const auto matches = [&](const Partner& partner) {
            return partner.keys.contains(matchKey(*run.table, values, partner.link->toColumns));
        };
        if (!run.test.passes(values) || !std::ranges::all_of(run.partners, matches))
            return false;

        const size_t mark = found_.size();
        for (int other = index + 1; other < std::ssize(access_.feeds); ++other) {
            if (access_.feeds[other].parent != index || standsApart(other))
                continue;
            bool any = false;
            for (const CellReader::Instance& related : cells_.related(access_.feeds[other].node, feed.node, instance))
                any |= collect(other, related);
            if (!any && access_.feeds[other].required) {
                found_.resize(mark);
                return false;
            }
        }
        found_.push_back({index, std::move(values)});
        return true;
    }

    void keep(Found& found) {
        const FeedRun& run = feeds_[found.feed];
        UseRows& use = fetcher_.uses_[access_.feeds[found.feed].use];
        FetchedRow*& row = use.byIdentity[matchKey(*run.table, found.values, use.identity)];
        if (!row)
            row = &use.rows.emplace_back();
        if (row->steps != run.stepsBefore)
            return;
        *row = {std::move(found.values), run.stepsBefore + 1};
        rowsKept_ += found.feed == 0 ? 1 : 0;
    }

    Fetcher& fetcher_;
    const Access& access_;
    const HTableLayout& htable_;
    RequestBuilder requests_;
    AccessReader reader_;
    CellReader cells_;
    std::vector<FeedRun> feeds_;
    int driverSteps_ = 0;
    size_t driven_ = 0; ///< The driver's rows that have had their probes.
    std::set<Probe> sent_;
    std::vector<Found> found_;
    double rowsKept_ = 0;
};

Fetcher::Fetcher(const Layout& layout, const BoundStatement& statement, const ReadPlan& plan,
                 std::span<const Value> operands, Backend& backend, const Progress& progress)
    : layout_(layout), statement_(statement), operands_(operands), backend_(backend), progress_(progress),
      paged_(!plan.accesses.empty() && plan.accesses.front().paged), uses_(statement.uses.size()) {
    for (size_t use = 0; use < uses_.size(); ++use)
        uses_[use].identity = layout.schema->tables[statement.uses[use].table].identity();
    for (const Access& access : plan.accesses)
        runs_.push_back(std::make_unique<AccessRun>(*this, access));
}

Fetcher::~Fetcher() = default;

bool Fetcher::fetch(int64_t pageRows, const Visitor& visit) {
    bool more = false;
    for (const auto& run : runs_)
        more |= run->run(pageRows);
    for (int index = 0; index < std::ssize(uses_); ++index) {
        for (UseRows& use = uses_[index]; use.visited < use.rows.size(); ++use.visited) {
            if (use.rows[use.visited].steps == use.steps)
                visit(index, use.rows[use.visited].values);
        }
    }
    return more;
}

const Row* Fetcher::find(int use, const std::string& identity) const {
    const auto found = uses_[use].byIdentity.find(identity);
    return found == uses_[use].byIdentity.end() ? nullptr : &found->second->values;
}

std::vector<AccessOutcome> Fetcher::outcomes() const {
    std::vector<AccessOutcome> result;
    result.reserve(runs_.size());
    for (const auto& run : runs_)
        result.push_back(run->outcome());
    return result;
}

} // namespace rowsmith
