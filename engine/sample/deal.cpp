#include "engine/sample/deal.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

/// The sum of k^-exponent for k from 1 to `count`; beyond the first terms, as an integral.
double zipfSum(double count, double exponent) {
    constexpr int exactTerms = 16;
    double sum = 0;
    for (int k = 1; k <= exactTerms && k <= count; ++k)
        sum += std::pow(k, -exponent);
    if (count > exactTerms)
        sum += (std::pow(count + 0.5, 1 - exponent) - std::pow(exactTerms + 0.5, 1 - exponent)) / (1 - exponent);
    return sum;
}

void addSkewed(std::vector<uint32_t>& counts, size_t spare, double firstShare) {
    const auto count = static_cast<double>(counts.size());
    double low = 0;
    double high = 21; // No halving of it lands on 1, where the integral has another form.
    for (int step = 0; step < 30; ++step) {
        const double middle = (low + high) / 2;
        (1 / zipfSum(count, middle) < firstShare ? low : high) = middle;
    }
    const double scale = static_cast<double>(spare) / zipfSum(count, low);
    double owed = 0.5;
    for (size_t k = 0; k < counts.size(); ++k) {
        owed += scale * std::pow(static_cast<double>(k + 1), -low);
        const size_t given = std::min(spare, static_cast<size_t>(owed));
        counts[k] += given;
        owed -= static_cast<double>(given);
        spare -= given;
    }
    counts.front() += spare;
}

} // namespace

std::vector<Code> dealInOrder(const Spread& spread, Random& random) {
    const auto rows = static_cast<double>(spread.rows);
    const size_t filled = spread.distinct == 0 ? 0 : std::lround(rows * (1 - spread.nullShare));
    std::vector<uint32_t> counts(std::min<size_t>(spread.distinct, filled), 1);
    const size_t spare = filled - counts.size();
    if (spare > 0 &&
        spread.topShare * rows > 1.05 * static_cast<double>(filled) / static_cast<double>(counts.size()) + 1) {
        addSkewed(counts, spare, (spread.topShare * rows - 1) / static_cast<double>(spare));
    } else {
        for (size_t i = 0; i < spare; ++i)
            ++counts[random.below(counts.size())];
    }
    std::vector<Code> codes(spread.rows, nullCode);
    auto next = codes.end() - static_cast<ptrdiff_t>(filled);
    for (Code code = 0; code < counts.size(); ++code)
        next = std::fill_n(next, counts[code], code);
    return codes;
}

} // namespace rowsmith
