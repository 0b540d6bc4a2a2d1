#include "engine/run/fetcher.h"

#include "engine/run/access_reader.h"
#include "engine/run/outside_reader.h"
#include "engine/run/row_filter.h"
#include "model/index_list.h"
#include "model/layout/cell_reader.h"

#include <set>
#include <unordered_set>
#include <utility>

namespace rowsmith {

/// Tests and keeps the rows that one access finds, wherever it finds them.
class Fetcher::AccessRun {
public:
    AccessRun(Fetcher& fetcher, const Access& access) : fetcher_(fetcher), access_(access) {
        if (access.driver >= 0)
            driverSteps_ = stepsBefore(access.driver);
        for (const Feed& feed : access.feeds)
            feeds_.push_back(prepare(feed));
        for (const Feed& feed : access.feeds) {
            addOnce(fetcher.uses_[feed.use].columns, feed.columns);
            fetcher.uses_[feed.use].steps += access.alongside ? 0 : 1;
        }
    }
    virtual ~AccessRun() = default;

    bool run(int64_t pageRows) {
        for (FeedRun& feed : feeds_)
            gatherPartners(feed);
        // Each page brings new rows to complete, which requests that were sent before may hold.
        if (access_.completes) {
            forgetRequests();
            driven_ = access_.driver == access_.feeds.front().use ? driven_ : 0;
        }
        for (; access_.driver >= 0 && driven_ < fetcher_.uses_[access_.driver].rows.size(); ++driven_) {
            if (const FetchedRow& row = fetcher_.uses_[access_.driver].rows[driven_]; row.steps >= driverSteps_)
                addDriver(row.values);
        }
        return read(pageRows);
    }

    AccessOutcome outcome() const { return {cost(), rowsKept_}; }

protected:
    const Access& access() const { return access_; }
    const Progress& progress() const { return fetcher_.progress_; }
    int width(int feed) const { return feeds_[feed].table->width(); }

    /// Adds the columns that earlier steps found. Returns false if the row fails a condition, here or there.
    bool admit(int feed, Row& values) const {
        const FeedRun& run = feeds_[feed];
        const UseRows& use = fetcher_.uses_[access_.feeds[feed].use];
        if (run.stepsBefore > 0) {
            const auto earlier = use.byIdentity.find(matchKey(*run.table, values, use.identity));
            if (earlier == use.byIdentity.end() || earlier->second->steps != run.stepsBefore)
                return false;
            for (size_t column = 0; column < values.size(); ++column) {
                if (isNull(values[column]))
                    values[column] = earlier->second->values[column];
            }
        }
        return run.test.passes(values) && std::ranges::all_of(run.partners, [&](const Partner& partner) {
                   return partner.keys.contains(matchKey(*run.table, values, partner.link->toColumns));
               });
    }

    void keep(int feed, Row values) {
        const FeedRun& run = feeds_[feed];
        UseRows& use = fetcher_.uses_[access_.feeds[feed].use];
        FetchedRow*& row = use.byIdentity[matchKey(*run.table, values, use.identity)];
        if (!row)
            row = &use.rows.emplace_back();
        if (row->steps != run.stepsBefore)
            return;
        *row = {std::move(values), run.stepsBefore + 1};
        rowsKept_ += feed == 0 ? 1 : 0;
    }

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

    virtual void forgetRequests() = 0;
    virtual void addDriver(const Row& driver) = 0;
    /// Reads what has not been asked for yet, or the next page. Returns whether there may be further pages.
    virtual bool read(int64_t pageRows) = 0;
    virtual const Cost& cost() const = 0;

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

    Fetcher& fetcher_;
    const Access& access_;
    std::vector<FeedRun> feeds_;
    int driverSteps_ = 0;
    size_t driven_ = 0; ///< The driver's rows that have been asked for.
    double rowsKept_ = 0;
};

class Fetcher::HTableRun final : public AccessRun {
public:
    HTableRun(Fetcher& fetcher, const Access& access)
        : AccessRun(fetcher, access), htable_(fetcher.layout_.htables[access.htable]),
          requests_(htable_, access, fetcher.operands_),
          reader_(fetcher.backend_, htable_.name, access, requests_, fetcher.progress_), cells_(htable_) {}

private:
    struct Found {
        int feed = 0;
        Row values;
    };

