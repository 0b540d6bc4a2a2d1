#include "engine/remote/indexing.h"

#include "engine/move/indexed_rows.h"
#include "engine/remote/cluster.h"
#include "engine/remote/on_cluster.h"
#include "engine/verify/stored_rows.h"
#include "model/wording.h"
#include "rules/checks/check.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

/// Counts the rows of the last pass through another source, and reports how far it is.
class CountedRows : public RowSource {
public:
    CountedRows(const RowSource& rows, std::string stage, const Progress& progress)
        : rows_(rows), stage_(std::move(stage)), progress_(progress) {}

    int64_t passed() const { return passed_; }

    int64_t rowCount(int table) const override { return rows_.rowCount(table); }
    void forEachRow(int table, const Visitor& visit) const override {
        const auto expected = static_cast<double>(std::max<int64_t>(1, rowCount(table)));
        passed_ = 0;
        rows_.forEachRow(table, [&](const Row& row) {
            if (passed_++ % 4096 == 0)
                progress_.report(stage_, std::min(1.0, static_cast<double>(passed_) / expected));
            visit(row);
        });
    }
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override {
        rows_.forEachMatch(table, columns, values, visit);
    }

private:
    const RowSource& rows_;
    std::string stage_;
    const Progress& progress_;
    mutable int64_t passed_ = 0;
};

void requireNoneInTheWay(const std::vector<IndexFiller>& fillers) {
    std::vector<std::string> names;
    std::vector<std::string> problems;
    for (const IndexFiller& filler : fillers) {
        if (filler.outcome().action == DeployAction::Kept && !filler.outcome().problem.empty()) {
            names.push_back(filler.outcome().name);
            problems.push_back("  " + filler.outcome().problem);
        }
    }
    if (!names.empty())
        throw TablesInTheWay(
            fmt::format("Nothing was changed, because Solr has indexes that may be in use:\n{}\nRename "
                        "them in the design, or name those to fill again (--replace NAME).",
                        joined(problems, "\n")),
            names);
}

} // namespace

IndexFiller::IndexFiller(const Layout& layout, int index, SolrSearch& solr, const Progress& progress)
    : layout_(layout), number_(index), index_(layout.searchIndexes[index]), solr_(solr), progress_(progress),
      outcome_{index_.name} {}

void IndexFiller::inspect(const RowSource& rows, bool replace) {
    using enum SolrSearch::State;
    const SolrSearch::State state = solr_.state(*layout_.schema, index_);
    if (state == NotOurs)
        throw InputError(fmt::format(
            "Solr has a core {} that Rowsmith did not make. Give the search index another name.", index_.name));
    if (state == Absent || state == HalfBuilt) {
        outcome_.action = state == Absent ? DeployAction::Created : DeployAction::Finished;
        return;
    }
    outcome_.action = replace ? DeployAction::Replaced : DeployAction::Kept;
    if (replace)
        return;
    if (state == OtherColumns) {
        outcome_.problem = index_.name + " was built for other columns.";
        return;
    }
    const CountedRows counted(rows, "Checking " + index_.name, progress_);
    if (auto difference = compareDocuments(layout_, number_, counted, solr_, progress_))
        outcome_.problem = std::move(difference->message);
    outcome_.rows = counted.passed();
    outcome_.documents = solr_.count(*layout_.schema, index_);
}

void IndexFiller::begin() {
    if (outcome_.action != DeployAction::Kept)
        solr_.unseal(index_);
}

void IndexFiller::fill(const RowSource& rows) {
    if (outcome_.action == DeployAction::Kept)
        return;
    const CountedRows counted(rows, "Filling " + index_.name, progress_);
    solr_.build(*layout_.schema, index_, counted, {progress_.stop});
    outcome_.rows = counted.passed();
    outcome_.documents = solr_.count(*layout_.schema, index_);
}

Indexing fillIndexes(const Project& project, const Analysis& analysis, const OutsideAddresses& addresses,
                     const IndexingOptions& options, const Progress& progress) {
    const Layout& layout = analysis.layout;
    requireNoErrors(analysis, "index");
    if (layout.searchIndexes.empty())
        throw InputError("The design has no search index.");
    for (const std::string& name : options.replace) {
        if (std::ranges::count(layout.searchIndexes, name, &SearchIndexLayout::name) == 0)
            throw InputError(fmt::format("The design has no search index {} to replace.", name));
    }
    const OutsideServers servers(addresses, progress);
    RelationalBackend* database = servers.backends().relational;
    requireServers(layout, {allOutsideParts(layout).searchIndexes}, servers.backends());
    std::optional<Cluster> cluster;
    if (options.from)
        cluster.emplace(*options.from, progress.stop);

    SourceRows source{.origin = cluster ? "the cluster at " + options.from->label() : "the SQL database"};
    std::vector<std::shared_ptr<const RowSource>> rows;
    std::vector<IndexFiller> fillers;
    for (const SearchIndexLayout& index : layout.searchIndexes) {
        const bool inSql = layout.relational.contains(index.table);
        if (cluster && inSql)
            requireServers(layout, {.tables = {index.table}}, servers.backends());
        for (const NodeRef place : cluster && !inSql ? layout.placements[index.table] : std::vector<NodeRef>())
            requireDeployed(*cluster, layout.htables[place.htable]);
        if (cluster || (inSql && database)) {
            rows.push_back(indexedRows(analysis, index, cluster ? &*cluster : nullptr, database, progress));
        } else {
            source = source.rows ? source : openRows(project, options.rows, progress);
            rows.push_back(source.rows);
        }
        fillers.emplace_back(layout, static_cast<int>(fillers.size()), *servers.solr(), progress)
            .inspect(*rows.back(), !options.checkOnly && std::ranges::count(options.replace, index.name) > 0);
    }
    if (!options.checkOnly)
        requireNoneInTheWay(fillers);

    Indexing result{{}, source.origin, source.notes};
    for (size_t i = 0; i < fillers.size(); ++i) {
        if (!options.checkOnly)
            fillers[i].fill(*rows[i]);
        FilledIndex& index = result.indexes.emplace_back(fillers[i].outcome());
        if (options.checkOnly && index.action != DeployAction::Kept)
            index.problem =
                index.name + (index.action == DeployAction::Created ? " is not in Solr." : " is not fully built.");
    }
    return result;
}

} // namespace rowsmith
