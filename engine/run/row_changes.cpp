#include "engine/run/row_changes.h"

#include "engine/run/executor.h"
#include "engine/run/row_filter.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rowsmith {

int64_t RowChanges::Side::rowCount(int table) const {
    int64_t count = 0;
    forEachRow(table, [&](const Row&) { ++count; });
    return count;
}

void RowChanges::Side::forEachRow(int table, const Visitor& visit) const {
    for (const auto& [identity, row] : changes_.rows_[table]) {
        if (of(row))
            visit(*of(row));
    }
}

void RowChanges::Side::forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                                    const Visitor& visit) const {
    for (const Row& row : changes_.stored(table, columns, values)) {
        if (!changes_.rows_[table].contains(changes_.identityOf(table, row)))
            visit(row);
    }
    const Table& described = changes_.layout_.schema->tables[table];
    const auto [index, isNew] = indexes_.try_emplace({table, columns});
    Index& changed = index->second;
    if (isNew)
        forEachRow(table, [&](const Row& row) { changed.emplace(matchKey(described, row, columns), &row); });
    std::string key;
    for (size_t i = 0; i < columns.size(); ++i)
        appendMatchKey(key, values[i], described.column(columns[i]).collation);
    for (auto [match, end] = changed.equal_range(key); match != end; ++match)
        visit(*match->second);
}

WrittenRow RowChanges::Side::versions(int table, const Row& row) const {
    const auto [index, isNew] = byIdentity_.try_emplace(table);
    if (isNew) {
        for (const auto& [identity, written] : changes_.rows_[table]) {
            if (of(written))
                index->second.emplace(changes_.identityOf(table, *of(written)), &written);
        }
    }
    for (auto [match, end] = index->second.equal_range(changes_.identityOf(table, row)); match != end; ++match) {
        if (of(*match->second) == row)
            return *match->second;
    }
    return {row, row};
}

RowChanges::RowChanges(const Layout& layout, const WritePlan& plan, Backend& backend, const CostSink& costs,
                       const Progress& progress)
    : layout_(layout), plan_(plan), backend_(backend), costs_(costs), progress_(progress),
      byEffect_(plan.effects.size()) {}

std::string RowChanges::identityOf(int table, const Row& row) const {
    const Table& described = layout_.schema->tables[table];
    return matchKey(described, row, described.identity());
}

void RowChanges::add(WrittenRow row) {
    const int table = plan_.effects.front().table;
    std::string identity = identityOf(table, row.before ? *row.before : *row.after);
    const auto [entry, isNew] = rows_[table].try_emplace(std::move(identity), std::move(row));
    if (isNew)
        byEffect_.front().push_back(&entry->second);
    else if (!entry->second.before)
        throw ConstraintViolation(
            fmt::format("The statement inserts two rows of {} with the same key.", layout_.schema->tables[table].name));
}

void RowChanges::cascade() {
    std::deque<std::pair<int, WrittenRow*>> pending;
    for (WrittenRow* row : byEffect_.front())
        pending.emplace_back(0, row);
    std::set<std::pair<int, WrittenRow*>> listed(pending.begin(), pending.end());
    for (; !pending.empty(); pending.pop_front()) {
        const auto [effect, row] = pending.front();
        if (listed.insert(pending.front()).second)
            byEffect_[effect].push_back(row);
        if (plan_.effects[effect].kind == StatementKind::Update && !row->after)
            continue;
        for (const Effect::Cascade cascade : plan_.effects[effect].cascades)
            follow(*row, cascade, pending);
    }
}

void RowChanges::follow(const WrittenRow& cause, Effect::Cascade cascade,
                        std::deque<std::pair<int, WrittenRow*>>& pending) {
    const Effect& effect = plan_.effects[cascade.effect];
    const ForeignKey& key = *cascade.key;
    const Table& table = layout_.schema->tables[effect.table];
    const auto oldKey = joinKey(*cause.before, key.references, table, key.columns);
    if (!oldKey || (cause.after && oldKey == joinKey(*cause.after, key.references, table, key.columns)))
        return;
    std::vector<Row> children = stored(effect.table, key.columns, project(*cause.before, key.references));
    // The statement may have just made the row refer to its own old key.
    if (effect.table == key.table)
        children.push_back(*cause.before);
    for (const Row& child : children) {
        WrittenRow& row =
            rows_[effect.table].try_emplace(identityOf(effect.table, child), WrittenRow{child, child}).first->second;
        // A row that is gone, or that refers elsewhere by now, is not this cause's any more.
        if (!row.after || matchKey(table, *row.after, key.columns) != *oldKey)
            continue;
        const bool takesNewKey = cause.after && key.onUpdate == ReferentialAction::Cascade;
        for (size_t i = 0; i < key.columns.size(); ++i) {
            const Value& value = takesNewKey ? (*cause.after)[key.references[i]] : Value{};
            (*row.after)[key.columns[i]] = fitValue(value, table.column(key.columns[i]).type).value_or(Value{});
        }
        if (effect.kind == StatementKind::Delete)
            row.after.reset();
        pending.emplace_back(cascade.effect, &row);
    }
}

const std::vector<Row>& RowChanges::stored(int table, const std::vector<int>& columns, std::span<const Value> values) {
    static const std::vector<Row> none;
    const auto lookup = std::ranges::find_if(
        plan_.lookups, [&](const Lookup& each) { return each.table == table && each.columns == columns; });
    if (lookup == plan_.lookups.end())
        return none;
    const auto [entry, isNew] = lookedUp_.try_emplace({&*lookup, Row(values.begin(), values.end())});
    std::vector<Row>& rows = entry->second;
    if (isNew) {
        Fetcher fetcher(layout_, *lookup->query, lookup->plan, values, backend_, progress_);
        fetcher.fetch(0, [&](int, const Row& row) { rows.push_back(row); });
        const std::vector<AccessOutcome> outcomes = fetcher.outcomes();
        for (size_t i = 0; i < outcomes.size(); ++i)
            costs_(lookup->plan.accesses[i].htable, outcomes[i].cost);
    }
    return rows;
}

} // namespace rowsmith
