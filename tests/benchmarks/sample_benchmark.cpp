#include "engine/sample/sample.h"
#include "model/statistics.h"
#include "tests/sample/examples.h"
#include "tests/sample/inspect.h"
#include "tests/sample/random_schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

using namespace rowsmith;

namespace {

/// Prints the best of three runs. What the work returns is freed after the clock stops.
void report(std::string_view what, const auto& work) {
    double best = HUGE_VAL;
    for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        [[maybe_unused]] const auto result = work();
        best =
            std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    fmt::print("{:<58} {:>7.1f} ms\n", what, best);
}

} // namespace

int main() {
    const Schema auction = auctionSchema();
    const Schema depots = depotSchema();
    const Schema large = randomSchema(5, 1000);
    report("Generate a million rows with single keys", [&] { return generated(auction, 1'000'000); });
    report("Generate a million rows with overlapping composite keys", [&] { return generated(depots, 1'000'000); });
    report("Generate 50,000 rows in 1,000 tables", [&] { return generated(large, 50'000); });
    report("Complete the statistics of 1,000 tables", [&] { return completeStatistics(large); });
    const auto sample = generated(auction, 1'000'000);
    report("Measure the facts of a million rows", [&] { return measured(*sample); });

    const Statistics statistics = completeStatistics(depots);
    const int table = tableNamed(depots, "line");
    const std::vector<int> columns = columnsNamed(depots, "line", {"depot", "route", "article"});
    report("Count the combinations of three columns 100,000 times", [&] {
        double sum = 0;
        for (int i = 0; i < 100'000; ++i)
            sum += distinctCombinations(depots, statistics, table, columns);
        return sum;
    });
}
