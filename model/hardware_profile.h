#pragma once

namespace rowsmith {

/// The cluster that turns counters into time. The times are those that calibration gave on HBase 2.6.4 and the
/// search benchmark on Solr 10.0. Those of the SQL database are guesses.
struct HardwareProfile {
    int servers = 5;
    double cacheGiB = 6.4; ///< Block cache on each server: 40% of a 16 GiB heap.
    double regionGiB = 10; ///< The size at which a region splits.
    double diskSeekMs = 0.2;
    double diskMiBPerSecond = 500;
    double networkMiBPerSecond = 1100;
    double locality = 1;         ///< The share of blocks that lie on their region server's own disks.
    double rpcMs = 0.118;        ///< A round trip that does no work.
    double seekMs = 0.0252;      ///< Finding one row in one store.
    double scannerMs = 0.105;    ///< Opening and closing a scanner, beyond its round trips.
    double rowScanMs = 0.000263; ///< Passing over one row on the server.
    double blockMiBMs = 2.89;    ///< Walking one MiB of cells on the server.
    double resultMiBMs = 16.5;   ///< Packing and unpacking one MiB of results.
    double reverseFactor = 64.1; ///< How many times rowScanMs a row of a reverse scan takes.
    double rowWriteMs = 0.0166;  ///< One row of a batch of writes.
    double syncMs = 0.165;       ///< Syncing the write-ahead log, once for each batch.

    double searchMs = 0.85;          ///< A request to the search engine that finds nothing.
    double searchHitMs = 0.0085;     ///< Each key that it returns.
    double searchCommitMs = 120;     ///< A batch of changes to a search index, until searches see it.
    double searchDocumentMs = 0.015; ///< Indexing one row.
    double sqlMs = 0.1;              ///< A statement to the SQL database that finds nothing.
    double sqlRowScanMs = 0.0001;    ///< Passing over one of its rows.
    double sqlRowMs = 0.003;         ///< Finding one by an index, and sending it.
    double sqlWriteMs = 0.05;        ///< Writing one, with its indexes.

    bool operator==(const HardwareProfile&) const = default;
};

} // namespace rowsmith
