#pragma once

#include "engine/outside/row_request.h"
#include "engine/run/backend.h"
#include "model/layout/layout.h"
#include "rules/plan/read_plan.h"

#include <memory>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace rowsmith {

/// Sends a Search or Sql access to its backend, and counts what that costs. All that it is given must outlive it.
class OutsideReader {
public:
    OutsideReader(const Layout& layout, int table, const Access& access, std::span<const Value> operands,
                  OutsideBackends backends);

    /// Asks for the rows that match this row of the driver, with the next read.
    void addDriver(const Row& driver);
    /// Lets what was asked for be asked for again.
    void forget();
    /// A paged access gives `pageRows` more rows, and says whether there may be more. Any other gives all that is new.
    bool read(int64_t pageRows, const RowCursor::Visitor& visit, const Progress& progress);

    const Cost& cost() const { return cost_; }

private:
    std::unique_ptr<RowCursor> open();

    const Layout& layout_;
    int table_;
    const Access& access_;
    OutsideBackends backends_;
    RowCondition condition_;
    std::vector<Row> keys_;
    std::unordered_set<std::string> sentKeys_;
    std::unique_ptr<RowCursor> cursor_;
    bool asked_ = false;
    Cost cost_;
};

/// These throw InputError, saying what is missing, if there is no such backend.
SearchBackend& searchOf(OutsideBackends backends, const SearchIndexLayout& index);
RelationalBackend& relationalOf(OutsideBackends backends, const Table& table);

} // namespace rowsmith
