#include "model/assume/table_roles.h"
#include "model/statistics.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

namespace rowsmith {
namespace {

// A set of columns is a mask over the positions of those asked about. More than this many add nothing worth knowing.
constexpr int mostColumns = 32;
using Mask = uint32_t;

class Combiner {
public:
    Combiner(const Schema& schema, const Statistics& statistics, int table, std::span<const int> columns, int depth)
        : schema_(schema), statistics_(statistics), table_(schema.tables[table]), known_(statistics.tables[table]),
          depth_(depth) {
        for (const int column : columns) {
            if (count_ < mostColumns && bit(column) == 0)
                columns_[count_++] = column;
        }
    }

    double all() const { return count_ == 0 ? 1 : distinct(~Mask{0} >> (mostColumns - count_)); }

private:
    /// Columns whose combinations are known together, from a measurement or from the table that they refer to.
    struct Piece {
        Mask columns = 0;
        const CombinationFact* fact = nullptr;
        const ForeignKey* key = nullptr;
    };

    Mask bit(int column) const {
        const auto position = std::find(columns_.begin(), columns_.begin() + count_, column) - columns_.begin();
        return position < count_ ? Mask{1} << position : 0;
    }

    Mask maskOf(const std::vector<int>& columns) const {
        Mask mask = 0;
        for (const int column : columns)
            mask |= bit(column);
        return mask;
    }

    bool covers(Mask set, const std::vector<int>& columns) const {
        return !columns.empty() && std::ranges::all_of(columns, [&](int column) { return (bit(column) & set) != 0; });
    }

    const ColumnStatistics& first(Mask set) const { return known_.columns[columns_[std::countr_zero(set)]]; }

    double filledRows(Mask set) const {
        double nullShare = 0;
        for (; set != 0; set &= set - 1)
            nullShare = std::max(nullShare, first(set).nullShare);
        return std::max(1.0, known_.rows * (1 - nullShare));
    }

    bool isKey(Mask set) const {
        return covers(set, table_.primaryKey) || std::ranges::any_of(table_.indexes, [&](const Index& each) {
                   return each.unique && covers(set, each.columns);
               });
    }

    Piece largestPiece(Mask set, Mask covered) const {
        Piece best;
        const auto offer = [&](const Piece& piece) {
            if (std::popcount(piece.columns) > 1 &&
                std::popcount(piece.columns & ~covered) > std::popcount(best.columns & ~covered))
                best = piece;
        };
        for (const CombinationFact& fact : table_.combinations) {
            if (covers(set, fact.columns))
                offer({.columns = maskOf(fact.columns), .fact = &fact});
        }
        constexpr int deepest = 8; // Foreign keys may run in a circle.
        for (const ForeignKey& key : table_.foreignKeys) {
            if (key.columns.size() > 1 && hasColumns(key) && depth_ < deepest)
                offer({.columns = maskOf(key.columns) & set, .key = &key});
        }
        return best;
    }

    double distinct(const Piece& piece) const {
        const double rows = filledRows(piece.columns);
        if (piece.fact)
            return std::clamp(piece.fact->distinct, 1.0, rows);
        std::array<int, mostColumns> references{};
        size_t count = 0;
        double product = 1;
        for (size_t i = 0; i < piece.key->columns.size() && count < references.size(); ++i) {
            if (const Mask column = bit(piece.key->columns[i]) & piece.columns) {
                references[count++] = piece.key->references[i];
                product *= first(column).distinct;
            }
        }
        const double offered =
            Combiner(schema_, statistics_, piece.key->table, {references.data(), count}, depth_ + 1).all();
        return distinctAmong(rows, std::min(offered, product));
    }

    double distinct(Mask set) const {
        if (std::popcount(set) <= 1)
            return set == 0 ? 1 : first(set).distinct;
        const double rows = filledRows(set);
        if (isKey(set))
            return rows;
        double product = 1;
        double atLeast = 1;
        Mask covered = 0;
        for (Piece piece = largestPiece(set, 0); piece.columns != 0; piece = largestPiece(set, covered)) {
            const double together = distinct(piece);
            if (piece.columns == set)
                return together;
            // Where two pieces overlap, the second only adds its share under each value of the common columns.
            product *= std::max(1.0, together / distinct(piece.columns & covered));
            atLeast = std::max(atLeast, together);
            covered |= piece.columns;
        }
        for (Mask rest = set & ~covered; rest != 0; rest &= rest - 1) {
            product *= first(rest).distinct;
            atLeast = std::max(atLeast, first(rest).distinct);
        }
        double atMost = rows;
        for (const CombinationFact& fact : table_.combinations) {
            if ((maskOf(fact.columns) & set) == set && !table_.anyNullable(fact.columns))
                atMost = std::min(atMost, std::max(1.0, fact.distinct));
        }
        return std::min(atMost, std::max(atLeast, distinctAmong(rows, product)));
    }

    const Schema& schema_;
    const Statistics& statistics_;
    const Table& table_;
    const TableStatistics& known_;
    int depth_;
    std::array<int, mostColumns> columns_{};
    int count_ = 0;
};

} // namespace

double distinctAmong(double draws, double choices) {
    if (draws >= 8 * choices)
        return std::max(1.0, choices);
    if (choices >= 1000 * draws)
        return std::max(1.0, draws);
    return std::max(1.0, -choices * std::expm1(-draws / choices));
}

double distinctCombinations(const Schema& schema, const Statistics& statistics, int table,
                            const std::vector<int>& columns) {
    if (columns.size() == 1)
        return statistics.tables[table].columns[columns.front()].distinct;
    return Combiner(schema, statistics, table, columns, 0).all();
}

} // namespace rowsmith
