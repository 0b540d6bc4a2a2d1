#pragma once

#include "engine/run/backend.h"
#include "model/layout/layout.h"
#include "model/progress.h"
#include "rules/plan/read_plan.h"

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace rowsmith {

struct AccessOutcome {
    Cost cost;
    double rows = 0; ///< Source rows kept for the access's first use.
};

/// Runs a read plan's accesses, and gathers the source rows of each table use. All that it is given must outlive it.
class Fetcher {
public:
    using Visitor = std::function<void(int use, const Row& row)>;

    Fetcher(const Layout& layout, const BoundStatement& statement, const ReadPlan& plan,
            std::span<const Value> operands, Backend& backend, const Progress& progress);
    ~Fetcher();

    /// Visits each row that has all its columns by now and was not visited before. A paged plan takes `pageRows` more
    /// rows from its first access, and returns whether there may be more. Any other reads everything at once.
    bool fetch(int64_t pageRows, const Visitor& visit);

    /// The fetched row with this matchKey of its identity, or null.
    const Row* find(int use, const std::string& identity) const;

    std::vector<AccessOutcome> outcomes() const;

private:
    class AccessRun;
    class HTableRun;
    class OutsideRun;

    struct FetchedRow {
        Row values;
        int steps = 0; ///< A row that misses one of its use's steps has failed a condition there.
    };
    struct UseRows {
        std::vector<int> identity;
        std::vector<int> columns; ///< While the runs are set up, those that the ones so far fetch.
        int steps = 0;
        std::deque<FetchedRow> rows;
        std::unordered_map<std::string, FetchedRow*> byIdentity;
        size_t visited = 0;
    };

    const Layout& layout_;
    const BoundStatement& statement_;
    std::span<const Value> operands_;
    Backend& backend_;
    const Progress& progress_;
    bool paged_;
    std::vector<UseRows> uses_;
    std::vector<std::unique_ptr<AccessRun>> runs_;
};

} // namespace rowsmith
