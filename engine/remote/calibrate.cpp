#include "engine/remote/calibrate.h"

#include "engine/remote/probes.h"
#include "engine/remote/uploader.h"
#include "model/temporary_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace rowsmith {
namespace {

/// Gateways report no server-side counters, so the engine counts the same requests on the same rows.
std::vector<Timing> countInEngine(const std::vector<ProbeRequest>& requests) {
    constexpr int turns = 16;
    const TemporaryFolder folder;
    lsm::Store store(folder.path() / "store", {.durability = lsm::Durability::Scratch});
    const auto loader = store.createTable(describeProbeTable("probe"))->bulkLoad();
    loadProbeRows([&](std::string_view key, auto cells) { loader->add(key, cells); });
    loader->finish();
    EngineBackend backend(store);
    std::vector<Timing> timings;
    for (const ProbeRequest& request : requests) {
        Cost& cost = timings.emplace_back(Timing{request.name}).cost;
        for (int turn = 0; turn < turns; ++turn)
            cost += request.run(backend, "probe", turn) * (1.0 / turns);
    }
    return timings;
}

/// The requests take turns, so that a slow spell falls on all alike. The first half only warms the servers up,
/// and of the second the lower quartile is taken, since pauses and other work only ever add time.
std::vector<double> usualTimes(Cluster& cluster, const std::string& table, const std::vector<ProbeRequest>& requests,
                               double seconds, const Progress& progress) {
    constexpr double sliceMs = 12;
    constexpr int leastRounds = 6;
    const double start = cluster.waitedMs();
    const auto share = [&] { return (cluster.waitedMs() - start) / (seconds * 1000); };
    std::vector<std::vector<double>> times(requests.size());
    int turn = 0;
    for (int round = 0; round < leastRounds || share() < 1; ++round) {
        progress.report("Timing requests", std::min(1.0, share()));
        for (size_t i = 0; i < requests.size(); ++i) {
            for (const double end = cluster.waitedMs() + sliceMs; cluster.waitedMs() < end;) {
                const double before = cluster.waitedMs();
                requests[i].run(cluster, table, ++turn);
                times[i].push_back(cluster.waitedMs() - before);
            }
        }
    }
    std::vector<double> quartiles;
    for (std::vector<double>& each : times) {
        const std::span warm = std::span(each).subspan(each.size() / 2);
        std::ranges::sort(warm);
        quartiles.push_back(warm[warm.size() / 4]);
    }
    return quartiles;
}

std::vector<double> timeOnCluster(const ClusterAddress& address, const std::string& table,
                                  const std::vector<ProbeRequest>& requests, double seconds, const Progress& progress) {
    Crew crew(address, 2, progress.stop);
    Uploader uploader(crew, table, lsm::latestTimestamp);
    loadProbeRows([&](std::string_view key, auto cells) { uploader.add(key, cells); });
    uploader.finish();
    // Not to be cancelled half way, with the table off line.
    Cluster(address).flush(table);
    Cluster cluster(address, progress.stop);
    return usualTimes(cluster, table, requests, seconds, progress);
}

} // namespace

Calibration calibrate(const ClusterAddress& address, const HardwareProfile& start, double seconds,
                      const Progress& progress) {
    const std::vector<ProbeRequest> requests = probeRequests();
    progress.report("Loading the probe table", 0);
    std::vector<Timing> timings = countInEngine(requests);
    const std::string table = fmt::format("rowsmith_probe_{:08x}", std::random_device()());
    Cluster(address).createTable(describeProbeTable(table));
    const auto dropTable = [&] {
        try {
            Cluster(address).dropTable(table);
        } catch (const ClusterError& error) {
            throw ClusterError(fmt::format("{} The table {} is left behind, and can be dropped.", error.what(), table));
        }
    };
    std::vector<double> times;
    try {
        times = timeOnCluster(address, table, requests, seconds, progress);
    } catch (...) {
        dropTable();
        throw;
    }
    dropTable();
    for (size_t i = 0; i < timings.size(); ++i)
        timings[i].realMs = times[i];
    return {fitProfile(start, timings), timings};
}

} // namespace rowsmith
