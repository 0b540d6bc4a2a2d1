#pragma once

#include "model/wording.h"
#include "rules/plan/cost.h"

#include <array>
#include <string>

namespace rowsmith {

/// A counter of a Cost, as people are shown it.
struct CostCounter {
    const char* name; ///< In JSON.
    const char* label;
    double Cost::* member;
    std::string (*text)(double);
    const char* meaning;
};

inline constexpr std::array costCounters{
    CostCounter{"rowsScanned", "Rows scanned", &Cost::rowsScanned, countText, "HBase rows that the servers looked at."},
    CostCounter{"rowsReturned", "Returned", &Cost::rowsReturned, countText, "HBase rows sent to the application."},
    CostCounter{"rowsWritten", "Written", &Cost::rowsWritten, countText, "HBase rows put or deleted, copies included."},
    CostCounter{"blocks", "Blocks", &Cost::blocks, countText, "Files are read a block at a time, 64 KiB by default."},
    CostCounter{"blockBytes", "Block bytes", &Cost::blockBytes, bytesText, "The size of those blocks, uncompressed."},
    CostCounter{"resultBytes", "Result bytes", &Cost::resultBytes, bytesText, "What crossed the network."},
    CostCounter{"files", "Files", &Cost::files, countText, "Times that an HFile was opened."},
    CostCounter{"regions", "Regions", &Cost::regions, countText, "Visits to a region: one server's range of keys."},
    CostCounter{"rpcs", "RPCs", &Cost::rpcs, countText, "Round trips to a server."},
    CostCounter{"ms", "Time", &Cost::ms, durationText, "Measured on this computer, and estimated for the cluster."},
};

/// Work outside HBase. People are shown only those that are not 0.
inline constexpr std::array outsideCounters{
    CostCounter{"searches", "Searches", &Cost::searches, countText, "Requests to the search engine."},
    CostCounter{"searchHits", "Keys found", &Cost::searchHits, countText, "Row keys that the search engine sent."},
    CostCounter{"documentsWritten", "Documents", &Cost::documentsWritten, countText,
                "Added to search indexes or removed."},
    CostCounter{"sqlStatements", "SQL statements", &Cost::sqlStatements, countText, "Sent to the SQL database."},
    CostCounter{"sqlRows", "SQL rows", &Cost::sqlRows, countText, "Rows that the SQL database sent."},
    CostCounter{"sqlBytes", "SQL bytes", &Cost::sqlBytes, bytesText, "The size of those rows."},
    CostCounter{"sqlRowsWritten", "SQL written", &Cost::sqlRowsWritten, countText, "Rows changed in the SQL database."},
};

} // namespace rowsmith
