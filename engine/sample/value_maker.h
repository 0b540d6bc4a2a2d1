#pragma once

#include "engine/sample/text_maker.h"
#include "model/assume/limits.h"
#include "model/statistics.h"

#include <cstdint>
#include <optional>

namespace rowsmith {

/// The values of a column, numbered from 0 by their codes. Different codes give values that differ under every
/// collation, and numbers and times rise with their codes.
class ValueMaker {
public:
    ValueMaker(const Column& column, Meaning meaning, Limits limits, ColumnStatistics statistics, uint64_t salt);

    /// The statistics' distinct count, or less if the limits leave no room for it.
    uint32_t count() const { return count_; }
    const Type& type() const { return type_; }

    /// Fitted, and within the limits.
    Value at(uint32_t code) const;

private:
    void divideRange(const ColumnStatistics& statistics);
    int64_t tick(uint32_t code) const;
    std::string decimal(int64_t ticks) const;
    std::string uuid(uint32_t code) const;
    Blob blob(uint32_t code) const;

    Type type_;
    Limits limits_;
    uint64_t salt_;
    uint32_t count_ = 1;
    double width_ = 0;
    std::optional<TextMaker> text_;
    // Numbers and times are whole multiples of a step, from the first tick on.
    double step_ = 1;
    int places_ = 0;
    int64_t firstTick_ = 0;
    uint64_t ticksPerCode_ = 1;
    uint64_t spareTicks_ = 0;
};

} // namespace rowsmith
