#pragma once

#include "engine/sample/skeleton.h"

#include <span>
#include <vector>

namespace rowsmith {

/// Fills one column of a table from its domain, or a foreign key's columns from the parent's rows.
class Chooser {
public:
    Chooser(Skeleton& skeleton, int table, int column, Random& random);

    /// `open` marks the columns that it may write. The key's others are taken as they stand, and narrow the parents.
    /// So do those of `siblings` that have no columns but the key's.
    Chooser(Skeleton& skeleton, int table, const ForeignKey& key, std::span<const ForeignKey* const> siblings,
            const std::vector<bool>& open, Random& random);

    /// The columns that it writes.
    const std::vector<int>& columns() const { return columns_; }

    /// The choice for each row that gives the statistics' distinct count, NULL share and skew; nullCode for NULL.
    std::vector<Code>& dealt() { return dealt_; }

    /// A choice is below this.
    uint32_t options() const { return options_; }
    bool nullable() const { return nullable_; }

    /// Whether no two rows are dealt the same value.
    bool allDifferent() const { return allDifferent_; }

    /// False if the row can have no such parent.
    bool write(size_t row, Code choice);

private:
    using Parent = std::pair<uint64_t, uint32_t>; ///< The hash of its fixed columns, and its row.

    void findParents(const Skeleton& skeleton, int table);
    void keepParentsThatSuit(const Skeleton& skeleton, const ForeignKey& key, const ForeignKey& sibling);
    std::span<const Parent> parentsFor(size_t row, uint64_t fixed) const;

    TableCodes* own_;
    const TableCodes* parent_ = nullptr;
    std::vector<int> columns_;
    std::vector<int> references_;
    std::vector<bool> takesNull_;
    std::vector<int> fixedColumns_;
    std::vector<int> fixedReferences_;
    std::vector<Parent> parents_;
    std::vector<Code> values_; ///< For a plain column: the code of each choice.
    std::vector<Code> dealt_;
    uint32_t options_ = 0;
    bool nullable_ = false;
    bool allDifferent_ = false;
};

} // namespace rowsmith
