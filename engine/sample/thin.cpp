#include "engine/sample/thin.h"

#include "engine/sample/random.h"
#include "engine/sample/sizes.h"
#include "model/assume/table_roles.h"
#include "model/facts.h"
#include "model/value_hash.h"

#include <algorithm>

#include <optional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace rowsmith {
namespace {

/// Candidates are taken by rising rank. A child has its owner's rank, so that a family is taken together.
struct Candidate {
    double rank = 0;
    uint64_t tieBreak = 0;
    int table = 0;
    Row row;

    bool operator<(const Candidate& other) const {
        return std::tie(rank, table, tieBreak) < std::tie(other.rank, other.table, other.tieBreak);
    }
};

/// Keeps the lowest-ranked of a stream.
class Shortlist {
public:
    explicit Shortlist(double size) : size_(static_cast<size_t>(size)) {}

    void offer(double rank, uint64_t tieBreak, int table, const Row& row) {
        if (size_ == 0 || (heap_.size() == size_ && heap_.front() < Candidate{rank, tieBreak, table}))
            return;
        if (heap_.size() == size_) {
            std::pop_heap(heap_.begin(), heap_.end());
            heap_.pop_back();
        }
        heap_.push_back({rank, tieBreak, table, row});
        std::push_heap(heap_.begin(), heap_.end());
    }

    std::vector<Candidate> sorted() && {
        std::sort_heap(heap_.begin(), heap_.end());
        return std::move(heap_);
    }

private:
    size_t size_;
    std::vector<Candidate> heap_;
};

uint64_t hashOf(const Table& table, const std::vector<int>& columns, const Row& values) {
    uint64_t hash = 0;
    for (size_t i = 0; i < columns.size(); ++i)
        hash = mix(hash + hashValue(values[i], table.column(columns[i]).collation));
    return hash;
}

class Thinner {
public:
    Thinner(const Schema& schema, const RowSource& source, const SampleOptions& options, const Progress& progress)
        : schema_(schema), source_(source), progress_(progress), budget_(options.rows), random_(options.seed),
          candidates_(schema.tables.size()), tables_(schema.tables.size()), taken_(schema.tables.size()) {
        for (int table = 0; table < std::ssize(schema.tables); ++table) {
            counts_.push_back(static_cast<double>(source.rowCount(table)));
            identities_.push_back(schema.tables[table].identity());
        }
        Schema actual = schema;
        resizeTables(actual, counts_);
        sizes_ = sampleSizes(actual, completeStatistics(actual), options.rows);
    }

    std::vector<std::vector<Row>> run() {
        for (const int table : parentsFirst(schema_))
            shortlist(table);
        std::vector<Candidate*> queue;
        for (std::vector<Candidate>& candidates : candidates_) {
            // No table is left empty.
            if (!candidates.empty())
                take(candidates.front(), budget_);
            for (Candidate& candidate : candidates)
                queue.push_back(&candidate);
        }
        std::ranges::sort(queue, [](const Candidate* one, const Candidate* other) { return *one < *other; });
        constexpr int mostMisfits = 20;
        int misfits = 0;
        for (size_t i = 0; i < queue.size() && total_ < budget_ && misfits < mostMisfits; ++i) {
            if (i % 1024 == 0)
                progress_.report("Choosing rows", static_cast<double>(total_) / static_cast<double>(budget_));
            misfits += take(*queue[i], budget_ - total_) ? 0 : 1;
        }
        return std::move(tables_);
    }

private:
    double share(int table) const { return counts_[table] > 0 ? sizes_[table] / counts_[table] : 1; }

    /// The foreign key to the parent that is thinned most; among equals, one in the primary key, then the largest.
    const ForeignKey* ownerOf(int index) const {
        const Table& table = schema_.tables[index];
        const auto claim = [&](const ForeignKey& key) {
            const bool naming =
                !table.primaryKey.empty() && std::ranges::count(key.columns, table.primaryKey.front()) > 0;
            return std::tuple(share(key.table) < 1.5 * share(index), naming, counts_[key.table]);
        };
        const ForeignKey* owner = nullptr;
        for (const ForeignKey& key : table.foreignKeys) {
            if (hasColumns(key) && !candidates_[key.table].empty() && share(key.table) < 1 &&
                (!owner || claim(key) > claim(*owner)))
                owner = &key;
        }
        return share(index) < 1 ? owner : nullptr;
    }

    /// The values that the row refers to, fitted to the parent's columns; nothing if it refers to no row.
    std::optional<Row> referenceOf(const Row& row, const ForeignKey& key) const {
        Row values;
        for (size_t i = 0; i < key.columns.size(); ++i) {
            auto value = fitValue(row[key.columns[i]], schema_.tables[key.table].column(key.references[i]).type);
            if (!value || isNull(*value))
                return std::nullopt;
            values.push_back(std::move(*value));
        }
        return values;
    }

