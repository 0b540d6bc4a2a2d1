#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/remote/crew.h"

#include <string>
#include <vector>

namespace rowsmith {

/// Puts rows into one table, a batch at a time.
class Uploader {
public:
    Uploader(Crew& crew, std::string table, lsm::Timestamp timestamp)
        : crew_(crew), table_(std::move(table)), timestamp_(timestamp) {}

    void add(std::string_view key, std::span<const lsm::ColumnValue> cells);
    /// Returns once HBase has them all.
    void finish();

private:
    void send();

    Crew& crew_;
    std::string table_;
    lsm::Timestamp timestamp_;
    std::vector<lsm::Mutation> batch_;
    size_t bytes_ = 0;
};

} // namespace rowsmith
