#include "engine/load/outside_store.h"

namespace rowsmith {

OutsideParts allOutsideParts(const Layout& layout) {
    OutsideParts parts{.tables = layout.relational};
    for (int index = 0; index < std::ssize(layout.searchIndexes); ++index) {
        if (!layout.searchIndexes[index].columns.empty())
            parts.searchIndexes.insert(index);
    }
    return parts;
}

OutsideParts outsidePartsOf(const Plan& plan) {
    OutsideParts parts;
    const auto add = [&](int searchIndex, int table) {
        if (searchIndex >= 0)
            parts.searchIndexes.insert(searchIndex);
        else
            parts.tables.insert(table);
    };
    const auto addReads = [&](const ReadPlan& read, const BoundStatement* statement) {
        for (const Access& access : read.accesses) {
            if (!access.readsHTable())
                add(access.outside.searchIndex, statement->uses[access.feeds.front().use].table);
        }
    };
    addReads(plan.read, plan.statement.get());
    if (plan.write) {
        for (const Lookup& lookup : plan.write->lookups)
            addReads(lookup.plan, lookup.query.get());
        for (const OutsideUpkeep& upkeep : plan.write->outsideUpkeep)
            add(upkeep.searchIndex, plan.write->effects[upkeep.effect].table);
    }
    return parts;
}

void OutsideStore::useSearch(std::unique_ptr<SearchBackend> search) {
    search_ = std::move(search);
    builtIndexes_.clear();
}

void OutsideStore::useRelational(std::unique_ptr<RelationalBackend> relational) {
    givenRelational_ = std::move(relational);
}

void OutsideStore::load(const Layout& layout, const OutsideParts& parts, const Progress& progress) {
    for (const int number : parts.searchIndexes) {
        const SearchIndexLayout& index = layout.searchIndexes[number];
        const std::pair contents(index.table, index.columns);
        if (const auto built = builtIndexes_.find(index.name);
            built != builtIndexes_.end() && built->second == contents)
            continue;
        if (!search_)
            search_ = makeEmbeddedSearch();
        builtIndexes_.erase(index.name);
        search_->build(*layout.schema, index, rows_, progress);
        builtIndexes_[index.name] = contents;
    }
    for (const int table : parts.tables) {
        if (givenRelational_ || loadedTables_.contains(table))
            continue;
        if (!relational_)
            relational_ = makeEmbeddedRelational();
        relational_->load(*layout.schema, table, rows_, progress);
        loadedTables_.insert(table);
    }
}

void OutsideStore::invalidate(const Layout& layout, const WritePlan& plan) {
    for (const OutsideUpkeep& upkeep : plan.outsideUpkeep) {
        if (upkeep.searchIndex >= 0)
            builtIndexes_.erase(layout.searchIndexes[upkeep.searchIndex].name);
        else
            loadedTables_.erase(plan.effects[upkeep.effect].table);
    }
}

void OutsideStore::setSequence(TableColumn column, int64_t lastId) {
    if (relational_)
        relational_->setSequence(column.table, column.column, lastId);
}

OutsideBackends OutsideStore::backends() const {
    return {search_.get(), givenRelational_ ? givenRelational_.get() : relational_.get()};
}

} // namespace rowsmith
