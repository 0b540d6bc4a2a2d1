#pragma once

#include "engine/remote/address.h"
#include "engine/remote/profile_fit.h"
#include "model/progress.h"

#include <vector>

namespace rowsmith {

struct Calibration {
    HardwareProfile profile;
    std::vector<Timing> timings;
};

/// Times a fixed set of requests on the cluster for about this many seconds, and fits the profile to them. It works in
/// a new table of 5 MB, rowsmith_probe_*, which it drops again. Throws ClusterError or Cancelled.
Calibration calibrate(const ClusterAddress& address, const HardwareProfile& start, double seconds = 20,
                      const Progress& progress = {});

} // namespace rowsmith
