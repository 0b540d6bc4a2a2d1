#pragma once

#include "engine/lsm/counters.h"
#include "engine/lsm/read/delete_tracker.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/read/row_filter.h"
#include "engine/lsm/util/key.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace rowsmith::lsm {

/// Decides which cells of one family a read returns, and how far it may then jump. The tests come in HBase's order:
/// expiry, delete markers, time range, columns, versions and last the filter.
class Matcher {
public:
    enum class Move { NextCell, NextColumn, NextRow, ToHint };
    struct Verdict {
        bool include;
        Move move;
    };

    Matcher(const FamilyPlan& plan, const Selection& select, RowFilter* filter, Counters& counters)
        : family_(plan.family->name), columns_(plan.columns), filter_(filter), counters_(counters), time_(select.time),
          oldestAlive_(plan.oldestAlive), versionsToReturn_(std::min(select.versions, plan.family->versions)),
          versionsToTest_(filter ? plan.family->versions : versionsToReturn_) {}

    void startRow() {
        deletes_.clear();
        wanted_ = 0;
        versions_ = 0;
    }

    /// The next of the named columns, or null.
    const std::string_view* wantedColumn() const { return wanted_ < columns_.size() ? &columns_[wanted_] : nullptr; }

    /// Cells come in order, and their keys stay valid until the next row.
    [[gnu::always_inline]] Verdict match(const Key& key, std::string_view value) {
        if (namesColumns() && !wantedColumn())
            return {false, Move::NextRow};
        if (key.timestamp < oldestAlive_)
            return leaveColumn(key);
        if (key.type != CellType::Put) {
            ++counters_.deleteMarkers;
            if (key.timestamp >= time_.min)
                deletes_.add(key);
            return {false, Move::NextCell};
        }
        if (const auto masked = deletes_.masks(key); masked != DeleteTracker::Masked::No)
            return masked == DeleteTracker::Masked::RestOfColumn ? leaveColumn(key) : Verdict{false, Move::NextCell};
        if (key.timestamp >= time_.max)
            return {false, Move::NextCell};
        if (key.timestamp < time_.min)
            return leaveColumn(key);
        const Verdict verdict = namesColumns() ? matchNamedColumn(key) : matchAnyColumn(key);
        return filter_ && verdict.include ? askFilter(key, value, verdict.move) : verdict;
    }

private:
    bool namesColumns() const { return !columns_.empty(); }

    Verdict leaveColumn(const Key& key) {
        while (wantedColumn() && compareBytes(*wantedColumn(), key.qualifier) <= 0)
            ++wanted_;
        return {false, namesColumns() && !wantedColumn() ? Move::NextRow : Move::NextColumn};
    }

    /// Counts a version. False for an older write with the timestamp of the last one.
    [[gnu::always_inline]] bool countVersion(const Key& key) {
        if (versions_ == 0 || !sameBytes(key.qualifier, column_)) {
            setView(column_, key.qualifier);
            versions_ = 0;
            passed_ = 0;
        } else if (key.timestamp == lastTime_) {
            return false;
        }
        lastTime_ = key.timestamp;
        ++versions_;
        return true;
    }

    [[gnu::always_inline]] Verdict matchAnyColumn(const Key& key) {
        if (!countVersion(key))
            return {false, Move::NextCell};
        return versions_ > versionsToTest_ ? Verdict{false, Move::NextColumn} : Verdict{true, Move::NextCell};
    }

    [[gnu::always_inline]] Verdict matchNamedColumn(const Key& key) {
        for (int order = 0; (order = compareBytes(key.qualifier, columns_[wanted_])) != 0;) {
            if (order < 0)
                return {false, Move::NextColumn};
            if (++wanted_ == columns_.size())
                return {false, Move::NextRow};
        }
        if (!countVersion(key))
            return {false, Move::NextCell};
        if (versions_ < versionsToTest_)
            return {true, Move::NextCell};
        return {true, ++wanted_ == columns_.size() ? Move::NextRow : Move::NextColumn};
    }

    Verdict askFilter(const Key& key, std::string_view value, Move move) {
        switch (filter_->test(family_, key, value)) {
        case RowFilter::Answer::Skip:
            return {false, move};
        case RowFilter::Answer::NextColumn:
            return leaveColumn(key);
        case RowFilter::Answer::NextRow:
            return {false, Move::NextRow};
        case RowFilter::Answer::SeekToHint:
            return {false, Move::ToHint};
        case RowFilter::Answer::Include:
            break;
        }
        if (++passed_ <= versionsToReturn_)
            return {true, move};
        leaveColumn(key);
        return {false, std::max(move, Move::NextColumn)};
    }

    std::string_view family_;
    std::span<const std::string_view> columns_;
    RowFilter* filter_;
    Counters& counters_;
    TimeRange time_;
    Timestamp oldestAlive_;
    std::int64_t versionsToReturn_;
    std::int64_t versionsToTest_; ///< A filter gets to see all the versions that the family keeps.

    DeleteTracker deletes_;
    std::size_t wanted_ = 0;
    std::string_view column_;
    Timestamp lastTime_ = 0;
    std::int64_t versions_ = 0;
    std::int64_t passed_ = 0;
};

} // namespace rowsmith::lsm
