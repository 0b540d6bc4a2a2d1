#pragma once

#include "engine/lsm/store.h"
#include "rules/plan/cost.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

class RelationalBackend;
class SearchBackend;

/// What plans use beside HBase. Neither is owned, and either is null if there is none.
struct OutsideBackends {
    SearchBackend* search = nullptr;
    RelationalBackend* relational = nullptr;
};

/// Where plans run: the engine, or a real cluster. Each call adds to `counters` the work that it can see.
class Backend {
public:
    virtual ~Backend() = default;

    /// One result for each get, in order.
    virtual std::vector<lsm::Result> get(const std::string& table, std::span<const lsm::Get> gets,
                                         lsm::Counters& counters) = 0;
    virtual std::unique_ptr<lsm::Scanner> scan(const std::string& table, const lsm::Scan& scan) = 0;
    virtual void mutate(const std::string& table, std::span<const lsm::Mutation> mutations,
                        lsm::Counters& counters) = 0;
    virtual int64_t increment(const std::string& table, const lsm::Increment& increment, lsm::Counters& counters) = 0;
    virtual bool checkAndMutate(const std::string& table, const lsm::Condition& condition,
                                const lsm::Mutation& mutation, lsm::Counters& counters) = 0;

    OutsideBackends outside;
};

/// By table name.
using ReadTraces = std::map<std::string, lsm::ReadTrace>;

class EngineBackend : public Backend {
public:
    /// Where the reads go is added to `traces`, if given.
    explicit EngineBackend(lsm::Store& store, ReadTraces* traces = nullptr) : store_(store), traces_(traces) {}

    std::vector<lsm::Result> get(const std::string& table, std::span<const lsm::Get> gets,
                                 lsm::Counters& counters) override;
    std::unique_ptr<lsm::Scanner> scan(const std::string& table, const lsm::Scan& scan) override;
    void mutate(const std::string& table, std::span<const lsm::Mutation> mutations, lsm::Counters& counters) override;
    int64_t increment(const std::string& table, const lsm::Increment& increment, lsm::Counters& counters) override;
    bool checkAndMutate(const std::string& table, const lsm::Condition& condition, const lsm::Mutation& mutation,
                        lsm::Counters& counters) override;

private:
    lsm::ReadTrace* trace(const std::string& table) const { return traces_ ? &(*traces_)[table] : nullptr; }

    lsm::Store& store_;
    ReadTraces* traces_;
};

/// The counters that a Cost shares with the store's.
Cost costOf(const lsm::Counters& counters);

} // namespace rowsmith
