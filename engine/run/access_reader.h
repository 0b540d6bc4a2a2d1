#pragma once

#include "engine/run/backend.h"
#include "engine/run/requests.h"
#include "model/progress.h"

#include <deque>
#include <functional>
#include <vector>

namespace rowsmith {

/// Sends an access's probes to the store, and counts what they cost.
class AccessReader {
public:
    using Visitor = std::function<void(lsm::RowView)>;

    AccessReader(Backend& backend, const std::string& table, const Access& access, const RequestBuilder& requests,
                 const Progress& progress)
        : backend_(backend), table_(table), access_(access), requests_(requests), progress_(progress) {}

    /// Every row of the probes.
    void readAll(const std::vector<Probe>& probes, const Visitor& visit);

    void startPages(const std::vector<Probe>& probes);
    /// Up to `rows` further rows, in the access's order. Returns false once there can be no more.
    bool readPage(int64_t rows, const Visitor& visit);

    const Cost& cost() const { return cost_; }

private:
    struct Cursor {
        lsm::Scan scan;
        size_t orderStart = 0;
        std::deque<lsm::Result> rows;
        bool exhausted = false;
    };

    void scan(const lsm::Scan& scan, const Visitor& visit);
    void refill(Cursor& cursor, int64_t rows);

    Backend& backend_;
    const std::string& table_;
    const Access& access_;
    const RequestBuilder& requests_;
    const Progress& progress_;
    std::deque<Cursor> cursors_;
    Cost cost_;
};

} // namespace rowsmith
