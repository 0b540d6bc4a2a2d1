#include "engine/sample/sizes.h"

#include "model/assume/table_roles.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace rowsmith {
namespace {

constexpr double bytesPerRow = 4096;
constexpr double smallTableRows = 1000;
constexpr double leastFanOut = 10;
constexpr double fewestParents = 3;

class Shrinker {
public:
    Shrinker(const Schema& schema, const Statistics& statistics, double total)
        : schema_(schema), statistics_(statistics), order_(parentsFirst(schema)), lookups_(findLookupTables(schema)) {
        std::ranges::reverse(order_);
        for (const TableStatistics& table : statistics.tables) {
            double bytes = 0;
            for (const ColumnStatistics& column : table.columns)
                bytes += column.width * (1 - column.nullShare);
            weights_.push_back(std::max(1.0, bytes / bytesPerRow));
        }
        fewRows_ = std::clamp(total / (5.0 * static_cast<double>(order_.size())), 1.0, 100.0);
        // Lookup tables may take a quarter of the sample.
        while (lookupRows_ > 1 && lookupCost() > total / 4)
            lookupRows_ = std::floor(lookupRows_ * 0.8);
    }

    std::vector<double> sizes(double factor) const {
        std::vector<double> sizes(order_.size());
        std::vector<double> needed(order_.size());                   // To keep each child's fan-out from growing.
        std::vector<std::optional<double>> supported(order_.size()); // The most that leaves each a fair fan-out.
        for (const int table : order_) {
            const double rows = rowsOf(table);
            const double few = fewRows_ / weights_[table];
            const double least =
                lookups_[table] ? lookupRows_ : std::max(supported[table].value_or(few), std::min(few, fewestParents));
            sizes[table] = std::min(rows, std::max(1.0, std::round(std::max({rows * factor, least, needed[table]}))));
            for (const ForeignKey& key : schema_.tables[table].foreignKeys) {
                if (!hasColumns(key) || key.table == table || rows == 0 || rowsOf(key.table) == 0)
                    continue;
                const double fanOut = rows / rowsOf(key.table);
                needed[key.table] = std::max(needed[key.table], sizes[table] / std::max(1.0, fanOut));
                supported[key.table] = std::min(supported[key.table].value_or(smallTableRows),
                                                sizes[table] / std::clamp(fanOut, 1.0, leastFanOut));
            }
        }
        return sizes;
    }

    double cost(const std::vector<double>& sizes) const {
        double sum = 0;
        for (size_t table = 0; table < sizes.size(); ++table)
            sum += sizes[table] * weights_[table];
        return sum;
    }

private:
    double rowsOf(int table) const { return std::ceil(statistics_.tables[table].rows); }

    double lookupCost() const {
        double sum = 0;
        for (const int table : order_)
            sum += lookups_[table] ? std::min(rowsOf(table), lookupRows_) * weights_[table] : 0;
        return sum;
    }

    const Schema& schema_;
    const Statistics& statistics_;
    std::vector<int> order_; ///< Children first.
    std::vector<bool> lookups_;
    std::vector<double> weights_;
    double fewRows_ = 1;
    double lookupRows_ = smallTableRows;
};

} // namespace

std::vector<double> sampleSizes(const Schema& schema, const Statistics& statistics, int64_t total) {
    const auto budget = static_cast<double>(total);
    const Shrinker shrinker(schema, statistics, budget);
    // The factor's logarithm is found by halving.
    double low = -60;
    double high = 0;
    if (shrinker.cost(shrinker.sizes(1)) <= budget)
        return shrinker.sizes(1);
    for (int step = 0; step < 32; ++step) {
        const double middle = (low + high) / 2;
        (shrinker.cost(shrinker.sizes(std::exp(middle))) <= budget ? low : high) = middle;
    }
    return shrinker.sizes(std::exp(low));
}

} // namespace rowsmith
