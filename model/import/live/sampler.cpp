#include "model/import/live/sampler.h"

#include "model/import/live/table_reader.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace rowsmith::live {
namespace {

constexpr double smallTable = 200;
constexpr int64_t fewestRows = 20;
/// Rows that refer to each other in a longer chain leave their foreign key with a loose end, which gets a note.
constexpr int mostRounds = 200;

TextRow valuesOf(const TextRow& row, const std::vector<int>& columns) {
    TextRow values;
    values.reserve(columns.size());
    for (const int column : columns)
        values.push_back(row[column]);
    return values;
}

bool hasNull(const TextRow& values) {
    return std::ranges::any_of(values, [](const auto& value) { return !value; });
}

bool isIndexed(const Table& table, const std::vector<int>& columns) {
    const auto leads = [&](const std::vector<int>& key) {
        return !key.empty() && std::ranges::count(columns, key[0]) > 0;
    };
    return leads(table.primaryKey) || std::ranges::any_of(table.indexes, [&](const Index& index) {
               return index.definition.empty() && leads(index.columns);
           });
}

class Sampler {
public:
    Sampler(const Connection& connection, const Schema& schema, const Catalog& catalog, const Progress& progress)
        : connection_(connection), schema_(schema), catalog_(catalog), progress_(progress), rows_(schema.tables.size()),
          drawn_(schema.tables.size(), Drawn::No) {}

    std::vector<std::vector<TextRow>> draw(int64_t count) {
        double total = 1;
        for (const CatalogTable& table : catalog_.tables)
            total += table.rows;
        // A parent is nearly always smaller than its child, and so is drawn before it.
        std::vector<int> order(rows_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int table) { return catalog_.tables[table].rows; });
        for (size_t i = 0; i < order.size(); ++i) {
            progress_.report("Drawing a sample", static_cast<double>(i) / static_cast<double>(order.size()));
            drawTable(order[i], static_cast<double>(count) / total);
        }
        for (int round = 0; round < mostRounds && addParents(); ++round) {
        }
        return std::move(rows_);
    }

private:
    enum class Drawn { No, Part, Whole };

    /// How far one foreign key has been followed.
    struct Following {
        size_t children = 0;
        size_t parents = 0;
        std::set<TextRow> asked;
        std::set<TextRow> held;
    };

    TableReader reader(int table) const { return {connection_, schema_.tables[table], catalog_.tables[table]}; }

    void drawTable(int table, double share) {
        const CatalogTable& source = catalog_.tables[table];
        if (!source.readable)
            return;
        const auto keep = [&](TextRow& row) {
            progress_.check();
            rows_[table].push_back(std::move(row));
        };
        const int64_t quota = std::max(fewestRows, static_cast<int64_t>(source.rows * share));
        drawn_[table] = source.rows <= smallTable ? Drawn::Whole : Drawn::Part;
        if (drawn_[table] == Drawn::Whole)
            return reader(table).all(keep);
        for (const ForeignKey& key : schema_.tables[table].foreignKeys) {
            if (key.table == table || drawn_[key.table] != Drawn::Part ||
                !isIndexed(schema_.tables[table], key.columns) || !rows_[table].empty())
                continue;
            std::set<TextRow> parents;
            for (const TextRow& row : rows_[key.table])
                parents.insert(valuesOf(row, key.references));
            std::erase_if(parents, hasNull);
            reader(table).matching(key.columns, std::vector(parents.begin(), parents.end()), 2 * quota, keep);
        }
        if (std::ssize(rows_[table]) < quota / 4) {
            rows_[table].clear();
            reader(table).some(quota, keep);
        }
    }

    bool addParents() {
        bool added = false;
        for (size_t table = 0; table < rows_.size(); ++table) {
            for (const ForeignKey& key : schema_.tables[table].foreignKeys) {
                if (drawn_[key.table] == Drawn::Part)
                    added |= follow(rows_[table], key);
            }
        }
        return added;
    }

    bool follow(const std::vector<TextRow>& children, const ForeignKey& key) {
        progress_.check();
        Following& following = following_[&key];
        std::vector<TextRow>& parents = rows_[key.table];
        for (; following.parents < parents.size(); ++following.parents)
            following.held.insert(valuesOf(parents[following.parents], key.references));
        std::vector<TextRow> missing;
        for (; following.children < children.size(); ++following.children) {
            TextRow values = valuesOf(children[following.children], key.columns);
            if (!hasNull(values) && !following.held.contains(values) && following.asked.insert(values).second)
                missing.push_back(std::move(values));
        }
        // Under a collation, a parent that we hold may answer to another spelling.
        reader(key.table).matching(key.references, missing, INT64_MAX, [&](TextRow& row) {
            if (following.held.insert(valuesOf(row, key.references)).second)
                parents.push_back(std::move(row));
        });
        return following.parents < parents.size();
    }

    const Connection& connection_;
    const Schema& schema_;
    const Catalog& catalog_;
    const Progress& progress_;
    std::vector<std::vector<TextRow>> rows_;
    std::vector<Drawn> drawn_;
    std::map<const ForeignKey*, Following> following_;
};

} // namespace

std::vector<std::vector<TextRow>> drawSample(const Connection& connection, const Schema& schema, const Catalog& catalog,
                                             int64_t count, const Progress& progress) {
    return Sampler(connection, schema, catalog, progress).draw(count);
}

} // namespace rowsmith::live
