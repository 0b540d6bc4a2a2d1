#include "engine/remote/deploy.h"

#include "engine/load/descriptors.h"
#include "engine/move/indexed_rows.h"
#include "engine/move/production_tables.h"
#include "engine/move/tally.h"
#include "engine/outside/open_relational.h"
#include "engine/remote/journal.h"
#include "engine/remote/sequences.h"
#include "engine/remote/uploader.h"
#include "engine/verify/row_digest.h"
#include "model/sqlite_stop.h"
#include "model/wording.h"
#include "rules/checks/check.h"

#include <fmt/core.h>

#include <random>

namespace rowsmith {
namespace {

using Action = DeployedTable::Action;

constexpr int connections = 6;

/// What is to be done for one HTable.
struct Task {
    lsm::TableDescriptor table;
    Action action = Action::Created;
    std::string mark; ///< Says which layout the table was made for, and tells it from any other table.
    Tally tally;
    JournalEntry entry;
};

/// Keys only, as the values were sent a moment ago.
Tally countStored(Cluster& cluster, const std::string& table, const Progress& progress) {
    const auto scanner = cluster.scan(table, {.select = {.filter = lsm::KeyOnlyFilter{}}});
    while (!scanner->next().empty())
        progress.check();
    return {table, scanner->counters().rowsReturned, scanner->counters().cellsReturned};
}

class Deployer {
public:
    Deployer(const Analysis& analysis, const ClusterAddress& address, const DeployOptions& options,
             const Progress& progress)
        : analysis_(analysis), options_(options), progress_(progress), cluster_(address, progress.stop),
          crew_(address, connections, progress.stop), servers_(options.outside, progress) {
        const Layout& layout = analysis.layout;
        if (!options.tablesOnly)
            requireServers(layout, {allOutsideParts(layout).searchIndexes}, servers_.backends());
        if (RelationalBackend* database = servers_.backends().relational)
            checkTables(*database, *layout.schema, {layout.relational.begin(), layout.relational.end()}, progress);
    }

    /// Changes nothing. `rows` is null if none are to be loaded.
    void prepare(const std::vector<lsm::TableDescriptor>& tables, const RowSource* rows) {
        const lsm::Timestamp now = lsm::systemTime();
        for (int index = 0; index < std::ssize(analysis_.layout.htables); ++index) {
            Task& task = tasks_.emplace_back(Task{tables[index]});
            requireLegal(task.table);
            if (task.table.name == journalTable)
                throw InputError("HTable " + task.table.name, "deploy keeps its own records under this name");
            uint64_t digest = 0;
            if (rows)
                task.tally = moveTable(
                    analysis_.layout, index, *rows,
                    [&](std::string_view key, auto cells) { digest += rowDigest(key, cells); },
                    staged("Checking the rows of " + task.table.name));
            task.entry = {rows ? fmt::format("{:016x}", digest) : "", safeTimestamp(task.table, now)};
        }
        hasJournal_ = cluster_.describe(std::string(journalTable)).has_value();
        std::vector<std::string> names;
        std::vector<std::string> reasons;
        for (int index = 0; index < std::ssize(tasks_); ++index) {
            if (const std::string reason = inspect(index); !reason.empty()) {
                names.push_back(tasks_[index].table.name);
                reasons.push_back(fmt::format("  {} {}.", names.back(), reason));
            }
        }
        const size_t tablesInTheWay = names.size();
        for (int index = 0; rows && index < std::ssize(analysis_.layout.searchIndexes); ++index) {
            const FilledIndex& outcome = inspectIndex(index, *rows, names);
            if (!outcome.problem.empty()) {
                names.push_back(outcome.name);
                reasons.push_back("  " + outcome.problem);
            }
        }
        if (!names.empty())
            throw TablesInTheWay(fmt::format("Nothing was changed, because of {} that exist:\n{}\nRename them in the "
                                             "design, or name those to drop, with all their rows (--replace NAME).",
                                             names.size() > tablesInTheWay ? "tables or search indexes" : "tables",
                                             joined(reasons, "\n")),
                                 names);
    }

