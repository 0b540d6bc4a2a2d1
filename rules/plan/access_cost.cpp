#include "rules/plan/access_cost.h"

#include "model/index_list.h"
#include "rules/plan/cell_choice.h"

#include <cmath>

namespace rowsmith {
namespace {

// What ends a scanner's batch (hbase.client.scanner.max.result.size and its twin on the server).
constexpr double batchHeapBytes = 2 << 20;
constexpr double batchBlockBytes = 100 << 20;
/// What a cell takes on the server's heap beyond its bytes in a result.
constexpr double cellHeapBytes = 33;
constexpr double cellResultBytes = 24;
/// A first page is this much larger than expected, where rows may be dropped, so that a second is rarely needed.
constexpr double pageMargin = 1.25;

double ratio(double part, double whole) {
    return whole > 0 ? std::min(1.0, part / whole) : 0;
}

class AccessEstimator {
public:
    AccessEstimator(const PlanningContext& context, const std::vector<UseProgress>& progress, Access& access,
                    const Link* link, bool planIsPaged)
        : context_(context), selectivity_(context.selectivity), progress_(progress), access_(access), link_(link),
          usesLinks_(!planIsPaged && !access.paged), htable_(context.htable(access)),
          size_(context.analysis.sizes[access.htable]), entry_(context.entry(access)),
          rowFields_(static_cast<int>(entry_.key.fields.size())) {}

    std::vector<FetchedRows> estimate() {
        countProbes();
        rowShare_ = keyShare(rowFields_, false);
        fieldShare_ = entry_.qualifierKey.empty() ? rowShare_ : keyShare(entry_.fieldCount(), false);
        if (entry_.coverage != Coverage::All && rowShare_ < 1)
            ignoreMissingRows();
        passShare_ = access_.filters.empty() ? 1 : ratio(keyShare(rowFields_, true), rowShare_);
        keptShare_ = 1;
        if (access_.paged)
            page();
        std::vector<FetchedRows> fetched = countRows();
        price();
        return fetched;
    }

private:
    bool isGet() const { return access_.kind == AccessKind::Get || access_.kind == AccessKind::MultiGet; }

    /// The values that the driver supplies to the first `fields` fields.
    std::optional<LinkedValues> driverValues(int fields) const {
        std::vector<int> from;
        std::vector<int> to;
        for (int field = 0; field < std::min<int>(fields, static_cast<int>(access_.matches.size())); ++field) {
            const FieldMatch& match = access_.matches[field];
            if (match.kind == FieldMatch::Kind::Driver && !contains(from, match.driverColumn)) {
                from.push_back(match.driverColumn);
                to.push_back(link_->toColumns[positionOf(link_->fromColumns, match.driverColumn)]);
            }
        }
        if (from.empty())
            return std::nullopt;
        return selectivity_.valuesOf(link_->from, progress_[link_->from].fetched, from, std::move(to));
    }

    void countProbes() {
        access_.probes = 1;
        if (const auto values = driverValues(entry_.fieldCount())) {
            access_.rowsIn = progress_[link_->from].fetched.rows;
            access_.probes = values->count;
        }
        for (const FieldMatch& match : access_.matches) {
            if (match.kind == FieldMatch::Kind::Operands)
                access_.probes *= static_cast<double>(match.predicate->operands.size());
        }
        access_.probes *= access_.buckets;
    }

    bool narrowsKey(const Predicate* predicate, int fields) const {
        const int matched = static_cast<int>(access_.matches.size());
        const FieldRange& range = access_.range;
        if (matched < fields && (predicate == range.low || predicate == range.high || predicate == range.prefix))
            return true;
        const auto matches = std::span(access_.matches).first(std::min(matched, fields));
        return std::ranges::count(matches, predicate, &FieldMatch::predicate) > 0;
    }

    bool wasSearched(const Predicate* predicate) const {
        return link_ && link_->from == link_->to &&
               std::ranges::count(progress_[link_->to].fetched.searched, predicate) > 0;
    }

    Restriction keyRestriction(int feed, int fields, bool withFilters) const {
        Restriction restriction = predicatesOf(context_.statement, access_, feed);
        std::erase_if(restriction.predicates, [&](const Predicate* predicate) {
            return !narrowsKey(predicate, fields) &&
                   !(withFilters && !wasSearched(predicate) &&
                     std::ranges::count(access_.filters, predicate, &ServerFilter::predicate) > 0);
        });
        if (auto values = link_ && link_->to == access_.feeds[feed].use ? driverValues(fields) : std::nullopt)
            restriction.links.push_back(std::move(*values));
        return restriction;
    }

    /// The share of the entry's rows that the first `fields` fields leave.
    double keyShare(int fields, bool withFilters) const {
        double share = 1;
        for (int feed = 0; feed < std::ssize(access_.feeds); ++feed)
            share *= selectivity_.share(access_.feeds[feed].use, keyRestriction(feed, fields, withFilters));
        return share;
    }

