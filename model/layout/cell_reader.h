#pragma once

#include "model/layout/json_pivot.h"
#include "model/layout/layout.h"

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace rowsmith {

/// Turns the cells of one HBase row back into source values. It keeps views, so the row's bytes must outlive its use.
/// Throws InputError for bytes that the layout never writes.
class CellReader {
public:
    /// One source row at one node.
    struct Instance {
        std::string_view key; ///< Its qualifier key; empty unless the node is nested.
        size_t firstCell = 0;
    };

    explicit CellReader(const HTableLayout& htable);

    void start(std::string_view rowKey);
    /// Cells come in HBase's order. Returns false for one that the layout does not know, which is ignored.
    bool add(std::string_view family, std::string_view qualifier, std::string_view value);

    /// The nodes that have an instance.
    const std::vector<int>& filledNodes() const { return filledNodes_; }
    /// In key order. A source row is there if any of its cells was added.
    std::span<const Instance> instances(int node) const { return instances_[node]; }
    /// Those of a node's instances that stand under, or above, an instance of a neighbouring node in the same row.
    std::span<const Instance> related(int node, int neighbour, const Instance& instance) const;

    /// NULL if the column's cell was not added.
    Value value(int node, const Instance& instance, int column);

private:
    struct Target {
        int node = 0;
        int cell = -1; ///< For a prefix: -1, or the pivoted column's cell.
    };
    struct FamilyIndex {
        std::string_view name;
        std::unordered_map<std::string_view, Target> qualifiers;
    };
    bool addPrefixed(int family, std::string_view qualifier, std::string_view value);
    void store(Target target, std::string_view key, std::string_view value);
    const Value& fieldValue(const Node& node, const Instance& instance, int field);

    const HTableLayout& htable_;
    std::vector<FamilyIndex> families_;
    std::unordered_map<std::string_view, Target> prefixes_;

    std::string_view rowKey_;
    std::vector<std::vector<Instance>> instances_;
    std::vector<int> filledNodes_;
    std::vector<std::optional<std::string_view>> cells_;
    /// Of pivoted JSON, by node, cell and instance.
    std::map<std::tuple<int, int, std::string_view>, std::vector<JsonAttribute>> attributes_;
    int decodedRowNode_ = -1;
    Row keyValues_;
    Row qualifierValues_;
};

} // namespace rowsmith
