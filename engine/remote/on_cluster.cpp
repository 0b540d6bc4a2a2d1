#include "engine/remote/on_cluster.h"

#include "engine/move/tally.h"
#include "engine/remote/sequences.h"
#include "engine/sample/thin.h"
#include "engine/verify/stored_rows.h"
#include "model/layout/row_key.h"
#include "model/sqlite_stop.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr int64_t mostRowsInMemory = 1'000'000;

/// Empty if the cluster has the table with these families.
std::string absence(Cluster& cluster, const std::string& name, const std::vector<FamilyLayout>& families) {
    const std::optional<ClusterTable> table = cluster.describe(name);
    if (!table)
        return fmt::format("The cluster has no table {}. Deploy the design first.", name);
    for (const FamilyLayout& family : families) {
        if (std::ranges::count(table->descriptor.families, family.name, &lsm::FamilyDescriptor::name) == 0)
            return fmt::format("The cluster's table {} has no family {}, so it is of another design.", name,
                               family.name);
    }
    return {};
}

std::vector<Difference> missingTables(Cluster& cluster, const Layout& layout) {
    std::vector<Difference> differences;
    const auto check = [&](const std::string& name, const std::vector<FamilyLayout>& families) {
        if (std::string problem = absence(cluster, name, families); !problem.empty())
            differences.push_back({name, std::move(problem)});
    };
    for (const HTableLayout& htable : layout.htables)
        check(htable.name, htable.families);
    if (!layout.sequences.empty())
        check(std::string(sequenceTable), {{std::string(sequenceFamily)}});
    return differences;
}

} // namespace

Outcome runOnCluster(const Analysis& analysis, const Plan& plan, const Row& parameters, Cluster& cluster,
                     const Progress& progress) {
    constexpr size_t mostRuns = 9;
    constexpr double enoughMs = 200;
    const OutsideParts outside = outsidePartsOf(plan);
    requireServers(analysis.layout, outside, cluster.outside);
    for (const int index : touchedHTables(plan))
        requireDeployed(cluster, analysis.layout.htables[index]);
    const bool onlyHBase = outside.searchIndexes.empty() && outside.tables.empty();
    double spentMs = 0;
    std::vector<double> times;
    Outcome outcome;
    do {
        const double before = cluster.waitedMs();
        outcome = execute(analysis, plan, parameters, cluster, progress);
        spentMs += times.emplace_back(onlyHBase ? cluster.waitedMs() - before : outcome.cost.ms);
    } while (!plan.write && times.size() < mostRuns && spentMs < enoughMs);
    std::ranges::sort(times);
    outcome.cost.ms = outcome.clusterMs = times[(times.size() - 1) / 2];
    return outcome;
}

void requireDeployed(Cluster& cluster, const HTableLayout& htable) {
    if (const std::string problem = absence(cluster, htable.name, htable.families); !problem.empty())
        throw InputError(problem);
}

bool clusterReports(double Cost::* counter) {
    constexpr std::array reported{&Cost::rpcs,          &Cost::rowsReturned, &Cost::resultBytes,
                                  &Cost::rowsWritten,   &Cost::bytesWritten, &Cost::ms,
                                  &Cost::searches,      &Cost::searchHits,   &Cost::documentsWritten,
                                  &Cost::sqlStatements, &Cost::sqlRows,      &Cost::sqlBytes};
    return std::ranges::count(reported, counter) > 0;
}

ClusterVerification verifyOnCluster(const Project& project, const Analysis& analysis, const ClusterAddress& address,
                                    const RowChoice& rows, const VerifyOptions& options, const Progress& progress,
                                    const OutsideAddresses& outside) {
    const Layout& layout = analysis.layout;
    const OutsideServers servers(outside, progress);
    requireServers(layout, allOutsideParts(layout), servers.backends());
    const SourceRows source = openRowsOrSample(project, rows, progress);
    const sqlite::StopScope stoppable(progress.stop);
    Cluster cluster(address, progress.stop);
    cluster.outside = servers.backends();
    ClusterVerification result{{missingTables(cluster, layout)}, source.origin, source.notes};
    Verification& verification = result.verification;
    if (!verification.differences.empty())
        return result;

    if (const int64_t total = totalRows(analysis.schema(), *source.rows); total <= mostRowsInMemory) {
        const Sample all(project.schema, thinRows(analysis.schema(), *source.rows, {mostRowsInMemory}, progress));
        verification = verifyStored(analysis, all, cluster, options, progress);
    } else {
        verification.rows = total;
        for (int index = 0; index < std::ssize(layout.htables); ++index) {
            progress.report("Comparing cells", static_cast<double>(index) / static_cast<double>(layout.htables.size()));
            if (auto difference = compareCells(layout, index, *source.rows, cluster, progress))
                verification.differences.push_back(std::move(*difference));
        }
        for (const int index : allOutsideParts(layout).searchIndexes) {
            if (auto difference = compareDocuments(layout, index, *source.rows, *servers.solr(), progress))
                verification.differences.push_back(std::move(*difference));
        }
        if (!layout.relational.empty())
            result.notes.emplace_back("The tables that stay in SQL were not compared.");
        result.notes.emplace_back("With over a million rows, every cell is compared but no statement is run.");
    }
    std::ranges::move(checkSequences(cluster, layout, *source.rows), std::back_inserter(verification.differences));
    return result;
}

} // namespace rowsmith