    /// Shares are of the whole table, but the node holds only the rows with, or without, a parent.
    void ignoreMissingRows() {
        const double held =
            ratio(size_.nodes[access_.feeds.front().node].instances, selectivity_.tableRows(access_.feeds.front().use));
        if (entry_.coverage == Coverage::Linked) {
            rowShare_ = ratio(rowShare_, held);
            fieldShare_ = ratio(fieldShare_, held);
        }
    }

    void page() {
        const double returned = size_.nodes[entry_.rowNode].instances * rowShare_ * passShare_;
        keptShare_ = sizeFirstPage(context_, access_, returned);
        if (access_.orderField < 0)
            access_.probes = std::max(1.0, access_.probes * keptShare_);
        // A merge in order needs a page from every scan, although it hands on only one.
        readShare_ = access_.orderField < 0 ? keptShare_ : std::min(1.0, keptShare_ * access_.probes);
    }

    /// All that can be tested once the feed's columns are in.
    Restriction testable(int index) const {
        const Feed& feed = access_.feeds[index];
        const auto known = [&](int column) {
            return contains(feed.columns, column) || progress_[feed.use].has({column});
        };
        Restriction restriction = predicatesOf(context_.statement, access_, index);
        std::erase_if(restriction.predicates, [&](const Predicate* each) {
            return !known(each->column) && !narrowsKey(each, entry_.fieldCount());
        });
        if (auto values = link_ && link_->to == feed.use ? driverValues(entry_.fieldCount()) : std::nullopt)
            restriction.links.push_back(std::move(*values));
        for (const Link& link : context_.statement.links) {
            const UseProgress& source = progress_[link.from];
            if (usesLinks_ && link.to == feed.use && source.has(link.fromColumns) &&
                std::ranges::all_of(link.toColumns, known))
                restriction.links.push_back(
                    selectivity_.valuesOf(link.from, source.fetched, link.fromColumns, link.toColumns));
        }
        std::ranges::stable_sort(restriction.links, std::greater{},
                                 [](const LinkedValues& each) { return each.columns.size(); });
        return restriction;
    }

    /// The share of the feed's rows that pass what neither the key nor the join to its parent feed has settled.
    double residualShare(int index, Restriction restriction) const {
        const Feed& feed = access_.feeds[index];
        Restriction settled = keyRestriction(index, entry_.fieldCount(), false);
        if (index == 0 && access_.completes) {
            std::erase_if(restriction.predicates,
                          [&](const Predicate* each) { return progress_[feed.use].hasTested(each); });
            return selectivity_.share(feed.use, {restriction.predicates});
        }
        if (index > 0) {
            const std::vector<int>& joined = joinColumns(htable_, access_, index).first;
            for (Restriction* each : {&restriction, &settled}) {
                std::erase_if(each->predicates,
                              [&](const Predicate* predicate) { return contains(joined, predicate->column); });
                std::erase_if(each->links, [&](const LinkedValues& link) { return containsAll(joined, link.columns); });
            }
        }
        const bool ownBranch = index == 0 && access_.alternative >= 0;
        return ratio(selectivity_.share(feed.use, restriction), selectivity_.share(feed.use, settled)) *
               (ownBranch ? 1 : selectivity_.alternativesShare(feed.use));
    }

    double fanOut(int index) const {
        const Feed& feed = access_.feeds[index];
        return htable_.nodes[feed.node].parent == access_.feeds[feed.parent].node ? size_.nodes[feed.node].perParent
                                                                                  : 1;
    }

    std::vector<FetchedRows> countRows() {
        const int feeds = static_cast<int>(access_.feeds.size());
        std::vector<Restriction> restrictions(feeds);
        std::vector<double> kept(feeds, 1.0);
        for (int feed = feeds - 1; feed >= 0; --feed) {
            restrictions[feed] = testable(feed);
            kept[feed] *= residualShare(feed, restrictions[feed]);
            if (access_.feeds[feed].required)
                kept[access_.feeds[feed].parent] *= std::min(1.0, fanOut(feed) * kept[feed]);
        }
        std::vector<FetchedRows> fetched;
        const Feed& first = access_.feeds.front();
        const double found = size_.nodes[first.node].instances * fieldShare_ * keptShare_;
        if (access_.completes) {
            fetched.push_back(progress_[first.use].fetched);
            fetched.back().rows = std::min(found, fetched.back().rows) * kept.front();
        } else {
            fetched.push_back(selectivity_.fetched(first.use, restrictions.front(), found * kept.front()));
        }
        for (int index = 1; index < feeds; ++index) {
            const Feed& feed = access_.feeds[index];
            const auto [own, parents] = joinColumns(htable_, access_, index);
            LinkedValues parentValues =
                selectivity_.valuesOf(access_.feeds[feed.parent].use, fetched[feed.parent], parents, own);
            const double matches = fanOut(index) * kept[index];
            const double rows = parentValues.count * (feed.required ? std::max(1.0, matches) : matches);
            restrictions[index].links = {std::move(parentValues)};
            fetched.push_back(selectivity_.fetched(feed.use, restrictions[index], rows));
        }
        for (int feed = 0; feed < feeds; ++feed)
            access_.feeds[feed].rows = fetched[feed].rows;
        return fetched;
    }

