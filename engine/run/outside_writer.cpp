#include "engine/run/outside_writer.h"

#include "engine/outside/relational_backend.h"
#include "engine/outside/search_backend.h"
#include "engine/run/outside_reader.h"
#include "model/index_list.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace rowsmith {
namespace {

/// The row with only what its document is made of.
Row versionOf(const Table& table, const SearchIndexLayout& index, const Row& row) {
    Row version(row.size());
    for (const std::vector<int>& columns : {table.identity(), index.columns}) {
        for (const int column : columns)
            version[column] = row[column];
    }
    return version;
}

std::vector<Row> without(const std::set<Row>& rows, const std::set<Row>& others) {
    std::vector<Row> rest;
    std::ranges::set_difference(rows, others, std::back_inserter(rest));
    return rest;
}

} // namespace

OutsideWriter::OutsideWriter(const Layout& layout, const WritePlan& plan, OutsideBackends backends,
                             const CostSink& costs)
    : layout_(layout), plan_(plan), backends_(backends), costs_(costs) {
    for (const OutsideUpkeep& upkeep : plan.outsideUpkeep) {
        if (upkeep.searchIndex < 0) {
            relationalOf(backends, layout.schema->tables[plan.effects[upkeep.effect].table]).checkWritable();
        } else {
            searchOf(backends, layout.searchIndexes[upkeep.searchIndex]);
            documents_.try_emplace(upkeep.searchIndex);
        }
    }
}

void OutsideWriter::addDocuments(const RowChanges& changes) {
    const Schema& schema = *layout_.schema;
    for (auto& [number, documents] : documents_) {
        const SearchIndexLayout& index = layout_.searchIndexes[number];
        std::set<Row> before;
        std::set<Row> after;
        for (const OutsideUpkeep& upkeep : plan_.outsideUpkeep) {
            if (upkeep.searchIndex != number)
                continue;
            for (const WrittenRow* row : changes.ofEffect(upkeep.effect)) {
                if (row->before)
                    before.insert(versionOf(schema.tables[index.table], index, *row->before));
                if (row->after)
                    after.insert(versionOf(schema.tables[index.table], index, *row->after));
            }
        }
        documents.outdated = without(before, after);
        const std::vector<Row> wanted = without(after, before);
        if (wanted.empty())
            continue;
        // One that is there already belongs to a row with the same key, and must outlast a refusal.
        const std::vector<bool> known = backends_.search->has(schema, index, wanted);
        for (size_t i = 0; i < wanted.size(); ++i) {
            if (!known[i])
                documents.added.push_back(wanted[i]);
        }
        backends_.search->add(schema, index, wanted);
        costs_(-1, {.searches = 1, .searchCommits = 1, .documentsWritten = static_cast<double>(wanted.size())});
    }
}

void OutsideWriter::withdrawDocuments() {
    remove(&Documents::added);
}

void OutsideWriter::removeOldDocuments() {
    remove(&Documents::outdated);
}

void OutsideWriter::remove(std::vector<Row> Documents::* which) {
    for (const auto& [index, documents] : documents_) {
        const std::vector<Row>& rows = documents.*which;
        if (rows.empty())
            continue;
        backends_.search->remove(*layout_.schema, layout_.searchIndexes[index], rows);
        costs_(-1, {.searches = 1, .documentsWritten = static_cast<double>(rows.size())});
    }
}

void OutsideWriter::writeRelational(const RowChanges& changes) {
    std::vector<TableChange> all;
    std::map<const WrittenRow*, size_t> positions;
    Cost cost;
    for (const OutsideUpkeep& upkeep : plan_.outsideUpkeep) {
        if (upkeep.searchIndex >= 0 || changes.ofEffect(upkeep.effect).empty())
            continue;
        ++cost.sqlStatements;
        const Effect& effect = plan_.effects[upkeep.effect];
        for (const WrittenRow* row : changes.ofEffect(upkeep.effect)) {
            const auto [position, isNew] = positions.try_emplace(row, all.size());
            if (isNew)
                all.push_back({effect.table, row->before, row->after});
            addOnce(all[position->second].columns, effect.columns);
        }
    }
    if (all.empty())
        return;
    backends_.relational->apply(*layout_.schema, all);
    cost.sqlRowsWritten = static_cast<double>(all.size());
    costs_(-1, cost);
}

} // namespace rowsmith
