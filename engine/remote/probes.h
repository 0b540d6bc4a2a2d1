#pragma once

#include "engine/load/loader.h"
#include "engine/run/backend.h"

#include <functional>
#include <string>
#include <vector>

// The workload that a hardware profile is fitted on: one table, and requests that each stress one of its settings.

namespace rowsmith {

struct ProbeRequest {
    std::string name;
    /// Each `turn` goes to other rows. Returns the work that the backend counted.
    std::function<Cost(Backend&, const std::string& table, int turn)> run;
};

lsm::TableDescriptor describeProbeTable(std::string name);
void loadProbeRows(const RowSink& sink);

/// The writes go to rows that no read visits.
std::vector<ProbeRequest> probeRequests();

} // namespace rowsmith