    /// Whether the node's rows lie within the key range: a scan also passes the child rows between its own.
    bool isInRange(const Node& node) const {
        if (isGet() || node.rowNode == entry_.rowNode)
            return node.rowNode == entry_.rowNode;
        const int fixed = std::max(1, static_cast<int>(access_.matches.size()) + (access_.range.any() ? 1 : 0));
        const auto same = [](const KeyField& one, const KeyField& other) {
            return one.node == other.node && one.column == other.column && one.constant == other.constant;
        };
        return std::ssize(node.key.fields) >= fixed &&
               std::ranges::equal(std::span(node.key.fields).first(fixed), std::span(entry_.key.fields).first(fixed),
                                  same);
    }

    struct FamilyLoad {
        double passedBytes = 0; ///< In the key range.
        double wantedBytes = 0;
        bool read = false;
        bool essential = false;
    };

    std::vector<FamilyLoad> familyLoads(double& wantedCells) const {
        std::vector<FamilyLoad> loads(htable_.families.size());
        for (size_t index = 0; index < htable_.nodes.size(); ++index) {
            const Node& node = htable_.nodes[index];
            for (size_t cell = 0; isInRange(node) && cell < node.cells.size(); ++cell)
                loads[node.cells[cell].family].passedBytes +=
                    size_.nodes[index].instances * rowShare_ * readShare_ * size_.nodes[index].cellBytes[cell];
        }
        for (const auto [index, cell] : access_.cells) {
            const Node& node = htable_.nodes[index];
            const bool cut = !entry_.qualifierKey.empty() && node.qualifierKey.size() >= entry_.qualifierKey.size();
            const double instances =
                size_.nodes[index].instances * (cut ? fieldShare_ : rowShare_) * readShare_ * passShare_;
            FamilyLoad& load = loads[node.cells[cell].family];
            load.read = true;
            load.wantedBytes += instances * size_.nodes[index].cellBytes[cell];
            wantedCells += instances * size_.nodes[index].cellShare[cell];
        }
        for (const ServerFilter& filter : access_.filters)
            loads[htable_.nodes[filter.cell.node].cells[filter.cell.cell].family].essential = true;
        return loads;
    }

    void priceFamily(int family, const FamilyLoad& load, double rows, double entries) {
        const FamilySize& size = size_.families[family];
        Cost& cost = access_.cost;
        if (size.bytes <= 0)
            return;
        // A block closes after the cell that fills it. A random key more often lands in a full block than in the last.
        const double block = htable_.families[family].settings.blockSize + size.bytes / size.cells / 2;
        const double perRegion = size.bytes / size_.regions;
        const double lastBlock = std::fmod(perRegion, block);
        const double landedIn = ((perRegion - lastBlock) * block + lastBlock * lastBlock) / perRegion;

        // Within a row that spans blocks, the scanner seeks past what is not wanted.
        double walked = std::min(load.passedBytes, load.wantedBytes / std::max(passShare_, 1e-9) + rows * block);
        if (!access_.filters.empty() && !load.essential && !isGet() &&
            !chooseCells(htable_, access_).filtersQualifiers) {
            const double blocks = walked / block;
            walked = block * occupied(blocks, rows * passShare_) +
                     std::max(0.0, load.wantedBytes - rows * passShare_ * block);
            walked = std::min(walked, load.passedBytes);
            entries = std::min(entries, rows * passShare_);
            lazyRows_ = rows * passShare_;
        } else if (isGet() && htable_.families[family].settings.bloom != Bloom::None) {
            entries = std::min(entries, rows * ratio(size.rows, size_.nodes[entry_.rowNode].instances));
        }
        const double extra = entries * landedIn * (1 - ratio(walked, entries * perRegion));
        constexpr double reverseRereads = 3;
        const double bytes = walked * (access_.reverse ? reverseRereads : 1) + extra;
        cost.seeks += entries;
        cost.files += std::max(entries, isGet() ? 0 : cost.regions);
        cost.blocks += std::max(entries, bytes / block);
        cost.blockBytes += bytes * size.encodedShare;
    }

