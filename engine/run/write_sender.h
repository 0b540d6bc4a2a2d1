#pragma once

#include "engine/run/cell_changes.h"
#include "engine/run/outside_writer.h"

#include <vector>

namespace rowsmith {

/// No encoding gives these bytes, so a cell that is there always differs from them.
inline constexpr std::string_view impossibleValue = "\xFF\xFE"
                                                    "rowsmith:absent\xFE\xFF";

/// Sends the mutations of one run of a write, in its plan's order and under its guards.
class WriteSender {
public:
    enum class Result {
        Done,
        NoSuchRow,
        RowChanged, ///< Since it was read. Nothing was written, so the statement can start again.
    };

    WriteSender(const Layout& layout, const WritePlan& plan, std::span<const Value> operands, Backend& backend,
                const CostSink& costs)
        : layout_(layout), plan_(plan), operands_(operands), backend_(backend), costs_(costs),
          outside_(layout, plan, backend.outside, costs) {}

    /// Reserves values of a sequence, and returns the first.
    int64_t drawIds(TableColumn column, int64_t count);

    /// Throws ConstraintViolation if a guarded key is taken.
    Result send(const RowChanges& changes);

private:
    Result sendRows(const RowChanges& changes, CellChanges& cells);
    Result sendGuarded(const Upkeep& upkeep, const Place& place, CellChanges& cells);
    void claim(const Upkeep& upkeep, const Place& place, CellChanges& cells);
    bool sendIf(int htable, const lsm::Condition& condition, const lsm::Mutation& mutation);
    void sendAll(int htable, const std::vector<lsm::Mutation>& mutations);
    void increment(const Upkeep& upkeep, const Place& place);
    bool isInPlace(NodeRef ref, const Place& place, lsm::Mutation mutation);
    void charge(int htable, const lsm::Counters& counters, size_t rows, bool readsFirst);

    const Layout& layout_;
    const WritePlan& plan_;
    std::span<const Value> operands_;
    Backend& backend_;
    const CostSink& costs_;
    OutsideWriter outside_;
    std::vector<std::pair<int, lsm::Mutation>> claims_;
    bool wroteAny_ = false;
    bool repeated_ = false; ///< The row was there already, exactly as the statement would insert it.
};

} // namespace rowsmith
