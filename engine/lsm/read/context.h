#pragma once

#include "engine/lsm/counters.h"
#include "engine/lsm/hfile/block.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace rowsmith::lsm {

/// The response that a region server would be filling for a scan.
struct Response {
    static constexpr std::int64_t heapLimit = 2 << 20;    ///< hbase.client.scanner.max.result.size
    static constexpr std::int64_t blockLimit = 100 << 20; ///< hbase.server.scanner.max.result.size

    std::int64_t rows = 0;
    std::int64_t heapBytes = 0; ///< What its cells take up in the server's JVM.
    std::int64_t blockBytes = 0;
    bool cutShort = false;

    bool full() const { return cutShort || heapBytes >= heapLimit || blockBytes >= blockLimit; }
};

/// What all the layers of one read share.
struct ReadContext {
    Counters& counters;
    ReadTrace* trace = nullptr;
    bool keepBlocks = true;
    Response response;
    /// Blocks that cursors have left but that views of the current row may point into. Cleared between rows.
    std::vector<std::shared_ptr<const Block>> pinned;
};

} // namespace rowsmith::lsm
