#pragma once

#include "model/hardware_profile.h"
#include "rules/plan/cost.h"

#include <span>
#include <string>

namespace rowsmith {

/// A request whose data was in the cache.
struct Timing {
    std::string name;
    Cost cost; ///< Counted by the engine, on the same data.
    double realMs = 0;
};

/// A setting of the profile that timings can tell.
struct FittedSetting {
    const char* name; ///< As in the project file.
    double HardwareProfile::* member;
};

std::span<const FittedSetting> fittedSettings();

/// The profile under which clusterMs comes nearest to the real times, by ratio. Only fittedSettings differ from
/// `start`.
HardwareProfile fitProfile(HardwareProfile start, std::span<const Timing> timings);

} // namespace rowsmith
