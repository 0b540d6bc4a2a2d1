// Times one contender on one table. Each line is a task, its time in microseconds, and the sum of what was read.

#include "engine/lsm/store.h"
#include "tests/benchmarks/store/contender.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>

using namespace rowsmith;
using namespace rowsmith::benchmark;

namespace {

constexpr int getCount = 100'000;
constexpr int rangeCount = 10'000;
constexpr int rangeRows = 25;
constexpr std::uint64_t cellsToPut = 6'000'000;

/// Prints the best of some runs, for each of the `count` things done in a run. `prepare` is not timed.
void measure(std::string_view task, int runs, std::uint64_t count, const std::function<std::uint64_t()>& work,
             const std::function<void()>& prepare = {}) {
    double best = std::numeric_limits<double>::max();
    std::uint64_t sum = 0;
    for (int run = 0; run < runs; ++run) {
        if (prepare)
            prepare();
        const auto start = std::chrono::steady_clock::now();
        sum = work();
        best =
            std::min(best, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    fmt::print("{} {:.3f} {}\n", task, best / static_cast<double>(count), sum);
}

void timeReads(Contender& contender, std::uint64_t rows, int runs) {
    const auto atRandom = [&](int count, const auto& read) {
        std::uint64_t sum = 0;
        for (int number = 0; number < count; ++number)
            sum += read(view(keyOf((mix(number) >> 1) % rows)));
        return sum;
    };
    measure("cold-scan", runs, 1, [&] { return contender.scan(); }, [&] { contender.dropCache(); });
    measure("scan", runs, 1, [&] { return contender.scan(); });
    measure("filtered-scan", runs, 1, [&] { return contender.scanFiltered(); });
    measure("get", 3, getCount,
            [&] { return atRandom(getCount, [&](std::string_view key) { return contender.get(key); }); });
    measure("range", 3, rangeCount, [&] {
        return atRandom(rangeCount, [&](std::string_view key) { return contender.scanFrom(key, rangeRows); });
    });
}

/// What follows an edit of a design with many small tables.
void timeReloads(const std::filesystem::path& folder) {
    lsm::Store store(folder, {lsm::Durability::Scratch});
    measure("reload-400-tables", 3, 1, [&] {
        for (int number = 0; number < 400; ++number) {
            const std::string name = fmt::format("t{}", number);
            store.dropTable(name);
            const auto loader = store.createTable({name, {{"d"}}})->bulkLoad();
            for (std::uint64_t row = 0; row < 50; ++row)
                for (const char* qualifier : {"a", "b", "c", "d", "e", "f"})
                    loader->add(view(keyOf(row)), {"d", qualifier, view(valueOf(row, 0))});
            loader->finish();
        }
        return 0;
    });
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 5) {
        fmt::print(stderr, "usage: store_benchmark rowsmith|rocksdb ROWS COLUMNS NEW_FOLDER\n");
        return 2;
    }
    const bool ours = std::string_view(argv[1]) == "rowsmith";
    const std::uint64_t rows = std::stoull(argv[2]);
    Qualifiers qualifiers(std::clamp(std::stoi(argv[3]), 3, 100));
    for (std::size_t column = 0; column < qualifiers.size(); ++column)
        qualifiers[column] = fmt::format("{:02}", column);
    const std::filesystem::path folder = argv[4];
    if (!std::filesystem::create_directory(folder)) {
        fmt::print(stderr, "{} already exists\n", folder.string());
        return 2;
    }

    const int runs = rows * qualifiers.size() > 10'000'000 ? 1 : 3;
    std::unique_ptr<Contender> contender;
    const auto startAfresh = [&] {
        contender.reset();
        std::filesystem::remove_all(folder);
        contender = (ours ? makeRowsmith : makeRocksDb)(folder, qualifiers);
    };
    measure("load", runs, 1, [&] { return contender->load(rows), 0; }, startAfresh);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("load-memory-MiB {} 0\n", usage.ru_maxrss / 1024);

    timeReads(*contender, rows, runs);
    const std::uint64_t puts = cellsToPut / qualifiers.size();
    for (const std::size_t batch : {1, 1000}) {
        const auto putAll = [&] {
            for (std::uint64_t row = rows; row < rows + puts; row += batch)
                contender->put(row, batch);
            return 0;
        };
        measure(batch == 1 ? "put" : "batched-put", std::min(runs, 2), puts, putAll, [&] {
            startAfresh();
            contender->load(rows);
        });
    }
    if (ours)
        timeReloads(folder / "scratch");
    contender.reset();
    std::filesystem::remove_all(folder);
}
