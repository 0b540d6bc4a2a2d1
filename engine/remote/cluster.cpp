#include "engine/remote/cluster.h"

#include "engine/remote/connection.h"
#include "engine/remote/remote_scanner.h"
#include "engine/remote/wire_forms.h"
#include "model/layout/java_bytes.h"

#include <algorithm>
#include <thread>

namespace rowsmith {
namespace {

using wire::GatewayClient;

const std::string markSetting = "ROWSMITH_DEPLOYMENT";

enum class Shape { Puts, Deletes, Mixed };

Shape shapeOf(const lsm::Mutation& mutation) {
    const auto puts = std::ranges::count(mutation.edits, lsm::CellType::Put, &lsm::Edit::type);
    return puts == std::ssize(mutation.edits) ? Shape::Puts : puts == 0 ? Shape::Deletes : Shape::Mixed;
}

/// As separate deletions in a batch, the parts of one mutation would not be atomic.
Shape batchShapeOf(const lsm::Mutation& mutation) {
    const Shape shape = shapeOf(mutation);
    return shape == Shape::Deletes && wire::changesOf(mutation).changes.size() > 1 ? Shape::Mixed : shape;
}

void countWritten(const lsm::Mutation& mutation, lsm::Counters& counters) {
    constexpr size_t cellFrame = 20;
    counters.cellsWritten += std::ssize(mutation.edits);
    for (const lsm::Edit& edit : mutation.edits)
        counters.bytesWritten += static_cast<int64_t>(cellFrame + mutation.row.size() + edit.family.size() +
                                                      edit.qualifier.size() + edit.value.size());
}

void send(GatewayClient& client, const std::string& table, std::span<const lsm::Mutation> run, Shape shape) {
    if (shape == Shape::Mixed)
        return client.mutateRow(table, wire::changesOf(run.front()));
    std::vector<wire::Row> puts;
    std::vector<wire::Deletion> deletions;
    for (const lsm::Mutation& mutation : run) {
        wire::RowChanges row = wire::changesOf(mutation);
        for (wire::Change& change : row.changes) {
            if (shape == Shape::Puts)
                puts.push_back(std::move(change.put));
            else
                deletions.push_back(std::move(change.deletion));
        }
    }
    if (puts.size() == 1)
        client.put(table, puts.front());
    else if (!puts.empty())
        client.putMultiple(table, puts);
    if (std::vector<wire::Deletion> alwaysEmpty; !deletions.empty())
        client.deleteMultiple(alwaysEmpty, table, deletions);
}

} // namespace

Cluster::Cluster(const ClusterAddress& address, std::stop_token stop)
    : connection_(std::make_unique<Connection>(address, std::move(stop))) {}

Cluster::~Cluster() = default;

std::vector<lsm::Result> Cluster::get(const std::string& table, std::span<const lsm::Get> gets,
                                      lsm::Counters& counters) {
    if (gets.empty())
        return {};
    std::vector<wire::Get> requests(gets.size());
    std::ranges::transform(gets, requests.begin(), wire::getOf);
    std::vector<wire::Row> rows;
    connection_->call(table, [&](GatewayClient& client) {
        if (requests.size() == 1)
            client.get(rows.emplace_back(), table, requests.front());
        else
            client.getMultiple(rows, table, requests);
    });
    ++counters.rpcs;
    if (rows.size() != gets.size())
        throw ClusterError("The gateway did not answer every get for " + table + '.');
    std::vector<lsm::Result> results;
    std::vector<lsm::Cell> cells;
    for (const wire::Row& row : rows) {
        wire::viewCells(row, cells, counters);
        results.emplace_back(cells);
    }
    return results;
}

std::unique_ptr<lsm::Scanner> Cluster::scan(const std::string& table, const lsm::Scan& scan) {
    return std::make_unique<RemoteScanner>(*connection_, table, scan);
}

void Cluster::mutate(const std::string& table, std::span<const lsm::Mutation> mutations, lsm::Counters& counters) {
    while (!mutations.empty()) {
        const Shape shape = batchShapeOf(mutations.front());
        size_t count = 1;
        while (shape != Shape::Mixed && count < mutations.size() && batchShapeOf(mutations[count]) == shape)
            ++count;
        const auto run = mutations.first(count);
        for (const lsm::Mutation& mutation : run)
            awaitRow(table, mutation.row);
        connection_->call(table, [&](GatewayClient& client) { send(client, table, run, shape); });
        ++counters.rpcs;
        for (const lsm::Mutation& mutation : run) {
            countWritten(mutation, counters);
            if (shape != Shape::Puts)
                holdRow(table, mutation.row);
        }
        mutations = mutations.subspan(count);
    }
}

int64_t Cluster::increment(const std::string& table, const lsm::Increment& increment, lsm::Counters& counters) {
    wire::Increment request;
    request.row = increment.row;
    wire::Addend& addend = request.addends.emplace_back();
    addend.family = increment.family;
    addend.qualifier = increment.qualifier;
    addend.amount = increment.amount;
    wire::Row answer;
    awaitRow(table, increment.row);
    connection_->call(table, [&](GatewayClient& client) { client.increment(answer, table, request); });
    holdRow(table, increment.row);
    if (answer.cells.empty())
        throw ClusterError("The gateway did not give the new value of a counter in " + table + '.');
    ++counters.rpcs;
    countWritten(lsm::Mutation{increment.row}.put(increment.family, increment.qualifier, answer.cells[0].value),
                 counters);
    return java::toInteger(answer.cells[0].value);
}

bool Cluster::checkAndMutate(const std::string& table, const lsm::Condition& condition, const lsm::Mutation& mutation,
                             lsm::Counters& counters) {
    bool applied = false;
    awaitRow(table, mutation.row);
    connection_->call(table, [&](GatewayClient& client) {
        // HBase takes an empty operand to mean a missing cell.
        applied = client.checkAndMutate(table, mutation.row, condition.family, condition.qualifier,
                                        wire::comparisonOf(condition.op), condition.value.value_or(""),
                                        wire::changesOf(mutation));
    });
    ++counters.rpcs;
    if (applied)
        countWritten(mutation, counters);
    if (applied && shapeOf(mutation) != Shape::Puts)
        holdRow(table, mutation.row);
    return applied;
}

void Cluster::awaitRow(const std::string& table, const std::string& row) const {
    if (const auto held = heldRows_.empty() ? heldRows_.end() : heldRows_.find({table, row}); held != heldRows_.end())
        std::this_thread::sleep_until(held->second);
}

/// A delete masks a put of the same millisecond, and a second increment within one is stamped with the next.
void Cluster::holdRow(const std::string& table, const std::string& row) {
    constexpr size_t sweepEvery = 1024;
    const Clock::time_point now = Clock::now();
    if (heldRows_.size() % sweepEvery == 0)
        std::erase_if(heldRows_, [&](const auto& held) { return held.second <= now; });
    heldRows_[{table, row}] = now + std::chrono::milliseconds(1);
}

std::optional<ClusterTable> Cluster::describe(const std::string& table) {
    std::optional<wire::Table> found;
    connection_->call(table, [&](GatewayClient& client) {
        if (client.tableExists(wire::tableNameOf(table)))
            client.getTableDescriptor(found.emplace(), wire::tableNameOf(table));
    });
    if (!found)
        return std::nullopt;
    return ClusterTable{wire::descriptorOf(table, *found), found->settings[markSetting]};
}

std::vector<std::string> Cluster::splits(const std::string& table) {
    std::vector<wire::RegionPlace> places;
    connection_->call(table, [&](GatewayClient& client) { client.getAllRegionLocations(places, table); });
    std::vector<std::string> splits;
    for (const wire::RegionPlace& place : places) {
        if (!place.region.firstRow.empty())
            splits.push_back(place.region.firstRow);
    }
    std::ranges::sort(splits);
    return splits;
}

void Cluster::createNamespace(const std::string& name) {
    connection_->call(name, [&](GatewayClient& client) {
        std::vector<std::string> present;
        client.listNamespaces(present);
        wire::Space space;
        space.name = name;
        if (std::ranges::count(present, name) == 0)
            client.createNamespace(space);
    });
}

void Cluster::createTable(const lsm::TableDescriptor& table, const std::string& mark) {
    wire::Table request = wire::tableOf(table);
    if (!mark.empty())
        request.settings[markSetting] = mark;
    connection_->call(table.name, [&](GatewayClient& client) { client.createTable(request, table.splits); });
}

void Cluster::dropTable(const std::string& table) {
    const wire::TableName name = wire::tableNameOf(table);
    connection_->call(table, [&](GatewayClient& client) {
        if (!client.isTableDisabled(name))
            client.disableTable(name);
        client.deleteTable(name);
    });
}

void Cluster::flush(const std::string& table) {
    const wire::TableName name = wire::tableNameOf(table);
    connection_->call(table, [&](GatewayClient& client) {
        client.disableTable(name);
        client.enableTable(name);
    });
}

double Cluster::waitedMs() const {
    return connection_->waitedMs();
}

} // namespace rowsmith