    /// Before any table changes, so that a run that is cut short leaves no index that passes for whole.
    void beginIndexes() {
        for (IndexFiller& filler : fillers_)
            filler.begin();
    }

    std::vector<FilledIndex> fillIndexes(const RowSource& rows) {
        std::vector<FilledIndex> filled;
        for (IndexFiller& filler : fillers_) {
            const SearchIndexLayout& index = analysis_.layout.searchIndexes[filled.size()];
            // A table that an earlier run made may have been written to since.
            const auto stored = storedRows(index, !allPlaces(index, [](const Task& task) {
                                               return task.action == Action::Created || task.action == Action::Replaced;
                                           }));
            filler.fill(stored ? *stored : rows);
            filled.push_back(filler.outcome());
        }
        return filled;
    }

    void createTables(const std::vector<lsm::TableDescriptor>& tables, bool loads) {
        for (const std::string& space : namespacesOf(tables))
            cluster_.createNamespace(space);
        if (loads && !hasJournal_)
            crew_.add([](Cluster& cluster) { cluster.createTable(describeJournal()); });
        if (tables.size() > tasks_.size() && !cluster_.describe(tables.back().name))
            crew_.add([](Cluster& cluster) { cluster.createTable(describeSequences()); });
        for (size_t i = 0; i < tasks_.size(); ++i) {
            progress_.report("Creating tables", static_cast<double>(i) / static_cast<double>(tasks_.size()));
            crew_.add([task = tasks_[i]](Cluster& cluster) {
                if (task.action == Action::Replaced)
                    cluster.dropTable(task.table.name);
                if (task.action == Action::Replaced || task.action == Action::Created)
                    cluster.createTable(task.table, task.mark);
            });
        }
        crew_.finish();
    }

    void load(const RowSource& rows) {
        const sqlite::StopScope stoppable(progress_.stop);
        // Before the rows, so that an application that writes meanwhile is handed no id that they hold.
        raiseSequences(cluster_, analysis_.layout, rows);
        for (int index = 0; index < std::ssize(tasks_); ++index) {
            Task& task = tasks_[index];
            if (task.action == Action::Kept)
                continue;
            writeJournal(cluster_, task.mark, task.entry);
            Uploader uploader(crew_, task.table.name, task.entry.timestamp);
            loadHTable(
                analysis_.layout, index, rows, [&](std::string_view key, auto cells) { uploader.add(key, cells); },
                staged("Loading " + task.table.name));
            uploader.finish();
            // In a table that has been there for a while, rows may have been deleted since.
            if (task.action != Action::Finished)
                requireNoneOverwritten(task.tally, countStored(cluster_, task.table.name, progress_));
            task.entry.done = true;
            writeJournal(cluster_, task.mark, task.entry);
        }
    }

    std::vector<DeployedTable> outcome() const {
        std::vector<DeployedTable> tables;
        tables.reserve(tasks_.size());
        for (const Task& task : tasks_)
            tables.push_back({task.table.name, task.action, static_cast<int>(task.table.splits.size()) + 1,
                              task.tally.rows, task.tally.cells});
        return tables;
    }

private:
    Progress staged(std::string stage) const {
        progress_.report(stage, 0);
        return {progress_.stop, [this, stage = std::move(stage)](std::string_view, double fraction) {
                    progress_.report(stage, fraction);
                }};
    }

    bool allPlaces(const SearchIndexLayout& index, const std::function<bool(const Task&)>& passes) const {
        return std::ranges::all_of(analysis_.layout.placements[index.table],
                                   [&](NodeRef place) { return passes(tasks_[place.htable]); });
    }

    /// Null where the source's rows are to be indexed.
    std::unique_ptr<RowSource> storedRows(const SearchIndexLayout& index, bool fromCluster) {
        RelationalBackend* database = servers_.backends().relational;
        const bool stored = analysis_.layout.relational.contains(index.table) ? database != nullptr : fromCluster;
        return stored ? indexedRows(analysis_, index, &cluster_, database, progress_) : nullptr;
    }

