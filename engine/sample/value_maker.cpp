#include "engine/sample/value_maker.h"

#include "model/assume/column_defaults.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr double widestValue = 16 << 20;
constexpr double jsonFrameWidth = 38;

int64_t floorDivided(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

} // namespace

ValueMaker::ValueMaker(const Column& column, Meaning meaning, Limits limits, ColumnStatistics statistics, uint64_t salt)
    : type_(column.type), limits_(std::move(limits)), salt_(salt), width_(std::min(statistics.width, widestValue)) {
    statistics.distinct =
        std::clamp(std::round(statistics.distinct), 1.0, std::min(limits_.capacity(type_), double{INT32_MAX}));
    count_ = static_cast<uint32_t>(statistics.distinct);
    if (!limits_.choices.empty())
        return;
    if (hasRange(type_)) {
        statistics.lowest = std::clamp(statistics.lowest, limits_.lowest, limits_.highest);
        statistics.highest = std::clamp(statistics.highest, statistics.lowest, limits_.highest);
        settleColumn(statistics, column, limits_, statistics.distinct);
        divideRange(statistics);
    } else if (type_.kind == TypeKind::Text) {
        text_.emplace(meaning, count_, width_, limits_.length, salt);
    } else if (type_.kind == TypeKind::Json) {
        text_.emplace(Meaning::Prose, count_, std::max(4.0, width_ - jsonFrameWidth), 0, salt);
    }
}

void ValueMaker::divideRange(const ColumnStatistics& statistics) {
    const int64_t lowest = std::llround(statistics.lowest / limits_.step);
    const int64_t highest = std::llround(statistics.highest / limits_.step);
    int64_t ticks = 0;
    // The coarsest step that leaves room for all the values.
    for (int64_t size = std::llround(naturalStep(type_, limits_) / limits_.step); size > 0 && ticks < count_;
         size /= 10) {
        step_ = limits_.step * static_cast<double>(size);
        firstTick_ = -floorDivided(-lowest, size);
        ticks = floorDivided(highest, size) - firstTick_ + 1;
    }
    places_ = std::max(0, static_cast<int>(std::lround(-std::log10(step_))));
    count_ = static_cast<uint32_t>(std::min<int64_t>(count_, ticks));
    ticksPerCode_ = ticks / count_;
    spareTicks_ = ticks % count_;
}

int64_t ValueMaker::tick(uint32_t code) const {
    const uint64_t spare = spareTicks_ == 0 ? 0 : code * spareTicks_ / count_;
    const uint64_t jitter = ticksPerCode_ == 1 ? 0 : Random(salt_ + code).below(ticksPerCode_);
    return firstTick_ + static_cast<int64_t>(code * ticksPerCode_ + spare + jitter);
}

std::string ValueMaker::decimal(int64_t ticks) const {
    std::string text = std::to_string(std::abs(ticks));
    if (places_ > 0 || type_.scale > 0) {
        text.insert(0, std::max<int64_t>(0, places_ + 1 - std::ssize(text)), '0');
        text.insert(text.size() - places_, 1, '.');
        if (type_.scale >= 0) {
            text.append(type_.scale - places_, '0');
        } else {
            text.resize(text.find_last_not_of('0') + 1);
            text.resize(text.find_last_not_of('.') + 1);
        }
    }
    return ticks < 0 ? "-" + text : text;
}

std::string ValueMaker::uuid(uint32_t code) const {
    const uint64_t unique = mix(salt_ + code);
    const uint64_t rest = mix(unique);
    return fmt::format("{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}", unique >> 32, rest >> 48, (rest >> 36) & 0xfff,
                       (rest >> 24) & 0xfff, (rest & 0xffff) << 32 | (unique & UINT32_MAX));
}

Blob ValueMaker::blob(uint32_t code) const {
    size_t tagLength = 1;
    while (tagLength < sizeof code && (count_ - 1) >> (8 * tagLength) != 0)
        ++tagLength;
    const double width = limits_.length > 0 ? std::min<double>(width_, limits_.length) : width_;
    std::string bytes(std::max<size_t>(tagLength, std::lround(width)), '\0');
    Random random(salt_ + code);
    uint64_t noise = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
        noise = i % sizeof noise == 0 ? random.next() : noise >> 8;
        const size_t fromEnd = bytes.size() - 1 - i;
        bytes[i] = static_cast<char>(fromEnd < tagLength ? code >> (8 * fromEnd) : noise);
    }
    return {std::move(bytes)};
}

Value ValueMaker::at(uint32_t code) const {
    if (!limits_.choices.empty())
        return limits_.choices[code];
    switch (type_.kind) {
    case TypeKind::Text:
        return text_->at(code);
    case TypeKind::Json: {
        Random random(salt_ + code);
        const uint64_t rank = random.below(100);
        return fmt::format(R"({{"note": "{}", "rank": {}, "seen": {}}})", text_->at(code), rank, random.below(2) == 0);
    }
    case TypeKind::Binary:
        return blob(code);
    case TypeKind::Uuid:
        return uuid(code);
    case TypeKind::Decimal:
        return decimal(tick(code));
    case TypeKind::Double:
        return static_cast<double>(tick(code)) / std::round(1 / step_);
    case TypeKind::Date:
    case TypeKind::Time:
    case TypeKind::Timestamp:
        return formatTemporal(tick(code) * static_cast<int64_t>(step_), type_.kind);
    default:
        return tick(code);
    }
}

} // namespace rowsmith
