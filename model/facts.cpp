#include "model/facts.h"

#include "model/assume/limits.h"
#include "model/mix.h"
#include "model/value_hash.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace rowsmith {
namespace {

/// Counts the different values in a stream of hashes, and how often the most common one comes.
///
/// It keeps exact counts for the hashes below a threshold, which halves whenever they become too many. From then on
/// a row of counters in the manner of Boyer and Moore's majority vote finds frequent values among the rest.
class ValueCounter {
public:
    void add(uint64_t hash) {
        if (hash <= threshold_)
            count(hash, 1);
        else
            vote(hash, 1);
    }

    double distinct() const { return std::ldexp(static_cast<double>(used_), halvings_); }

    double top() const {
        int64_t top = 0;
        for (const auto* slots : {&slots_, &votes_}) {
            for (const Slot& slot : *slots)
                top = std::max(top, slot.count);
        }
        return static_cast<double>(top);
    }

private:
    struct Slot {
        uint64_t hash = 0;
        int64_t count = 0;
    };

    static constexpr size_t mostValues = 16384;
    static constexpr size_t voteSlots = 4096;

    void count(uint64_t hash, int64_t times) {
        size_t at = hash & (slots_.size() - 1);
        while (slots_[at].count != 0 && slots_[at].hash != hash)
            at = (at + 1) & (slots_.size() - 1);
        used_ += slots_[at].count == 0 ? 1 : 0;
        slots_[at] = {hash, slots_[at].count + times};
        if (used_ * 2 > slots_.size())
            makeRoom();
    }

    void makeRoom() {
        const bool full = used_ > mostValues;
        if (full) {
            threshold_ /= 2;
            ++halvings_;
            votes_.resize(voteSlots);
        }
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * (full ? 1 : 2)));
        used_ = 0;
        for (const Slot& slot : old) {
            if (slot.count != 0)
                slot.hash <= threshold_ ? count(slot.hash, slot.count) : vote(slot.hash, slot.count);
        }
    }

    void vote(uint64_t hash, int64_t times) {
        Slot& slot = votes_[hash % voteSlots];
        slot.count += slot.hash == hash ? times : -times;
        if (slot.count < 0)
            slot = {hash, -slot.count};
    }

    std::vector<Slot> slots_{16};
    std::vector<Slot> votes_;
    size_t used_ = 0;
    uint64_t threshold_ = UINT64_MAX;
    int halvings_ = 0;
};

class ColumnMeter {
public:
    /// Returns the value's hash under the column's collation.
    uint64_t add(const Value& value, const Column& column) {
        const uint64_t hash = hashValue(value, column.collation);
        values_.add(hash);
        ++filled_;
        if (const auto* text = std::get_if<std::string>(&value))
            bytes_ += static_cast<double>(text->size());
        else if (const auto* blob = std::get_if<Blob>(&value))
            bytes_ += static_cast<double>(blob->bytes.size());
        if (const auto number = numberOf(value, column.type); number && std::isfinite(*number)) {
            lowest_ = std::min(lowest_.value_or(*number), *number);
            highest_ = std::max(highest_.value_or(*number), *number);
        }
        return hash;
    }

    ColumnFacts facts(const Type& type, double rows, bool unique) const {
        ColumnFacts facts{.nullShare = 1 - filled_ / rows, .lowest = lowest_, .highest = highest_};
        facts.distinct = unique ? filled_ : std::min(values_.distinct(), filled_);
        facts.topShare = values_.top() / rows;
        if (filled_ > 0 &&
            (type.kind == TypeKind::Text || type.kind == TypeKind::Json || type.kind == TypeKind::Binary))
            facts.width = bytes_ / filled_;
        return facts;
    }

private:
    ValueCounter values_;
    double filled_ = 0;
    double bytes_ = 0;
    std::optional<double> lowest_;
    std::optional<double> highest_;
};

/// The sets that plans look rows up by: composite foreign keys, and the starts of keys and indexes.
std::vector<CombinationFact> combinationsToMeasure(const Table& table) {
    std::set<std::vector<int>> sets;
    const auto addStarts = [&](const std::vector<int>& columns) {
        for (int size = 2; size <= std::ssize(columns); ++size) {
            std::vector<int> start(columns.begin(), columns.begin() + size);
            std::ranges::sort(start);
            if (!table.isUnique(start, true))
                sets.insert(std::move(start));
        }
    };
    addStarts(table.primaryKey);
    for (const ForeignKey& key : table.foreignKeys)
        addStarts(key.columns);
    for (const Index& index : table.indexes)
        addStarts(index.columns);
    std::vector<CombinationFact> combinations;
    combinations.reserve(sets.size());
    for (const std::vector<int>& columns : sets)
        combinations.push_back({columns});
    return combinations;
}

void measureTable(Table& table, int index, const RowSource& source, const std::function<void()>& afterRow) {
    table.combinations = combinationsToMeasure(table);
    std::vector<ColumnMeter> meters(table.columns.size());
    std::vector<ValueCounter> counters(table.combinations.size());
    std::vector<uint64_t> hashes(table.columns.size());
    double rows = 0;
    source.forEachRow(index, [&](const Row& row) {
        for (size_t i = 0; i < meters.size(); ++i)
            hashes[i] = isNull(row[i]) ? 0 : meters[i].add(row[i], table.columns[i]);
        for (size_t i = 0; i < counters.size(); ++i) {
            uint64_t hash = 1;
            for (const int column : table.combinations[i].columns)
                hash = hash == 0 || hashes[column] == 0 ? 0 : mix(hash + hashes[column]);
            if (hash != 0)
                counters[i].add(hash);
        }
        ++rows;
        afterRow();
    });
    table.rows = rows;
    for (int i = 0; i < std::ssize(meters); ++i)
        table.columns[i].facts =
            rows > 0 ? meters[i].facts(table.columns[i].type, rows, table.isUnique({i}, true)) : ColumnFacts{};
    for (size_t i = 0; i < counters.size(); ++i)
        table.combinations[i].distinct = std::min(counters[i].distinct(), rows);
    std::erase_if(table.combinations, [](const CombinationFact& fact) { return fact.distinct == 0; });
}

} // namespace

void measureFacts(Schema& schema, const RowSource& source, const Progress& progress) {
    std::vector<Table> tables = schema.tables;
    double total = 1;
    for (int table = 0; table < std::ssize(tables); ++table)
        total += static_cast<double>(source.rowCount(table));
    int64_t done = 0;
    for (int table = 0; table < std::ssize(tables); ++table) {
        measureTable(tables[table], table, source, [&] {
            if (done++ % 8192 == 0)
                progress.report("Measuring rows", static_cast<double>(done) / total);
        });
    }
    schema.tables = std::move(tables);
}

} // namespace rowsmith
