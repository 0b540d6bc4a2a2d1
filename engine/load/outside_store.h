#pragma once

#include "engine/outside/relational_backend.h"
#include "engine/outside/search_backend.h"
#include "engine/run/backend.h"
#include "rules/plan/analysis.h"

#include <map>
#include <memory>
#include <set>
#include <string>

namespace rowsmith {

/// The search indexes and the relational tables of a design, or some of them.
struct OutsideParts {
    std::set<int> searchIndexes;
    std::set<int> tables;
};

OutsideParts allOutsideParts(const Layout& layout);
/// Those that the plan reads or writes.
OutsideParts outsidePartsOf(const Plan& plan);

/// Holds rows in a design's search indexes and relational tables, by default in embedded ones. The rows must outlive
/// it.
class OutsideStore {
public:
    explicit OutsideStore(const RowSource& rows) : rows_(rows) {}

    /// Indexes are built in this engine from now on, replacing any that have their names.
    void useSearch(std::unique_ptr<SearchBackend> search);
    /// Relational tables are read from this database from now on. Nothing is loaded into it.
    void useRelational(std::unique_ptr<RelationalBackend> relational);
    bool usesOwnRelational() const { return !givenRelational_; }

    /// Loads those of the parts that are not there as the layout describes them.
    void load(const Layout& layout, const OutsideParts& parts, const Progress& progress);
    /// Says that the plan was run, so that the next load restores what it wrote.
    void invalidate(const Layout& layout, const WritePlan& plan);
    void setSequence(TableColumn column, int64_t lastId);

    /// Good for what has been loaded so far.
    OutsideBackends backends() const;

private:
    const RowSource& rows_;
    std::unique_ptr<SearchBackend> search_;
    std::unique_ptr<EmbeddedRelational> relational_;
    std::unique_ptr<RelationalBackend> givenRelational_;
    std::map<std::string, std::pair<int, std::vector<int>>> builtIndexes_; ///< By name: the table and the columns.
    std::set<int> loadedTables_;
};

} // namespace rowsmith
