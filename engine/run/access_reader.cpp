#include "engine/run/access_reader.h"
#include "engine/run/request_cost.h"

#include <algorithm>

namespace rowsmith {

void AccessReader::readAll(const std::vector<Probe>& probes, const Visitor& visit) {
    if (access_.kind == AccessKind::RangeScan || access_.kind == AccessKind::FullScan) {
        for (const Probe& probe : probes)
            scan(requests_.scan(probe), visit);
        return;
    }
    // HBase warns of batches above this size (hbase.rpc.rows.warning.threshold).
    constexpr size_t largestBatch = 5000;
    for (size_t start = 0; start < probes.size(); start += largestBatch) {
        progress_.check();
        std::vector<lsm::Get> gets;
        for (const Probe& probe : std::span(probes).subspan(start, std::min(largestBatch, probes.size() - start)))
            gets.push_back(requests_.get(probe));
        lsm::Counters counters;
        for (const lsm::Result& result : backend_.get(table_, gets, counters)) {
            if (!result.empty())
                visit(result.cells());
        }
        cost_ += costOf(counters);
    }
}

void AccessReader::scan(const lsm::Scan& scan, const Visitor& visit) {
    const auto scanner = backend_.scan(table_, scan);
    for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next()) {
        progress_.check();
        visit(row);
    }
    cost_ += scanCost(scan, scanner->counters());
}

void AccessReader::startPages(const std::vector<Probe>& probes) {
    for (const Probe& probe : probes)
        cursors_.push_back({requests_.scan(probe), probe.orderStart});
}

/// Each page is a scan with a limit, which the server closes itself, and the next one starts after its last row.
void AccessReader::refill(Cursor& cursor, int64_t rows) {
    if (!cursor.rows.empty() || cursor.exhausted)
        return;
    cursor.scan.limit = rows;
    scan(cursor.scan, [&](lsm::RowView row) { cursor.rows.emplace_back(row); });
    cursor.exhausted = std::ssize(cursor.rows) < rows;
    if (!cursor.exhausted) {
        cursor.scan.startRow = cursor.rows.back().cells().front().row;
        cursor.scan.includeStart = false;
    }
}

bool AccessReader::readPage(int64_t rows, const Visitor& visit) {
    const auto spent = [](const Cursor& cursor) { return cursor.exhausted && cursor.rows.empty(); };
    const auto position = [](const Cursor& cursor) {
        return cursor.rows.front().cells().front().row.substr(cursor.orderStart);
    };
    while (rows > 0 && !cursors_.empty()) {
        Cursor* next = nullptr;
        for (Cursor& cursor : cursors_) {
            refill(cursor, rows);
            if (!spent(cursor) &&
                (!next || (access_.reverse ? position(cursor) > position(*next) : position(cursor) < position(*next))))
                next = &cursor;
            if (next && access_.orderField < 0)
                break;
        }
        if (next) {
            visit(next->rows.front().cells());
            next->rows.pop_front();
            --rows;
        }
        std::erase_if(cursors_, spent);
    }
    return !cursors_.empty();
}

} // namespace rowsmith
