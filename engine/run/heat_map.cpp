#include "engine/run/heat_map.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rowsmith {

std::string HeatMap::verdict() const {
    if (rate == 0)
        return "none in the workload";
    const std::string share = percentText(shares[busiest]);
    return hot ? fmt::format("region {} takes {}", busiest + 1, share) : "no region over " + share;
}

HeatMap heatMap(const Heat& heat, std::vector<double> Heat::Region::* counts) {
    std::vector<double> atMoment(Heat::moments);
    for (const Heat::Region& region : heat.regions)
        std::ranges::transform(atMoment, region.*counts, atMoment.begin(), std::plus());
    const double total = std::reduce(atMoment.begin(), atMoment.end());
    HeatMap map{.rate = total / Heat::moments};
    for (const Heat::Region& region : heat.regions) {
        const std::vector<double>& own = region.*counts;
        for (int moment = 0; moment < Heat::moments; ++moment)
            map.shades.push_back(atMoment[moment] > 0 ? std::pow(own[moment] / atMoment[moment], 0.7) : 0);
        map.shares.push_back(total > 0 ? std::reduce(own.begin(), own.end()) / total : 0);
    }
    map.busiest = std::ranges::max_element(map.shares) - map.shares.begin();
    map.hot = map.shares[map.busiest] > 0.5 && map.shares.size() > 2;
    return map;
}

} // namespace rowsmith
