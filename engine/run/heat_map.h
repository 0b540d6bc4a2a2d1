#pragma once

#include "engine/run/heat.h"

#include <string>
#include <vector>

namespace rowsmith {

/// The reads or the writes of a Heat, ready to draw.
struct HeatMap {
    /// From 0 to 1, region after region and moment after moment. It follows the region's share of that moment's rows on
    /// one scale for all designs, so that an even spread looks cool.
    std::vector<double> shades;
    std::vector<double> shares; ///< Each region's share of all rows.
    double rate = 0;            ///< Rows a second, over all regions.
    size_t busiest = 0;
    bool hot = false; ///< That region takes most of the rows, though there are several others.

    /// "region 8 takes 100%", "no region over 14%" or "none in the workload".
    std::string verdict() const;
};

HeatMap heatMap(const Heat& heat, std::vector<double> Heat::Region::* counts);

} // namespace rowsmith
