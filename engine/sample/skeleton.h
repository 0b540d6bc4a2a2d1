#pragma once

#include "engine/sample/deal.h"
#include "engine/sample/domains.h"
#include "model/progress.h"

#include <span>
#include <unordered_set>
#include <vector>

namespace rowsmith {

/// A table's rows as codes, by column.
struct TableCodes {
    size_t rows = 0;
    std::vector<std::vector<Code>> columns;

    /// Of one row's codes in these columns; 0 if one of them is NULL.
    uint64_t hash(size_t row, std::span<const int> positions) const;
    std::unordered_set<uint64_t> hashes(std::span<const int> positions) const;
    void keepRows(const std::vector<bool>& kept);
};

/// Generated rows before they have values. Keys and foreign keys are settled here, where values are small numbers.
struct Skeleton {
    const Schema& schema;
    const Statistics& statistics;
    const Domains& domains;
    std::vector<TableCodes> tables;
};

/// Fills `skeleton.tables` so that every key and foreign key holds. A table gets fewer rows than its statistics say
/// only where its constraints leave no room for more.
void buildSkeleton(Skeleton& skeleton, uint64_t seed, const Progress& progress);

} // namespace rowsmith
