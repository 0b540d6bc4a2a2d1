#pragma once

#include "rules/plan/scenario.h"

#include <vector>

// How large a design is at the declared size. Bytes are those of unencoded, uncompressed blocks unless stated.

namespace rowsmith {

struct NodeSize {
    double instances = 0;  ///< Source rows stored here, counting each repeat.
    double perParent = 1;  ///< The mean under one row of the parent.
    double mostPerRow = 1; ///< In the fullest HBase row, going by the skew.
    double rowKeyBytes = 0;
    std::vector<double> cellBytes; ///< For each of the node's cells: mean bytes for one instance, with its key.
    std::vector<double> cellShare; ///< The share of instances that have the cell.
    double bytes = 0;              ///< The sum of cellBytes.
    double valueBytes = 0;         ///< The part of `bytes` that is values, and not keys and framing.
};

struct FamilySize {
    double rows = 0; ///< HBase rows that have a cell in it.
    double cells = 0;
    double bytes = 0;
    double valueBytes = 0;
    double encodedShare = 1; ///< What the block encoding leaves of `bytes`.
    double storedBytes = 0;  ///< On disk, after encoding and compression, for one replica.
};

struct HTableSize {
    double rows = 0;
    double bytes = 0;
    double storedBytes = 0;
    double largestRowBytes = 0;
    int presplitRegions = 1; ///< How many it is created with.
    double regions = 1;      ///< How many it has at the declared size.
    double missShare = 0;    ///< The share of its blocks that a read does not find in the cache.
    std::vector<NodeSize> nodes;
    std::vector<FamilySize> families;
};

struct SearchIndexSize {
    double documents = 0;
    double storedBytes = 0; ///< On disk, for one replica.
    double transferMs = 0;  ///< Reading the rows and indexing them all.
};

/// The bytes that a cell takes in a block beyond its row key, family, qualifier and value.
inline constexpr double cellFrameBytes = 21;

HTableSize estimateSize(const Scenario& scenario, const HTable& design, const HTableLayout& htable);
SearchIndexSize estimateSize(const Scenario& scenario, const SearchIndexLayout& index);
/// What the table and its indexes take in the SQL database.
double relationalBytes(const Scenario& scenario, int table);

} // namespace rowsmith
