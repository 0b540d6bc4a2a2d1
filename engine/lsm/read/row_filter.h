#pragma once

#include "engine/lsm/filter.h"
#include "engine/lsm/hfile/block.h"
#include "engine/lsm/util/key.h"

#include <cstddef>
#include <memory>
#include <string_view>

namespace rowsmith::lsm {

/// A filter at work in one region. It is asked the questions that HBase asks, in the same order, because its answers
/// decide which blocks are read and which rows count as scanned.
class RowFilter {
public:
    enum class Answer { Include, Skip, NextColumn, NextRow, SeekToHint };

    virtual ~RowFilter() = default;

    /// Asked first for each row. True means that no later row can pass either.
    virtual bool rejectsRowKey(std::string_view /*row*/) { return false; }
    virtual bool finished() const { return false; }
    virtual Answer test(std::string_view family, const Key& key, std::string_view value) = 0;
    /// After `SeekToHint` for this key.
    virtual Key hint(const Key& key) const { return key; }
    /// After `Include`.
    virtual bool stripsValue() const { return false; }
    /// Asked last for each row.
    virtual bool rejectsRow() const { return false; }
    virtual void nextRow() {}

    /// Whether it must see a family before the row is judged.
    virtual bool needs(std::string_view /*family*/) const { return true; }
    /// Whether it judges whole rows, which keeps a response from ending inside one.
    virtual bool judgesRows() const { return false; }
    /// Whether an AND list asks it for a hint even about a cell that is already refused.
    virtual bool givesHints() const { return false; }

    // Short cuts that change neither results nor counters.

    /// True if `test` would include every further cell of this row as it is.
    virtual bool includesRestOfRow() const { return false; }
    /// Whether it only ever looks at the current row, so that it need not hear of rows that are passed over.
    virtual bool forgetsRows() const { return true; }
    /// True if it would reject a row whose visible cells are some of those in `row` of a plain block.
    virtual bool surelyRejects(std::string_view /*family*/, const Block& /*block*/, std::size_t /*row*/) const {
        return false;
    }
};

/// `filter` must outlive the result. Throws RequestError for lists nested more than 100 deep.
std::unique_ptr<RowFilter> makeRowFilter(const Filter& filter, bool reversed);

} // namespace rowsmith::lsm
