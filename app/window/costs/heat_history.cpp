#include "app/window/costs/heat_history.h"

#include "app/window/session/qt_text.h"
#include "engine/run/heat_map.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <cmath>

namespace rowsmith::ui {
namespace {

/// A smaller change in the busiest region's share may be chance.
constexpr double notableChange = 0.1;

QVariantMap worded(const Heat& heat, const HeatMap& map, const char* title, std::optional<double> before) {
    QStringList regions;
    for (size_t i = 0; i < heat.regions.size(); ++i)
        regions << qt(fmt::format("Region {}, on server {}: {} of the {}, or {} a second", i + 1,
                                  heat.regions[i].server + 1, percentText(map.shares[i]), asciiLower(title),
                                  counted(map.shares[i] * map.rate, "row")));
    const double share = map.shares[map.busiest];
    const bool changed = before && *before > 0 && map.rate > 0 && std::abs(*before - share) >= notableChange;
    return {{"title", title},
            {"rows", regions.size()},
            {"regions", regions},
            {"values", QVariant::fromValue(QList<double>(map.shades.begin(), map.shades.end()))},
            {"shares", QVariant::fromValue(QList<double>(map.shares.begin(), map.shares.end()))},
            {"share", share},
            {"busiest", static_cast<int>(map.busiest)},
            {"hot", map.hot},
            {"idle", map.rate == 0},
            {"verdict", qt(map.verdict())},
            {"was", changed ? qt("was " + percentText(*before)) : ""},
            {"better", changed && share < *before}};
}

} // namespace

QVariantList HeatHistory::maps(const Analysis& analysis, int htable, const Heat& heat) {
    if (std::exchange(scenario_, analysis.scenario) != scenario_)
        entries_.clear();
    const std::array maps{heatMap(heat, &Heat::Region::reads), heatMap(heat, &Heat::Region::writes)};
    const auto [place, isNew] = entries_.try_emplace(analysis.layout.htables[htable].name);
    Entry& entry = place->second;
    if (!isNew && !entry.design.sameAs(analysis.design))
        entry.before = entry.now;
    entry.design = analysis.design;
    QVariantList words;
    for (size_t i = 0; i < maps.size(); ++i) {
        entry.now[i] = maps[i].shares[maps[i].busiest];
        words << worded(heat, maps[i], i == 0 ? "Reads" : "Writes",
                        entry.before ? std::optional((*entry.before)[i]) : std::nullopt);
    }
    return words;
}

} // namespace rowsmith::ui
