#include "rules/ownership/ownership.h"

#include "rules/plan/load.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rowsmith {
namespace {

constexpr double tebibyte = 1ULL << 40;

Cost searchPart(const Cost& cost) {
    return {.searches = cost.searches,
            .searchHits = cost.searchHits,
            .searchCommits = cost.searchCommits,
            .documentsWritten = cost.documentsWritten};
}

Cost sqlPart(const Cost& cost) {
    return {.sqlStatements = cost.sqlStatements,
            .sqlRowsScanned = cost.sqlRowsScanned,
            .sqlRows = cost.sqlRows,
            .sqlBytes = cost.sqlBytes,
            .sqlRowsWritten = cost.sqlRowsWritten};
}

Servers serversFor(const SystemDemand& demand, double growth, double copies, const Prices& prices) {
    if (!demand.used)
        return {};
    Servers servers{.diskTiB = growth * demand.bytes / tebibyte * copies / (prices.diskFillPercent / 100)};
    const std::array needs{std::pair("copies", copies), std::pair("storage", servers.diskTiB / prices.serverDiskTiB),
                           std::pair("load", growth * demand.cores / (prices.serverCores * prices.busyPercent / 100)),
                           std::pair("regions", growth * demand.regions / mostRegionsPerServer)};
    for (const auto& [limit, need] : needs) {
        if (std::ceil(need) > servers.count) {
            servers.count = std::ceil(need);
            servers.limit = limit;
        }
    }
    return servers;
}

/// The share of its price that hardware costs in repairs in this year of its life, counting from 1.
double repairShare(int age, const Prices& prices) {
    return std::clamp((age - prices.warrantyYears) * prices.breakdownPercent / 100, 0.0, 1.0) * prices.repairPercent /
           100;
}

} // namespace

Demand demandOf(const Analysis& analysis) {
    const ClusterLoad load = estimateLoad(analysis);
    const double servers = analysis.scenario->hardware.servers;
    Cost second;
    for (size_t i = 0; i < analysis.plans.size(); ++i)
        second += analysis.plans[i].cost * analysis.scenario->workload->statements[i].rate;
    const auto cores = [&](const Cost& part) { return clusterMs(part, analysis.scenario->hardware, 0) / 1000; };

    Demand demand{.hbase = {!analysis.sizes.empty(), 0, load.meanServerBusy * servers, load.regionsPerServer * servers},
                  .search = {!analysis.searchSizes.empty(), 0, cores(searchPart(second))},
                  .sql = {!analysis.layout.relational.empty(), analysis.relationalBytes, cores(sqlPart(second))}};
    for (const HTableSize& size : analysis.sizes)
        demand.hbase.bytes += size.storedBytes;
    for (const SearchIndexSize& size : analysis.searchSizes)
        demand.search.bytes += size.storedBytes;
    return demand;
}

double Bill::total() const {
    return std::accumulate(items.begin(), items.end(), 0.0);
}

Ownership costOfOwnership(const Demand& demand, const Prices& prices) {
    // By ServerKind.
    const std::array serverPrices{prices.regionServer, prices.masterServer, prices.searchServer, prices.sqlServer};
    const std::array software{prices.hbaseSoftware, prices.hbaseSoftware, prices.searchSoftware, prices.sqlSoftware};
    const double systems = demand.hbase.used + demand.search.used + demand.sql.used;

    Ownership ownership;
    std::array<double, Ownership::yearCount> bought{};
    for (int year = 0; year < Ownership::yearCount; ++year) {
        const double growth = std::pow(1 + prices.growthPercent / 100, year);
        auto& [servers, bill] = ownership.years[year];
        servers = {serversFor(demand.hbase, growth, prices.hbaseCopies, prices),
                   Servers{demand.hbase.used ? std::ceil(prices.masterServers) : 0},
                   serversFor(demand.search, growth, prices.searchCopies, prices),
                   serversFor(demand.sql, growth, prices.sqlCopies, prices)};
        for (size_t kind = 0; kind < servers.size(); ++kind) {
            const Servers& now = servers[kind];
            const Servers before = year > 0 ? ownership.years[year - 1].servers[kind] : Servers();
            bought[year] +=
                (now.count - before.count) * serverPrices[kind] + (now.diskTiB - before.diskTiB) * prices.diskTiB;
            bill[CostItem::Hardware] += now.count * prices.hostingPerServer;
            bill[CostItem::Staff] += now.count * prices.staffPerServer;
            bill[CostItem::Software] += now.count * software[kind];
        }
        bill[year == 0 ? CostItem::Hardware : CostItem::Upgrades] += bought[year];
        bill[CostItem::Staff] += demand.hbase.used * prices.hbaseStaff + demand.search.used * prices.searchStaff +
                                 demand.sql.used * prices.sqlStaff;
        for (int since = 0; since <= year; ++since)
            bill[CostItem::Repair] += bought[since] * repairShare(year - since + 1, prices);
        bill[CostItem::Downtime] = systems * prices.downtimeHours * prices.downtimePerHour;
        bill[CostItem::Upgrades] += year > 0 ? systems * prices.upgradePerSystem : 0;
        std::ranges::transform(ownership.bill.items, bill.items, ownership.bill.items.begin(), std::plus());
    }
    return ownership;
}

} // namespace rowsmith
