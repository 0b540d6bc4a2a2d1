// Streams generated dumps and logs through the readers.
// Usage: stream_benchmark [MEGABYTES [CASE...]]    The default is 1000 MB of each case.

#include "model/import/import.h"
#include "model/import/logs/query_log.h"

#include <QTemporaryDir>
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <fstream>
#include <functional>
#include <numeric>

using namespace rowsmith;

namespace {

constexpr std::string_view tables =
    "CREATE TABLE customers (id int PRIMARY KEY);\nINSERT INTO customers VALUES (0), (1), (2), (3);\n"
    "CREATE TABLE orders (id bigint PRIMARY KEY, customer int REFERENCES customers (id), placed timestamp, "
    "total decimal(10,2), status varchar(10), email varchar(80), note text);\n";

struct Case {
    std::string name;
    std::string head;
    std::function<std::string(int64_t)> record;
    std::string tail;
    bool isLog = false;
};

std::string timeOf(int64_t n) {
    return fmt::format("2024-01-{:02} {:02}:{:02}:{:02}", 1 + n / 864'000 % 28, n / 36'000 % 24, n / 600 % 60,
                       n / 10 % 60);
}

/// About 150 bytes.
std::string order(int64_t n, std::string_view comma, std::string_view quote) {
    constexpr std::string_view prose = "Leave it with the neighbour at number twelve if no one is in, and do not ring "
                                       "the bell before nine, as the baby sleeps in the front room until then.";
    return fmt::format("{2}{0}{3}{0}{1}{4}{1}{0}{5}.{6:02}{0}{1}shipped{1}{0}{1}user{7}@example.org{1}{0}{1}{8}{1}",
                       comma, quote, n, n % 4, timeOf(n), n * 7 % 1000, n % 100, n * 31 % 100'003,
                       prose.substr(0, n * 13 % 140));
}

std::string query(int64_t n) {
    if (n % 4 == 0)
        return fmt::format("INSERT INTO orders VALUES ({})", order(n, ", ", "'"));
    if (n % 4 == 1)
        return fmt::format("UPDATE orders SET status = 'paid', total = total + {}.50 WHERE id = {}", n % 90, n);
    return fmt::format("SELECT id, placed, total FROM orders WHERE customer = {} AND status IN ('new', 'paid') "
                       "ORDER BY placed DESC LIMIT {}",
                       n % 9973, 1 + n % 50);
}

std::vector<Case> cases() {
    const auto insert = [](int64_t n) {
        return (n % 5000 == 0 ? ";\nINSERT INTO `orders` VALUES (" : ",(") + order(n, ",", "'") + ")";
    };
    const auto postgres = [](int64_t n) {
        return fmt::format("{}.{:03} UTC [{}] app@shop LOG:  duration: 0.{:03} ms  statement: {}\n", timeOf(n),
                           n % 1000, 100 + n % 20, n % 1000, query(n));
    };
    const auto csv = [](int64_t n) {
        return fmt::format(
            "{0}.123 UTC,\"app\",\"shop\",{1},\"[local]\",65b9f1a0.1f40,{2},\"SELECT\",{0} UTC,3/14,0,LOG,00000,"
            "\"duration: 0.114 ms  statement: {3}\",,,,,,,,,\"shop\",\"client backend\",,0\n",
            timeOf(n), 100 + n % 20, n, query(n));
    };
    const auto slow = [](int64_t n) {
        return fmt::format(
            "# User@Host: app[app] @ localhost []  Id: {}\n# Query_time: 0.000241  Lock_time: 0.000055 Rows_sent: 1  "
            "Rows_examined: 1\nSET timestamp={};\n{};\n",
            1 + n % 20, 1'700'000'000 + n / 10, query(n));
    };
    return {{"mysqldump", "-- MySQL dump\n" + std::string(tables), insert, ";\n"},
            {"pg_dump", fmt::format("-- PostgreSQL database dump\n{}COPY orders FROM stdin;\n", tables),
             [](int64_t n) { return order(n, "\t", "") + "\n"; }, "\\.\n"},
            {"postgresql-log", "", postgres, "", true},
            {"csvlog", "", csv, "", true},
            {"slow-log", "", slow, "", true}};
}

void measure(const std::string& name, double megabytes, const std::function<double()>& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    const double records = work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const double cpuSeconds = static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:28} {:6.0f} MB/s {:6.0f} MB per CPU second {:10.0f} records   peak so far {} MiB\n", name,
               megabytes / seconds, megabytes / cpuSeconds, records, usage.ru_maxrss >> 10);
}

} // namespace

int main(int count, char** arguments) {
    const double megabytes = count > 1 ? std::stod(arguments[1]) : 1000;
    const std::vector<std::string> chosen(arguments + std::min(count, 2), arguments + count);
    const QTemporaryDir scratch;
    const std::filesystem::path file = scratch.filePath("input.sql").toStdString();
    for (const Case& each : cases()) {
        if (!chosen.empty() && std::ranges::count(chosen, each.name) == 0)
            continue;
        std::ofstream out(file);
        out << each.head;
        double bytes = 0;
        for (int64_t n = 0; bytes < megabytes * 1e6; ++n) {
            const std::string record = each.record(n);
            bytes += static_cast<double>(record.size());
            out << record;
        }
        out << each.tail << std::flush;
        if (each.isLog) {
            measure(each.name, megabytes, [&] {
                const QueryLog log = readQueryLog({.file = file}, {});
                return std::reduce(log.calls.begin(), log.calls.end());
            });
            continue;
        }
        const auto rowsOf = [&](const ImportOptions& options) {
            return importFile(file, options).schema.tables.at(1).rows.value_or(0);
        };
        measure(each.name + ", schema only", megabytes, [&] { return rowsOf({}); });
        measure(each.name + ", with rows", megabytes,
                [&] { return rowsOf({.rowFile = scratch.filePath("rows").toStdString()}); });
    }
}