    void forgetRequests() override { sent_.clear(); }
    void addDriver(const Row& driver) override { requests_.addProbes(&driver, probes_); }
    const Cost& cost() const override { return reader_.cost(); }

    bool read(int64_t pageRows) override {
        std::vector<Probe> probes = std::exchange(probes_, {});
        if (access().driver < 0)
            requests_.addProbes(nullptr, probes);
        std::erase_if(probes, [&](const Probe& probe) { return !sent_.insert(probe).second; });
        const auto visit = [this](lsm::RowView row) { take(row); };
        if (!access().paged) {
            reader_.readAll(probes, visit);
            return false;
        }
        reader_.startPages(probes);
        return reader_.readPage(pageRows, visit);
    }

    void take(lsm::RowView row) {
        cells_.start(row.front().row);
        for (const lsm::Cell& cell : row)
            cells_.add(cell.family, cell.qualifier, cell.value);
        for (int feed = 0; feed < std::ssize(access().feeds); ++feed) {
            if (feed == 0 || standsApart(feed)) {
                for (const CellReader::Instance& instance : cells_.instances(access().feeds[feed].node))
                    collect(feed, instance);
            }
        }
        for (Found& found : found_)
            keep(found.feed, std::move(found.values));
        found_.clear();
    }

    /// Whether the feed's rows are HBase rows of their own, which follow those of its parent feed.
    bool standsApart(int feed) const {
        const Feed& own = access().feeds[feed];
        return htable_.nodes[own.node].rowNode != htable_.nodes[access().feeds[own.parent].node].rowNode;
    }

    /// Gathers the source row and those merged with it. Returns false, gathering nothing, if it fails a condition.
    bool collect(int index, const CellReader::Instance& instance) {
        const Feed& feed = access().feeds[index];
        Row values(width(index));
        for (const int column : feed.columns)
            values[column] = cells_.value(feed.node, instance, column);
        if (!admit(index, values))
            return false;

        const size_t mark = found_.size();
        for (int other = index + 1; other < std::ssize(access().feeds); ++other) {
            if (access().feeds[other].parent != index || standsApart(other))
                continue;
            bool any = false;
            for (const CellReader::Instance& related : cells_.related(access().feeds[other].node, feed.node, instance))
                any |= collect(other, related);
            if (!any && access().feeds[other].required) {
                found_.resize(mark);
                return false;
            }
        }
        found_.push_back({index, std::move(values)});
        return true;
    }

    const HTableLayout& htable_;
    RequestBuilder requests_;
    AccessReader reader_;
    CellReader cells_;
    std::vector<Probe> probes_;
    std::set<Probe> sent_;
    std::vector<Found> found_;
};

class Fetcher::OutsideRun final : public AccessRun {
public:
    OutsideRun(Fetcher& fetcher, const Access& access)
        : AccessRun(fetcher, access), reader_(fetcher.layout_, fetcher.statement_.uses[access.feeds.front().use].table,
                                              access, fetcher.operands_, fetcher.backend_.outside) {}

private:
    void forgetRequests() override { reader_.forget(); }
    void addDriver(const Row& driver) override { reader_.addDriver(driver); }
    const Cost& cost() const override { return reader_.cost(); }

    bool read(int64_t pageRows) override {
        const auto take = [this](Row row) {
            if (admit(0, row))
                keep(0, std::move(row));
        };
        return reader_.read(pageRows, take, progress());
    }

    OutsideReader reader_;
};

Fetcher::Fetcher(const Layout& layout, const BoundStatement& statement, const ReadPlan& plan,
                 std::span<const Value> operands, Backend& backend, const Progress& progress)
    : layout_(layout), statement_(statement), operands_(operands), backend_(backend), progress_(progress),
      paged_(!plan.accesses.empty() && plan.accesses.front().paged), uses_(statement.uses.size()) {
    for (size_t use = 0; use < uses_.size(); ++use)
        uses_[use].identity = layout.schema->tables[statement.uses[use].table].identity();
    for (const Access& access : plan.accesses) {
        if (access.readsHTable())
            runs_.push_back(std::make_unique<HTableRun>(*this, access));
        else
            runs_.push_back(std::make_unique<OutsideRun>(*this, access));
    }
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