    void shortlist(int table) {
        const ForeignKey* owner = ownerOf(table);
        std::unordered_map<uint64_t, double> ownerRanks;
        if (owner) {
            for (const Candidate& parent : candidates_[owner->table])
                ownerRanks.emplace(
                    hashOf(schema_.tables[owner->table], owner->references, project(parent.row, owner->references)),
                    parent.rank);
        }
        // Where the owner keeps far more of its rows than this table can, its families are too large to take whole.
        const double familyShare =
            owner && share(table) < share(owner->table) / 1.5 ? share(table) / share(owner->table) : 1;
        Shortlist list(owner ? 2 * sizes_[table] + 20 : sizes_[table]);
        int64_t read = 0;
        source_.forEachRow(table, [&](const Row& row) {
            if (read++ % 8192 == 0)
                progress_.report("Reading " + schema_.tables[table].name, static_cast<double>(read) / counts_[table]);
            const double chance = random_.fraction();
            double rank = share(table) < 1 ? chance / share(table) : 0;
            if (const auto reference = owner ? referenceOf(row, *owner) : std::nullopt) {
                const auto found = ownerRanks.find(hashOf(schema_.tables[owner->table], owner->references, *reference));
                constexpr double lastResort = 100;
                rank = found != ownerRanks.end() && chance < familyShare ? found->second : lastResort + rank;
            }
            list.offer(rank, random_.next(), table, row);
        });
        candidates_[table] = std::move(list).sorted();
        const auto spare =
            std::ranges::find_if(candidates_[table], [](const Candidate& each) { return each.rank >= 2; });
        if (owner && spare != candidates_[table].end())
            candidates_[table].erase(spare == candidates_[table].begin() ? spare + 1 : spare, candidates_[table].end());
    }

    uint64_t identityOf(int table, const Row& row) const {
        return hashOf(schema_.tables[table], identities_[table], project(row, identities_[table]));
    }

    /// Takes the row and all that it refers to, or nothing if they are more than `room`.
    bool take(const Candidate& candidate, int64_t room) {
        std::vector<std::pair<int, Row>> added;
        const auto add = [&](int table, const Row& row) {
            if (taken_[table].insert(identityOf(table, row)).second)
                added.emplace_back(table, row);
        };
        add(candidate.table, candidate.row);
        for (size_t i = 0; i < added.size() && std::ssize(added) <= room; ++i) {
            for (const ForeignKey& key : schema_.tables[added[i].first].foreignKeys) {
                const auto reference = hasColumns(key) ? referenceOf(added[i].second, key) : std::nullopt;
                const bool byIdentity = key.references == identities_[key.table];
                if (!reference || (byIdentity && taken_[key.table].contains(
                                                     hashOf(schema_.tables[key.table], key.references, *reference))))
                    continue;
                // MySQL lets a foreign key refer to columns that are not unique; one parent is enough.
                bool found = false;
                source_.forEachMatch(key.table, key.references, *reference, [&](const Row& parent) {
                    if (!std::exchange(found, true))
                        add(key.table, parent);
                });
            }
        }
        const bool fits = std::ssize(added) <= room;
        for (auto& [table, row] : added) {
            if (fits)
                tables_[table].push_back(std::move(row));
            else
                taken_[table].erase(identityOf(table, row));
        }
        total_ += fits ? std::ssize(added) : 0;
        return fits;
    }

    const Schema& schema_;
    const RowSource& source_;
    const Progress& progress_;
    int64_t budget_;
    int64_t total_ = 0;
    Random random_;
    std::vector<double> counts_;
    std::vector<double> sizes_;
    std::vector<std::vector<int>> identities_;
    std::vector<std::vector<Candidate>> candidates_;
    std::vector<std::vector<Row>> tables_;
    std::vector<std::unordered_set<uint64_t>> taken_;
};

} // namespace

std::vector<std::vector<Row>> thinRows(const Schema& schema, const RowSource& source, const SampleOptions& options,
                                       const Progress& progress) {
    int64_t total = 0;
    for (int table = 0; table < std::ssize(schema.tables); ++table)
        total += source.rowCount(table);
    if (total > options.rows)
        return Thinner(schema, source, options, progress).run();
    std::vector<std::vector<Row>> tables(schema.tables.size());
    int64_t read = 0;
    for (int table = 0; table < std::ssize(tables); ++table) {
        source.forEachRow(table, [&](const Row& row) {
            if (read++ % 8192 == 0)
                progress.report("Reading rows", static_cast<double>(read) / static_cast<double>(total));
            tables[table].push_back(row);
        });
    }
    return tables;
}

} // namespace rowsmith
