#pragma once

#include "engine/run/written_rows.h"
#include "engine/sample/sample.h"
#include "model/layout/layout.h"
#include "model/sqlite.h"

#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace rowsmith {

/// A sample that takes writes as its source would. SQLite keeps the keys and follows the foreign keys, so this shares
/// no logic with the write plans that are held against it.
class SourceDatabase {
public:
    enum class Verdict { Applied, KeyTaken, Refused };

    struct Result {
        Verdict verdict = Verdict::Applied;
        int64_t changedRows = 0;
    };

    /// It and `write` throw Cancelled once the job should stop.
    SourceDatabase(Shared<Schema> schema, const Sample& sample, Progress progress = {});
    SourceDatabase(const SourceDatabase&) = delete;
    SourceDatabase& operator=(const SourceDatabase&) = delete;

    /// A write that is not applied changes nothing, but may use up generated ids.
    Result write(const BoundStatement& statement, const Row& parameters, int64_t now);

    int64_t lastId(TableColumn column);

    /// The rows as they are now. It is valid until the next call.
    const Sample& snapshot();
    /// The tables that were written since the last call, by cascades too.
    std::set<int> takeChangedTables() { return std::exchange(changedTables_, {}); }

private:
    void create(int table);
    void apply(int table, const std::vector<int>& changed, const WrittenRow& row);
    void refresh();

    Shared<Schema> schema_;
    const Sample& sample_;
    Progress progress_;
    sqlite::Database database_;
    std::vector<std::map<int64_t, Row>> rows_; ///< By SQLite's rowid.
    std::set<std::pair<int, int64_t>> touched_;
    std::set<int> changedTables_;
    std::unique_ptr<const Sample> snapshot_;
    std::set<int> newerThanSnapshot_;
    std::map<TableColumn, int64_t> lastIds_;
};

} // namespace rowsmith
