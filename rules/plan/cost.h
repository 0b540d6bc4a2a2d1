#pragma once

#include "model/hardware_profile.h"

namespace rowsmith {

/// The work of one execution, as HBase counts it: counted on a sample, or estimated.
struct Cost {
    double rpcs = 0;
    double regions = 0;
    double scanners = 0; ///< Scanners opened.
    double seeks = 0;    ///< Times that a store was entered at some key.
    double files = 0;
    double rowsScanned = 0;
    double rowsReversed = 0; ///< Those of rowsScanned that a reverse scan passed.
    double rowsReturned = 0; ///< HBase rows sent to the client.
    double blocks = 0;
    double blockBytes = 0;
    double resultBytes = 0;
    double writeBatches = 0;
    double rowsWritten = 0;
    double bytesWritten = 0;
    double ms = 0;

    // Work outside HBase, which none of the counters above includes. `ms` does.
    double searches = 0;      ///< Requests to the search engine.
    double searchHits = 0;    ///< Keys that it returned.
    double searchCommits = 0; ///< Batches of changes to search indexes.
    double documentsWritten = 0;
    double sqlStatements = 0;
    double sqlRowsScanned = 0; ///< Rows that the SQL database passed over for want of an index.
    double sqlRows = 0;        ///< Rows that it sent.
    double sqlBytes = 0;
    double sqlRowsWritten = 0;

    Cost& operator+=(const Cost& other);
    Cost operator*(double times) const;
};

/// The time that the cluster takes for these counters, when it reads `missShare` of its blocks from disk.
double clusterMs(const Cost& cost, const HardwareProfile& hardware, double missShare);

} // namespace rowsmith
