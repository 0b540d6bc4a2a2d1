#pragma once

#include "model/schema.h"

#include <vector>

namespace rowsmith {

/// ColumnFacts with every gap filled.
struct ColumnStatistics {
    double distinct = 1;
    double nullShare = 0;
    double width = 8; ///< Mean bytes of a value that is not NULL: as given for text and binary, else as displayText.
    double topShare = 0;
    double lowest = 0; ///< Equal to `highest` where the type has no range.
    double highest = 0;
    bool rising = false; ///< New rows have ever larger values: a sequence, or the time of the write.
    bool counts = false; ///< It ends a key and numbers the rows that share the rest, as an order's lines are numbered.
};

struct TableStatistics {
    double rows = 0;
    std::vector<ColumnStatistics> columns; ///< One for each value of a Row.
};

/// The sizes that estimates assume. Generated samples follow the same ones, so that the two agree.
struct Statistics {
    std::vector<TableStatistics> tables;
};

/// Takes what the schema knows, and assumes the rest from keys, types and names.
Statistics completeStatistics(const Schema& schema);

/// How many different combinations the columns hold, not counting those with a NULL. At least 1.
double distinctCombinations(const Schema& schema, const Statistics& statistics, int table,
                            const std::vector<int>& columns);

/// How many of `choices` equally likely values turn up among `draws` rows.
double distinctAmong(double draws, double choices);

} // namespace rowsmith