    const FilledIndex& inspectIndex(int number, const RowSource& rows, const std::vector<std::string>& inTheWay) {
        const SearchIndexLayout& index = analysis_.layout.searchIndexes[number];
        const auto stored =
            storedRows(index, allPlaces(index, [&](const Task& task) {
                           return task.action == Action::Kept && std::ranges::count(inTheWay, task.table.name) == 0;
                       }));
        IndexFiller& filler = fillers_.emplace_back(analysis_.layout, number, *servers_.solr(), progress_);
        filler.inspect(stored ? *stored : rows, std::ranges::count(options_.replace, index.name) > 0);
        return filler.outcome();
    }

    /// Settles the task's action and mark, or says why the table that has its name is in the way.
    std::string inspect(int index) {
        Task& task = tasks_[index];
        const std::string layout =
            fmt::format("{:016x}-", std::hash<std::string>()(layoutFingerprint(analysis_.layout.htables[index])));
        const std::optional<ClusterTable> present = cluster_.describe(task.table.name);
        if (!present || std::ranges::count(options_.replace, task.table.name) > 0) {
            std::random_device random;
            task.mark = fmt::format("{}{:08x}{:08x}", layout, random(), random());
            task.action = present ? Action::Replaced : Action::Created;
            return {};
        }
        if (!present->mark.starts_with(layout))
            return present->mark.empty() ? "was not made by deploy" : "was made for another design";
        task.mark = present->mark;
        task.action = Action::Kept;
        if (task.entry.digest.empty())
            return {};
        const auto earlier = hasJournal_ ? readJournal(cluster_, task.mark) : std::nullopt;
        if (earlier && earlier->digest != task.entry.digest)
            return "was filled from other data";
        task.entry = earlier.value_or(task.entry);
        task.action = task.entry.done ? Action::Kept : Action::Finished;
        return {};
    }

    const Analysis& analysis_;
    const DeployOptions& options_;
    const Progress& progress_;
    Cluster cluster_;
    Crew crew_;
    OutsideServers servers_;
    std::vector<IndexFiller> fillers_;
    bool hasJournal_ = false;
    std::vector<Task> tasks_;
};

} // namespace

Deployment deploy(const Project& project, const Analysis& analysis, const ClusterAddress& address,
                  const DeployOptions& options, const Progress& progress) {
    requireNoErrors(analysis, "deploy");
    for (const std::string& name : options.replace) {
        const bool isTable = std::ranges::count(analysis.design->htables, name, &HTable::name) > 0;
        const bool isIndex = std::ranges::count(analysis.layout.searchIndexes, name, &SearchIndexLayout::name) > 0;
        if (!isTable && !isIndex)
            throw InputError(fmt::format("The design has no HTable {} to replace a table with.", name));
        if (isTable && isIndex)
            throw InputError(fmt::format("{} is both an HTable and a search index. Rename the index.", name));
    }
    Deployer deployer(analysis, address, options, progress);
    const SourceRows source = options.tablesOnly ? SourceRows{} : openRows(project, options.rows, progress);
    const auto tables = source.rows ? productionTables(analysis, *source.rows, progress)
                                    : productionTables(project, analysis, options.rows, progress);
    deployer.prepare(tables, source.rows.get());
    std::vector<FilledIndex> indexes;
    try {
        deployer.beginIndexes();
        deployer.createTables(tables, source.rows != nullptr);
        if (source.rows) {
            deployer.load(*source.rows);
            indexes = deployer.fillIndexes(*source.rows);
        }
    } catch (const ClusterError& error) {
        throw ClusterError(fmt::format("{} Deploy again to finish the job.", error.what()));
    }
    Deployment result{deployer.outcome(), source.origin, 0, source.notes, std::move(indexes)};
    if (!source.rows && !analysis.layout.searchIndexes.empty())
        result.notes.emplace_back(
            "The search indexes were left alone. Once the tables have their rows, fill the indexes "
            "from them (rowsmith index --from).");
    if (source.rows) {
        result.sourceRows = totalRows(analysis.schema(), *source.rows);
        for (const int table : analysis.layout.relational)
            result.sourceRows -= analysis.layout.placements[table].empty() ? source.rows->rowCount(table) : 0;
        std::ranges::move(timestampNotes(tables), std::back_inserter(result.notes));
    }
    return result;
}

} // namespace rowsmith
