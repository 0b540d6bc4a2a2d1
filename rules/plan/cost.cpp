#include "rules/plan/cost.h"

#include <algorithm>
#include <array>

namespace rowsmith {
namespace {

constexpr std::array counters{&Cost::rpcs,
                              &Cost::regions,
                              &Cost::scanners,
                              &Cost::seeks,
                              &Cost::files,
                              &Cost::rowsScanned,
                              &Cost::rowsReversed,
                              &Cost::rowsReturned,
                              &Cost::blocks,
                              &Cost::blockBytes,
                              &Cost::resultBytes,
                              &Cost::writeBatches,
                              &Cost::rowsWritten,
                              &Cost::bytesWritten,
                              &Cost::ms,
                              &Cost::searches,
                              &Cost::searchHits,
                              &Cost::searchCommits,
                              &Cost::documentsWritten,
                              &Cost::sqlStatements,
                              &Cost::sqlRowsScanned,
                              &Cost::sqlRows,
                              &Cost::sqlBytes,
                              &Cost::sqlRowsWritten};

constexpr double mebibyte = 1 << 20;

} // namespace

Cost& Cost::operator+=(const Cost& other) {
    for (const auto counter : counters)
        this->*counter += other.*counter;
    return *this;
}

Cost Cost::operator*(double times) const {
    Cost result = *this;
    for (const auto counter : counters)
        result.*counter *= times;
    return result;
}

double clusterMs(const Cost& cost, const HardwareProfile& hardware, double missShare) {
    const double networkMs = 1000 / hardware.networkMiBPerSecond;
    // The block that a seek lands in is charged whole but not walked: the seek's own price covers it.
    const double walkedMiB = cost.blockBytes / mebibyte * std::max(0.0, 1 - cost.seeks / std::max(cost.blocks, 1e-9));
    const double sentMiB = (cost.resultBytes + cost.bytesWritten) / mebibyte;
    const double server = cost.scanners * hardware.scannerMs + cost.seeks * hardware.seekMs +
                          (cost.rowsScanned + cost.rowsReversed * (hardware.reverseFactor - 1)) * hardware.rowScanMs +
                          walkedMiB * hardware.blockMiBMs + cost.rowsWritten * hardware.rowWriteMs +
                          cost.writeBatches * hardware.syncMs;
    const double disk =
        std::min(cost.seeks, cost.blocks) * (hardware.diskSeekMs + (1 - hardware.locality) * hardware.rpcMs) +
        cost.blockBytes / mebibyte * (1000 / hardware.diskMiBPerSecond + (1 - hardware.locality) * networkMs);
    const double search = cost.searches * hardware.searchMs + cost.searchHits * hardware.searchHitMs +
                          cost.searchCommits * hardware.searchCommitMs +
                          cost.documentsWritten * hardware.searchDocumentMs;
    const double sql = cost.sqlStatements * hardware.sqlMs + cost.sqlRowsScanned * hardware.sqlRowScanMs +
                       cost.sqlRows * hardware.sqlRowMs + cost.sqlBytes / mebibyte * networkMs +
                       cost.sqlRowsWritten * hardware.sqlWriteMs;
    return cost.rpcs * hardware.rpcMs + sentMiB * (hardware.resultMiBMs + networkMs) + server + missShare * disk +
           search + sql;
}

} // namespace rowsmith
