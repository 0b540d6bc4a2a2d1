#pragma once

#include "engine/load/outside_store.h"
#include "engine/lsm/store.h"
#include "engine/sample/sample.h"
#include "model/temporary_folder.h"
#include "rules/plan/analysis.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// A sample, stored as a design says in an engine of its own. Its files go when it does. For one thread at a time.
class SampleStore {
public:
    SampleStore(std::shared_ptr<const Sample> sample, int servers,
                lsm::Durability durability = lsm::Durability::Scratch);

    const Sample& sample() const { return *sample_; }
    lsm::Store& store() { return *store_; }
    OutsideStore& outside() { return outside_; }
    /// For what has been loaded so far. Where the reads go is added to `traces`, if given.
    EngineBackend backend(ReadTraces* traces = nullptr);
    /// Loses what is in memory, as a crash does, and recovers it from the log. For a store that keeps one.
    void restart() { store_.emplace(folder_.path() / "store", options_); }

    /// For loads from now on. A sample is small, so it is otherwise split only where the design asks for that.
    void splitInto(const std::string& table, int regions) { regions_[table] = regions; }

    /// Loads those of these HTables that are not there as the analysis describes them, and returns how many that was.
    /// Throws InputError for what HBase would refuse.
    int load(const Analysis& analysis, const std::vector<int>& htables, const Progress& progress = {});
    /// Loads all that the plan reads or writes.
    void loadFor(const Analysis& analysis, const Plan& plan, const Progress& progress = {});
    int loadAll(const Analysis& analysis, const Progress& progress = {});

    void setSequence(TableColumn column, int64_t lastId);

    /// Says that the table was written to, so that the next load restores it.
    void invalidate(const std::string& table) { loaded_.erase(table); }
    /// The same for all that the plan writes.
    void invalidate(const Layout& layout, const WritePlan& plan);

private:
    int regionsOf(const HTable& design) const;
    void loadOne(const Analysis& analysis, int htable, const Progress& progress);

    std::shared_ptr<const Sample> sample_;
    TemporaryFolder folder_;
    lsm::StoreOptions options_;
    std::optional<lsm::Store> store_;
    OutsideStore outside_{*sample_};
    std::map<std::string, int> regions_;
    std::map<std::string, std::string> loaded_; ///< For each table, all that decided its bytes.
};

} // namespace rowsmith
