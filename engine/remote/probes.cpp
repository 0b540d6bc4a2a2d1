#include "engine/remote/probes.h"

#include "engine/run/request_cost.h"
#include "model/mix.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr int rowsOfAKind = 10'000;
const std::string family = "d";

/// Narrow and wide rows tell the price of a row from that of its bytes.
struct Kind {
    const char* name;
    int columns;
};

constexpr Kind narrow{"narrow", 1};
constexpr Kind wide{"wide", 8};

std::string keyOf(const Kind& kind, uint64_t row) {
    return fmt::format("{}{:07}", kind.name[0], row);
}

std::string qualifierOf(int column) {
    return fmt::format("column{}", column);
}

std::string valueOf(uint64_t row, int column) {
    return fmt::format("{:016x}", mix(row * 16 + column));
}

uint64_t someRow(int turn, int item, int room = 1) {
    return mix(mix(turn) + item) % (rowsOfAKind - room);
}

ProbeRequest gets(Kind kind, int count) {
    return {fmt::format("get {} {}", count, kind.name), [=](Backend& backend, const std::string& table, int turn) {
                std::vector<lsm::Get> requests(count);
                for (int i = 0; i < count; ++i)
                    requests[i].row = keyOf(kind, someRow(turn, i));
                lsm::Counters counters;
                backend.get(table, requests, counters);
                return costOf(counters);
            }};
}

enum class Scanning { Forward, Reverse, Filtered };

ProbeRequest scan(Kind kind, int rows, Scanning how = Scanning::Forward) {
    constexpr std::array verbs{"scan", "reverse scan", "filter"};
    return {fmt::format("{} {} {}", verbs.at(static_cast<size_t>(how)), rows, kind.name),
            [=](Backend& backend, const std::string& table, int turn) {
                const uint64_t first = someRow(turn, 0, rows);
                lsm::Scan request{keyOf(kind, first), keyOf(kind, first + rows)};
                if (how == Scanning::Reverse)
                    request = {request.stopRow, request.startRow, false, true, true};
                if (how == Scanning::Filtered)
                    request.select.filter = lsm::SingleColumnValueFilter{
                        family, qualifierOf(kind.columns / 2), lsm::CompareOp::Equal, valueOf(first, kind.columns / 2)};
                const auto scanner = backend.scan(table, request);
                while (!scanner->next().empty()) {
                }
                return scanCost(request, scanner->counters());
            }};
}

lsm::Mutation newRow(Kind kind, int turn, int item) {
    lsm::Mutation row{'z' + keyOf(kind, someRow(turn, item))};
    for (int column = 0; column < kind.columns; ++column)
        row.put(family, qualifierOf(column), valueOf(turn, column));
    return row;
}

ProbeRequest puts(Kind kind, int count) {
    return {fmt::format("put {} {}", count, kind.name), [=](Backend& backend, const std::string& table, int turn) {
                std::vector<lsm::Mutation> rows(count);
                for (int i = 0; i < count; ++i)
                    rows[i] = newRow(kind, turn, i);
                lsm::Counters counters;
                backend.mutate(table, rows, counters);
                return writeCost(counters, count, false);
            }};
}

Cost conditionalPut(Backend& backend, const std::string& table, int turn) {
    lsm::Counters counters;
    backend.checkAndMutate(table, {family, "absent"}, newRow(wide, turn, 0), counters);
    return writeCost(counters, 1, true);
}

Cost increment(Backend& backend, const std::string& table, int turn) {
    lsm::Counters counters;
    backend.increment(table, {newRow(narrow, turn, 0).row, family, "count"}, counters);
    return writeCost(counters, 1, true);
}

} // namespace

lsm::TableDescriptor describeProbeTable(std::string name) {
    return {.name = std::move(name), .families = {{family}}};
}

void loadProbeRows(const RowSink& sink) {
    for (const Kind kind : {narrow, wide}) {
        std::vector<std::pair<std::string, std::string>> texts(kind.columns);
        std::vector<lsm::ColumnValue> cells(kind.columns);
        for (int row = 0; row < rowsOfAKind; ++row) {
            for (int column = 0; column < kind.columns; ++column) {
                texts[column] = {qualifierOf(column), valueOf(row, column)};
                cells[column] = {family, texts[column].first, texts[column].second};
            }
            sink(keyOf(kind, row), cells);
        }
    }
}

std::vector<ProbeRequest> probeRequests() {
    std::vector<ProbeRequest> requests;
    for (const Kind kind : {narrow, wide}) {
        requests.insert(requests.end(),
                        {gets(kind, 1), gets(kind, 10), gets(kind, 100), scan(kind, 3), scan(kind, 50),
                         scan(kind, 2000), scan(kind, 300, Scanning::Filtered), scan(kind, 8000, Scanning::Filtered),
                         scan(kind, 100, Scanning::Reverse), puts(kind, 1), puts(kind, 10), puts(kind, 100)});
    }
    requests.push_back({"conditional put", conditionalPut});
    requests.push_back({"increment", increment});
    return requests;
}

} // namespace rowsmith
