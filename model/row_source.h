#pragma once

#include "model/value.h"

#include <functional>
#include <span>
#include <vector>

namespace rowsmith {

/// The source's rows, wherever they are kept. Every row is whole (Table::width) and its values are fitted.
class RowSource {
public:
    /// The row lives until the visitor returns. The visitor may call the source again.
    using Visitor = std::function<void(const Row&)>;

    virtual ~RowSource() = default;

    virtual int64_t rowCount(int table) const = 0;

    virtual void forEachRow(int table, const Visitor& visit) const = 0;

    /// The rows whose `columns` equal `values` under the columns' collations, found by an index that is built on
    /// first use. The values are fitted to those columns, and none is NULL.
    virtual void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                              const Visitor& visit) const = 0;
};

} // namespace rowsmith