    /// A scan that names its columns takes its start key for a row, and counts that too.
    bool startsOnPhantomRow() const {
        size_t cells = 0;
        for (const Node& node : htable_.nodes)
            cells += node.cells.size();
        const bool named =
            access_.cells.size() < cells &&
            std::ranges::all_of(access_.cells, [&](CellRef cell) { return htable_.nodes[cell.node].prefix.empty(); });
        return named && !isGet() && !access_.reverse && (!access_.matches.empty() || access_.range.low);
    }

    void price() {
        double rows = 0;
        for (size_t node = 0; node < htable_.nodes.size(); ++node) {
            if (htable_.nodes[node].hasOwnRows() && isInRange(htable_.nodes[node]))
                rows += size_.nodes[node].instances * rowShare_ * readShare_;
        }
        const double probes = access_.probes;
        if (isGet())
            rows = std::min(rows, probes);
        double wantedCells = 0;
        const std::vector<FamilyLoad> loads = familyLoads(wantedCells);
        Cost& cost = access_.cost = {};
        const double crossed =
            (size_.regions - 1) * ratio(rows, size_.rows) * (1 - ratio(probes - 1, size_.regions - 1));
        cost.regions = isGet() ? occupied(size_.regions, probes) : probes + crossed;
        double rowsWithCells = 0;
        for (int family = 0; family < std::ssize(loads); ++family) {
            if (loads[family].read)
                priceFamily(family, loads[family], rows, probes);
            cost.resultBytes += loads[family].wantedBytes;
            rowsWithCells += loads[family].read ? size_.families[family].rows * rowShare_ * readShare_ : 0;
        }
        // A scan never sees the rows that have no cell in the families it opens.
        if (!isGet())
            rows = std::min(rows, rowsWithCells);
        cost.resultBytes += wantedCells * (cellResultBytes - cellFrameBytes);
        cost.rowsScanned = rows + lazyRows_ + (startsOnPhantomRow() ? probes : 0);
        cost.rowsReversed = access_.reverse ? rows : 0;
        for (const Feed& feed : access_.feeds) {
            const bool ownRows = &feed == &access_.feeds.front() ||
                                 (htable_.nodes[feed.node].hasOwnRows() && feed.node != entry_.rowNode);
            cost.rowsReturned +=
                ownRows ? size_.nodes[htable_.nodes[feed.node].rowNode].instances * rowShare_ * readShare_ * passShare_
                        : 0;
        }
        const HardwareProfile& hardware = context_.analysis.scenario->hardware;
        if (isGet()) {
            cost.rowsReturned = std::min(cost.rowsReturned, probes);
            cost.rpcs = occupied(std::min<double>(hardware.servers, size_.regions), probes);
        } else {
            cost.scanners = cost.regions;
            const double batches = std::max((cost.resultBytes + wantedCells * cellHeapBytes) / batchHeapBytes,
                                            cost.blockBytes / batchBlockBytes);
            // After four blocks a scanner ends its batch, to go over from single reads to streaming.
            constexpr double streamAfterBlocks = 5;
            const double switches = cost.blocks > streamAfterBlocks * cost.seeks ? cost.regions : 0;
            cost.rpcs = cost.regions + switches + std::max(0.0, batches - cost.regions / 2);
        }
        cost.ms = clusterMs(cost, hardware, size_.missShare);
    }

    const PlanningContext& context_;
    const Selectivity& selectivity_;
    const std::vector<UseProgress>& progress_;
    Access& access_;
    const Link* link_;
    bool usesLinks_;
    const HTableLayout& htable_;
    const HTableSize& size_;
    const Node& entry_;
    int rowFields_;

    double rowShare_ = 1;   ///< Of the HBase rows, those in the key range.
    double fieldShare_ = 1; ///< Of the entry's rows, those in the key and qualifier ranges.
    double passShare_ = 1;  ///< Of the rows in range, those that pass the server's filters.
    double readShare_ = 1;  ///< Of the rows in range, those read before an early stop.
    double keptShare_ = 1;  ///< And those handed on.
    double lazyRows_ = 0;   ///< HBase counts a row again when it reads its other families.
};

} // namespace

double sizeFirstPage(const PlanningContext& context, Access& access, double rows) {
    const double perResult = rows / std::max(context.joinedRows, 1e-9);
    constexpr double noise = 1.02;
    access.pageRows = perResult > noise ? perResult * pageMargin : std::min(perResult * noise, 1.0);
    const double page = std::max(1.0, std::ceil(context.selectivity.wantedRows() * access.pageRows));
    return rows > page ? page / rows : 1;
}

std::vector<FetchedRows> estimateAccess(const PlanningContext& context, const std::vector<UseProgress>& progress,
                                        Access& access, const Link* link, bool planIsPaged) {
    return AccessEstimator(context, progress, access, link, planIsPaged).estimate();
}

} // namespace rowsmith
