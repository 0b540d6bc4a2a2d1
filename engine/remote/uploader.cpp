#include "engine/remote/uploader.h"

#include <utility>

namespace rowsmith {
namespace {

/// A framed gateway takes 2 MiB a call by default, and HBase warns of batches over 5,000 rows.
constexpr size_t batchBytes = 1 << 20;
constexpr size_t batchRows = 2000;
constexpr size_t cellFrame = 40;

} // namespace

void Uploader::add(std::string_view key, std::span<const lsm::ColumnValue> cells) {
    if (batch_.size() == batchRows)
        send();
    bool rowStarted = false;
    for (const lsm::ColumnValue& cell : cells) {
        const size_t size = cellFrame + key.size() + cell.family.size() + cell.qualifier.size() + cell.value.size();
        if (bytes_ + size > batchBytes)
            send();
        if (!std::exchange(rowStarted, true) || batch_.empty())
            batch_.push_back({std::string(key)});
        batch_.back().put(std::string(cell.family), std::string(cell.qualifier), std::string(cell.value), timestamp_);
        bytes_ += size;
    }
}

void Uploader::finish() {
    send();
    crew_.finish();
}

void Uploader::send() {
    bytes_ = 0;
    crew_.add([table = table_, batch = std::exchange(batch_, {})](Cluster& cluster) {
        lsm::Counters ignored;
        cluster.mutate(table, batch, ignored);
    });
}

} // namespace rowsmith
