#pragma once

#include "engine/lsm/request.h"
#include "engine/run/row_changes.h"
#include "model/layout/cell_writer.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rowsmith {

/// Where one changed source row stands, after the write, at an upkeep's node.
struct Place {
    const WrittenRow* source = nullptr;
    std::string row;
    std::string qualifierKey;

    std::string qualifier(const Node& node, const CellLayout& cell) const {
        return node.prefix + qualifierKey + cell.qualifier;
    }
};

/// What a write does to the cells of every HTable: those that its rows had before, against those that they have after.
class CellChanges {
public:
    CellChanges(const Layout& layout, const WritePlan& plan, const RowChanges& changes);

    /// The HBase rows that an upkeep touches.
    const std::set<std::string>& rows(int upkeep) const { return upkeep_[upkeep].rows; }
    /// Filled only for an upkeep with a guard or with increments.
    const std::vector<Place>& places(int upkeep) const { return upkeep_[upkeep].places; }

    /// Whether the cell belonged to one of the changed rows before.
    bool held(int htable, const std::string& row, int family, const std::string& qualifier) const;

    /// The row's mutation, which has no edits if nothing changes or if it was taken before.
    lsm::Mutation take(int htable, const std::string& row);

private:
    using CellName = std::pair<int, std::string>;

    struct RowCells {
        std::map<CellName, std::optional<std::string>> before; ///< No value where it was not read.
        std::map<CellName, std::string> after;
        bool wholeBefore = false; ///< `before` is the whole row.
        bool deleted = false;
        bool taken = false;
    };
    struct UpkeepRows {
        std::set<std::string> rows;
        std::vector<Place> places;
    };
    class Collector;

    const Layout& layout_;
    std::map<std::pair<int, std::string>, RowCells> rows_;
    std::vector<UpkeepRows> upkeep_;
};

} // namespace rowsmith
