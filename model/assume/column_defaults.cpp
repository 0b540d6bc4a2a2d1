#include "model/assume/column_defaults.h"

#include "model/temporal.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

using enum Meaning;

constexpr double endless = 1e18;
constexpr double assumedNullShare = 0.05;
constexpr double rowsPerReference = 10;

struct TextDefaults {
    double distinct;
    double width;
};

TextDefaults textDefaults(Meaning meaning) {
    switch (meaning) {
    case FirstName:
        return {400, 6};
    case LastName:
        return {1000, 8};
    case FullName:
        return {400'000, 15};
    case Login:
    case Phone:
        return {endless, 12};
    case Email:
        return {endless, 27};
    case Street:
        return {endless, 19};
    case City:
        return {600, 9};
    case Region:
    case Country:
        return {40, 9};
    case PostCode:
        return {10'000, 5};
    case Url:
        return {endless, 40};
    case Title:
        return {endless, 20};
    case Prose:
        return {endless, 150};
    case Token:
        return {endless, 32};
    case Status:
    case Category:
        return {5, 7};
    case Colour:
        return {12, 5};
    case Flag:
        return {2, 1};
    case Reference:
        return {endless, 10};
    default:
        return {endless, 16};
    }
}

double yearStart(int year) {
    return std::floor((year - 1970) * 365.25 + 0.25) * microsPerDay;
}

std::pair<double, double> assumedRange(const Type& type, Meaning meaning) {
    if (type.kind == TypeKind::Time)
        return {0, microsPerDay - microsPerSecond};
    switch (meaning) {
    case Birth:
        return {yearStart(1945), yearStart(2005)};
    case Deadline: // After every start, so that an end follows its start.
        return {yearStart(2025) + microsPerDay, yearStart(2027)};
    case Flag:
        return {0, 1};
    case Category:
    case Rating:
        return {1, 5};
    case Money:
        return {1, type.isInteger() ? 10'000 : 1000};
    case Fraction:
        return {0, type.isInteger() ? 100 : 0.5};
    case Quantity:
        return {1, 100};
    case Year:
        return {1975, 2024};
    case Latitude:
        return {-60, 70};
    case Longitude:
        return {-180, 180};
    default:
        return type.isTemporal() ? std::pair(yearStart(2020), yearStart(2025)) : std::pair(1.0, 1000.0);
    }
}

bool hasFixedLength(const Column& column) {
    const std::string type = asciiLower(column.sourceType);
    const bool fixedKind = type.starts_with("char") || type.starts_with("nchar") || type.starts_with("bpchar") ||
                           type.starts_with("binary");
    return column.type.length > 0 && fixedKind && type.find("var") == std::string::npos;
}

double assumedWidth(const Column& column, const Limits& limits, Meaning meaning) {
    if (!limits.choices.empty()) {
        double sum = 0;
        for (const Value& choice : limits.choices)
            sum += static_cast<double>(displayText(choice).size());
        return sum / static_cast<double>(limits.choices.size());
    }
    const double most = limits.length > 0 ? limits.length : endless;
    if (hasFixedLength(column))
        return most;
    if (column.type.kind == TypeKind::Binary)
        return std::min(most, column.type.large ? 4096.0 : 32.0);
    if (column.type.kind == TypeKind::Json)
        return 80;
    return std::min(textDefaults(meaning).width, std::ceil(most * 0.8));
}

double printedWidth(const Type& type, double highest) {
    const double digits = std::floor(std::log10(std::max(1.0, std::abs(highest) / 2))) + 1;
    switch (type.kind) {
    case TypeKind::Date:
        return 10;
    case TypeKind::Time:
        return 8;
    case TypeKind::Timestamp:
        return 19;
    case TypeKind::Decimal:
    case TypeKind::Double:
        return digits + (type.scale == 0 ? 0 : 1 + (type.scale > 0 ? type.scale : 2));
    default:
        return digits;
    }
}

} // namespace

bool hasRange(const Type& type) {
    return type.isNumber() || type.isTemporal() || type.kind == TypeKind::Boolean;
}

double naturalStep(const Type& type, const Limits& limits) {
    return std::max(limits.step, type.isTemporal() ? double{microsPerSecond} : 0.01);
}

ColumnStatistics assumeColumn(const Column& column, const Limits& limits, Meaning meaning, double rows) {
    const ColumnFacts& facts = column.facts;
    ColumnStatistics statistics;
    statistics.nullShare = limits.nullable ? std::clamp(facts.nullShare.value_or(assumedNullShare), 0.0, 1.0) : 0;
    statistics.rising = meaning == Written || (column.generated && column.type.isNumber());
    double choices = textDefaults(meaning).distinct;
    if (hasRange(column.type)) {
        auto [low, high] = assumedRange(column.type, meaning);
        // A range that a check or a fact has pushed aside keeps its size.
        const double size = high - low;
        if (facts.lowest.value_or(limits.lowest) >= high)
            high = facts.lowest.value_or(limits.lowest) + size;
        if (facts.highest.value_or(limits.highest) <= low)
            low = facts.highest.value_or(limits.highest) - size;
        statistics.lowest = facts.lowest.value_or(std::clamp(low, limits.lowest, limits.highest));
        statistics.highest =
            std::max(statistics.lowest, facts.highest.value_or(std::clamp(high, limits.lowest, limits.highest)));
        if (!limits.choices.empty()) {
            statistics.lowest = limits.lowest;
            statistics.highest = limits.highest;
        }
        choices = std::round((statistics.highest - statistics.lowest) / naturalStep(column.type, limits)) + 1;
    } else if (column.type.kind == TypeKind::Uuid) {
        statistics.width = 36;
    } else {
        statistics.width = std::max(0.0, facts.width ? *facts.width : assumedWidth(column, limits, meaning));
        if (limits.length > 0 && limits.length <= 2)
            choices = std::min(choices, limits.length == 1 ? 5.0 : 40.0);
    }
    const double filled = rows * (1 - statistics.nullShare);
    const double capacity = limits.capacity(column.type);
    if (meaning == Reference && !facts.highest) {
        choices = std::ceil(filled / rowsPerReference);
        statistics.highest = statistics.lowest;
    }
    if (!limits.choices.empty())
        choices = capacity;
    const double assumed = column.generated ? filled : distinctAmong(filled, std::min(choices, capacity));
    // Real text can hold more characters than generated text does.
    const bool bounded = hasRange(column.type) || !limits.choices.empty() || !facts.distinct;
    statistics.distinct =
        std::max(1.0, std::min({facts.distinct.value_or(assumed), filled, bounded ? capacity : endless}));
    return statistics;
}

void settleColumn(ColumnStatistics& statistics, const Column& column, const Limits& limits, double rows) {
    const double filledShare = 1 - statistics.nullShare;
    const double even = filledShare / statistics.distinct;
    const double most = std::max(even, filledShare - (statistics.distinct - 1) / std::max(1.0, rows));
    statistics.topShare = std::clamp(column.facts.topShare.value_or(even), even, most);
    if (!hasRange(column.type))
        return;
    const double needed = std::ceil(statistics.distinct - 1) * limits.step;
    const double range = statistics.highest - statistics.lowest;
    if (range < needed && (column.type.kind != TypeKind::Double || range == 0)) {
        statistics.highest = std::min(statistics.lowest + needed, std::max(limits.highest, statistics.highest));
        statistics.lowest = std::max(statistics.highest - needed, std::min(limits.lowest, statistics.lowest));
    }
    statistics.width = printedWidth(column.type, statistics.highest);
}

} // namespace rowsmith
