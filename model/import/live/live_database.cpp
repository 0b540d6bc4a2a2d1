#include "model/import/live/live_database.h"

#include "model/facts.h"
#include "model/import/live/sampler.h"
#include "model/import/live/table_reader.h"
#include "model/import/rows/server_text.h"
#include "model/import/table_lookup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith::live {
namespace {

void applyFacts(Column& column, const ColumnFacts& known, double rows) {
    ColumnFacts& facts = column.facts;
    if (known.distinct && *known.distinct != 0)
        facts.distinct = std::min(rows, std::round(*known.distinct < 0 ? -*known.distinct * rows : *known.distinct));
    if (known.nullShare)
        facts.nullShare = known.nullShare;
    if (known.topShare)
        facts.topShare = known.topShare;
    // The catalog's width is as stored, which for a long value is compressed. The sample's is the better one.
    if (!facts.width && (column.type.kind == TypeKind::Text || column.type.kind == TypeKind::Json ||
                         column.type.kind == TypeKind::Binary))
        facts.width = known.width;
}

/// Where a table's rows go in the loader's schema.
struct Target {
    const Table& source;
    int table = 0;
    std::vector<int> columns; ///< For each of the source's, or -1.
};

std::optional<Target> targetOf(const Table& source, const TableLookup& lookup, RowLoader& loader) {
    const auto position = lookup.find(source.name);
    if (!position) {
        loader.note(0, fmt::format("The rows of {} are left out: the schema has no such table", source.name));
        return std::nullopt;
    }
    const Table& table = loader.schema().tables[*position];
    Target target{source, *position, dataColumns(table, source)};
    for (size_t i = 0; i < source.columns.size(); ++i) {
        if (target.columns[i] < 0)
            loader.note(0, fmt::format("The values of {}.{} are left out: there is no such column", table.name,
                                       source.columns[i].name));
    }
    return target;
}

void load(RowLoader& loader, const Target& target, const TextRow& text, Row& row) {
    static const RowLoader::Respell respell = [](const std::string& value, const Column& column) {
        return column.type.isNumber() ? respellServerText(value, column, DateOrder::YearFirst, "") : std::nullopt;
    };
    row.assign(loader.schema().tables[target.table].columns.size(), {});
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] && target.columns[i] >= 0)
            row[target.columns[i]] = fromText(target.source.columns[i], *text[i]);
    }
    loader.add(target.table, row, 0, respell);
}

} // namespace

LiveDatabase::LiveDatabase(std::string_view url, const Progress& progress)
    : progress_(progress), connection_(url), catalog_(readCatalog(connection_, progress)),
      imported_(readDefinitions(connection_, catalog_)) {
    countSmallTables();
}

/// A catalog's estimate can be far out for a table that is small or new, and those are cheap to count.
void LiveDatabase::countSmallTables() {
    constexpr int mostCounted = 100'000;
    for (size_t i = 0; i < catalog_.tables.size(); ++i) {
        progress_.report("Counting rows", static_cast<double>(i) / static_cast<double>(catalog_.tables.size()));
        CatalogTable& table = catalog_.tables[i];
        if (table.readable && connection_.dialect() == Dialect::MySql) {
            try {
                connection_.rows(fmt::format("SELECT * FROM {} LIMIT 0", table.from));
            } catch (const InputError&) {
                table.readable = false;
            }
        }
        if (!table.readable)
            continue;
        const auto answer = connection_.rows(
            fmt::format("SELECT count(*) FROM (SELECT 1 FROM {} LIMIT {}) t", table.from, mostCounted));
        const double count = numberIn(answer.at(0).at(0)).value_or(0);
        table.rows = count < mostCounted ? count : std::max(count, table.rows);
    }
}

void LiveDatabase::readRows(RowLoader& loader, std::optional<int64_t> count) {
    double total = 0;
    for (const CatalogTable& table : catalog_.tables)
        total += table.rows;
    readAll_ = !count || total <= static_cast<double>(*count);
    if (!readAll_ && !sample_)
        sample_ = drawSample(connection_, imported_.schema, catalog_, *count, progress_);
    const TableLookup lookup(loader.schema());
    Row row;
    int64_t read = 0;
    for (int table = 0; table < std::ssize(catalog_.tables); ++table) {
        const auto target = targetOf(imported_.schema.tables[table], lookup, loader);
        if (!target || !loader.wants(target->table))
            continue;
        if (!catalog_.tables[table].readable) {
            loader.noteLoss(0, fmt::format("The rows of {} are left out: this user may not read them",
                                           imported_.schema.tables[table].name));
            continue;
        }
        if (!readAll_) {
            for (const TextRow& text : (*sample_)[table])
                load(loader, *target, text, row);
            continue;
        }
        TableReader(connection_, imported_.schema.tables[table], catalog_.tables[table]).all([&](const TextRow& text) {
            if (++read % 1000 == 0)
                progress_.report("Reading rows", std::min(1.0, static_cast<double>(read) / total));
            load(loader, *target, text, row);
        });
    }
}

void LiveDatabase::applyStatistics(Schema& schema) const {
    std::vector<double> sizes;
    std::vector<bool> whole;
    for (const CatalogTable& table : catalog_.tables) {
        const std::optional<double> measured = schema.tables[sizes.size()].rows;
        whole.push_back(measured && table.readable && (readAll_ || *measured >= table.rows));
        sizes.push_back(whole.back() ? *measured : table.rows);
    }
    resizeTables(schema, sizes);
    for (size_t i = 0; i < sizes.size(); ++i) {
        for (Column& column : schema.tables[i].columns) {
            const auto known = catalog_.tables[i].facts.find(column.name);
            if (!whole[i] && known != catalog_.tables[i].facts.end())
                applyFacts(column, known->second, sizes[i]);
        }
    }
}

} // namespace rowsmith::live
