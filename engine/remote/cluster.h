#pragma once

#include "engine/remote/address.h"
#include "engine/run/backend.h"

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace rowsmith {

class Connection;

struct ClusterTable {
    lsm::TableDescriptor descriptor; ///< With families sorted, and without splits.
    std::string mark;                ///< What createTable was given; empty for a table that others made.
};

/// A real HBase, through its Thrift2 gateway. Make it, use it and drop it in one thread. Calls throw ClusterError, or
/// Cancelled once a stop is requested.
///
/// Of the counters it sees only what is sent and returned; `rpcs` are calls to the gateway. As in the engine, an
/// earlier write of this client never masks a later one.
class Cluster : public Backend {
public:
    /// Connects.
    explicit Cluster(const ClusterAddress& address, std::stop_token stop = {});
    ~Cluster() override;

    std::vector<lsm::Result> get(const std::string& table, std::span<const lsm::Get> gets,
                                 lsm::Counters& counters) override;
    std::unique_ptr<lsm::Scanner> scan(const std::string& table, const lsm::Scan& scan) override;
    void mutate(const std::string& table, std::span<const lsm::Mutation> mutations, lsm::Counters& counters) override;
    int64_t increment(const std::string& table, const lsm::Increment& increment, lsm::Counters& counters) override;
    bool checkAndMutate(const std::string& table, const lsm::Condition& condition, const lsm::Mutation& mutation,
                        lsm::Counters& counters) override;

    /// Nothing if there is no such table.
    std::optional<ClusterTable> describe(const std::string& table);
    /// The first rows of all regions but the first, in order.
    std::vector<std::string> splits(const std::string& table);
    /// Does nothing if it exists.
    void createNamespace(const std::string& name);
    void createTable(const lsm::TableDescriptor& table, const std::string& mark = {});
    void dropTable(const std::string& table);
    /// Moves the table's cells from memory to files. The gateway's only way is to take it off line for a moment.
    void flush(const std::string& table);

    /// The time spent in calls so far.
    double waitedMs() const;

private:
    using Clock = std::chrono::steady_clock;

    void awaitRow(const std::string& table, const std::string& row) const;
    void holdRow(const std::string& table, const std::string& row);

    std::unique_ptr<Connection> connection_;
    /// By table and row: until when a new write's timestamp might not be above those that the row has.
    std::map<std::pair<std::string, std::string>, Clock::time_point> heldRows_;
};

} // namespace rowsmith
