#pragma once

#include "engine/move/source_rows.h"
#include "engine/remote/cluster.h"
#include "engine/remote/outside_servers.h"
#include "engine/run/executor.h"
#include "engine/verify/verify.h"

#include <string>
#include <vector>

namespace rowsmith {

/// Runs the plan on the cluster, where a write changes the data for good. A quick read is run several times, and the
/// median is taken.
///
/// The outcome's `cost.ms` is the time spent waiting for the cluster, which is what estimates are for, or the whole
/// time for a plan that also uses `cluster.outside`. Of the
/// other counters only those for which clusterReports is true mean anything. Throws InputError if the cluster lacks a
/// table or a family that the plan needs, or if a backend is missing.
Outcome runOnCluster(const Analysis& analysis, const Plan& plan, const Row& parameters, Cluster& cluster,
                     const Progress& progress = {});

/// Throws InputError unless the cluster has the table with its families.
void requireDeployed(Cluster& cluster, const HTableLayout& htable);

bool clusterReports(double Cost::* counter);

struct ClusterVerification {
    Verification verification;
    std::string origin; ///< SourceRows::origin
    std::vector<std::string> notes;
};

/// Compares every cell on the cluster and every document in Solr with the chosen rows, in bounded memory. If they are a
/// million or fewer, it also rebuilds each row and compares the answer of each read. It writes nothing.
ClusterVerification verifyOnCluster(const Project& project, const Analysis& analysis, const ClusterAddress& address,
                                    const RowChoice& rows, const VerifyOptions& options = {},
                                    const Progress& progress = {}, const OutsideAddresses& outside = {});

} // namespace rowsmith
