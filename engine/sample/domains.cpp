#include "engine/sample/domains.h"

#include "model/assume/table_roles.h"
#include "model/value_hash.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace rowsmith {
namespace {

/// Values of a kind with a lower rank can mostly be held by one with a higher.
int generality(const Type& type) {
    if (type.isInteger())
        return static_cast<int>(TypeKind::Integer);
    return static_cast<int>(type.kind) + (type.kind == TypeKind::Text || type.kind == TypeKind::Binary ? 100 : 0);
}

} // namespace

Domains::Domains(const Schema& schema, const Statistics& statistics, uint64_t seed) {
    for (int table = 0; table < std::ssize(schema.tables); ++table) {
        firsts_.push_back(entries_.size());
        int column = 0;
        for (Limits& limits : limitsOf(schema.tables[table], schema.dialect)) {
            entries_.push_back({table, column, &schema.tables[table].column(column).type, std::move(limits)});
            ++column;
        }
    }
    std::vector<size_t> leaders(entries_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](size_t member) {
        while (leaders[member] != member)
            member = leaders[member] = leaders[leaders[member]];
        return member;
    };
    for (size_t table = 0; table < schema.tables.size(); ++table) {
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            for (size_t i = 0; hasColumns(key) && i < key.columns.size(); ++i) {
                const size_t parent = leaderOf(firsts_[key.table] + key.references[i]);
                leaders[leaderOf(firsts_[table] + key.columns[i])] = parent;
            }
        }
    }
    std::vector<std::vector<size_t>> classes(entries_.size());
    for (size_t member = 0; member < entries_.size(); ++member) {
        if (leaders[member] == member)
            classes[member].push_back(member);
    }
    for (size_t member = 0; member < entries_.size(); ++member) {
        if (leaders[member] != member)
            classes[leaderOf(member)].push_back(member);
    }
    for (const std::vector<size_t>& members : classes) {
        if (!members.empty())
            addMaker(schema, statistics, members, seed);
    }
}

void Domains::addMaker(const Schema& schema, const Statistics& statistics, const std::vector<size_t>& members,
                       uint64_t seed) {
    // The first member is the one referred to. It is the model, unless another could not hold its kind of value.
    const Entry& model =
        entries_[std::ranges::min(members, {}, [&](size_t member) { return generality(*entries_[member].type); })];
    ColumnStatistics shared = statistics.tables[model.table].columns[model.column];
    for (const size_t member : members)
        shared.distinct = std::max(shared.distinct,
                                   statistics.tables[entries_[member].table].columns[entries_[member].column].distinct);
    Limits limits = model.limits;
    for (const size_t member : members) {
        const Limits shorter{.length = entries_[member].limits.length};
        if (shorter.length > 0 && (limits.length == 0 || shorter.length < limits.length) &&
            shorter.capacity({}) >= shared.distinct)
            limits.length = shorter.length;
    }
    for (const size_t member : members) {
        Entry& each = entries_[member];
        const Limits& own = each.limits;
        each.maker = makers_.size();
        each.converts = generality(*each.type) != generality(*model.type) || each.type->scale != model.type->scale;
        each.narrower = each.converts || own.lowest > limits.lowest || own.highest < limits.highest ||
                        (!own.choices.empty() && own.choices != limits.choices) ||
                        (own.length > 0 && (limits.length == 0 || own.length < limits.length));
    }
    const Table& table = schema.tables[model.table];
    const Column& column = table.column(model.column);
    const uint64_t salt = mix(mix(seed + hashValue(table.name, {})) + hashValue(column.name, {}));
    makers_.emplace_back(column, meaningOf(table, column), std::move(limits), shared, salt);
}

bool Domains::admits(int table, int column, uint32_t code) const {
    const Entry& each = entry(table, column);
    if (!each.narrower)
        return true;
    const auto fitted = fitValue(makers_[each.maker].at(code), *each.type);
    return fitted && each.limits.allows(*fitted, *each.type);
}

Value Domains::value(int table, int column, uint32_t code) const {
    const Entry& each = entry(table, column);
    if (each.converts)
        return fitValue(makers_[each.maker].at(code), *each.type).value();
    return makers_[each.maker].at(code);
}

} // namespace rowsmith
