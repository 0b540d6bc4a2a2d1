#pragma once

#include "model/schema.h"
#include "model/value.h"

#include <cstdint>
#include <span>
#include <vector>

namespace rowsmith {

/// Rows grouped by their values in some columns, under those columns' collations. Rows with a NULL there are left out.
/// The table and the rows must outlive it.
class RowIndex {
public:
    /// Positions in the rows, rising.
    using Group = std::span<const uint32_t>;

    RowIndex(const Table& table, const std::vector<Row>& rows, std::vector<int> columns);

    size_t groupCount() const { return starts_.size() - 1; }
    Group group(size_t number) const {
        return {positions_.data() + starts_[number], positions_.data() + starts_[number + 1]};
    }

    /// `values` are fitted to the columns. The group is empty if no row has them.
    Group find(std::span<const Value> values) const;

private:
    struct Slot {
        uint32_t hash = 0;
        uint32_t group = none;
    };
    static constexpr uint32_t none = UINT32_MAX;

    /// The slot of the group whose first row has these values, or the empty one where it would go.
    template <typename ValueAt, typename FirstRow>
    std::pair<size_t, uint32_t> locate(const ValueAt& valueAt, const FirstRow& firstRow) const;

    const Table& table_;
    const std::vector<Row>& rows_;
    std::vector<int> columns_;
    std::vector<Slot> slots_;
    std::vector<uint32_t> starts_;
    std::vector<uint32_t> positions_;
};

} // namespace rowsmith
