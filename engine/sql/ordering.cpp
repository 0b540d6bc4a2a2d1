#include "engine/sql/hook.h"
#include "engine/sql/interval.h"
#include "model/collation.h"

#include <algorithm>

namespace rowsmith::hooks {
namespace {

int signOf(std::weak_ordering order) {
    return int{order > 0} - int{order < 0};
}

/// Both are in plain notation without leading zeros or a negative zero, so they compare without being parsed.
int compareDecimals(std::string_view one, std::string_view other) {
    const bool negative = one.starts_with('-');
    if (negative != other.starts_with('-'))
        return negative ? -1 : 1;
    const auto wholeLength = [](std::string_view number) { return std::min(number.find('.'), number.size()); };
    const auto trimmed = [&](std::string_view number) {
        const size_t last = number.find_last_not_of("0.");
        return number.substr(0, std::max(wholeLength(number), last == std::string_view::npos ? 0 : last + 1));
    };
    const int size = wholeLength(one) != wholeLength(other) ? signOf(wholeLength(one) <=> wholeLength(other))
                                                            : signOf(trimmed(one) <=> trimmed(other));
    return negative ? -size : size;
}

} // namespace

int compareUnder(const query::Ordering& ordering, std::string_view one, std::string_view other) {
    using Kind = query::Ordering::Kind;
    if (one == other)
        return 0;
    if (ordering.kind == Kind::Decimal)
        return compareDecimals(one, other);
    if (ordering.kind == Kind::Text) {
        // Outside a dictionary's order, a shared ASCII start decides nothing and need not be folded.
        const auto same = [&](char a, char b) { return a == b && (a & 0x80) == 0 && !ordering.collation.linguistic; };
        const size_t shared = std::ranges::mismatch(one, other, same).in1 - one.begin();
        return signOf(compareText(one.substr(shared), other.substr(shared), ordering.collation));
    }
    if (ordering.kind == Kind::Labels)
        return signOf(std::pair(std::ranges::find(ordering.labels, one), one) <=>
                      std::pair(std::ranges::find(ordering.labels, other), other));
    const auto length = [](std::string_view text) { return Interval::parse(text).value_or(Interval()).length(); };
    return signOf(length(one) <=> length(other));
}

} // namespace rowsmith::hooks
