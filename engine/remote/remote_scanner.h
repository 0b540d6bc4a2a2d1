#pragma once

#include "engine/lsm/table.h"
#include "engine/remote/connection.h"

#include <string>
#include <vector>

namespace rowsmith {

/// Reads a page a call, each starting after the one before. The gateway keeps no scanner open, so a short scan is one
/// round trip, no lease can run out, and a dropped scan leaves nothing behind.
class RemoteScanner : public lsm::Scanner {
public:
    RemoteScanner(Connection& connection, std::string table, lsm::Scan scan);

    lsm::RowView next() override;
    const lsm::Counters& counters() const override { return counters_; }

private:
    void fetch();
    bool isBeforeStart(const std::string& row) const;
    bool isPastStop(const std::string& row) const;

    Connection& connection_;
    std::string table_;
    lsm::Scan rest_; ///< Its start follows the pages.
    lsm::Counters counters_;
    std::vector<wire::Row> page_;
    size_t position_ = 0;
    bool lastPage_ = false;
    std::vector<lsm::Cell> cells_;
};

} // namespace rowsmith
