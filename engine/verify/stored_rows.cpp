#include "engine/verify/stored_rows.h"

#include "engine/load/loader.h"
#include "engine/load/outside_store.h"
#include "engine/run/outside_reader.h"
#include "engine/run/row_filter.h"
#include "engine/verify/row_digest.h"
#include "model/layout/cell_reader.h"
#include "model/layout/cell_writer.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace rowsmith {
namespace {

constexpr size_t mostNamed = 10;

/// Counts cases, and keeps the first few as examples.
struct Cases {
    double count = 0;
    std::vector<std::string> examples;

    void add(const std::function<std::string()>& describe) {
        if (count++ < mostNamed)
            examples.push_back(describe());
    }
    std::string text() const { return joined(examples, "; ") + (count > mostNamed ? "; and more." : "."); }
};

std::string shown(const Value& value) {
    return std::holds_alternative<std::string>(value) ? fmt::format("'{:.40}'", displayText(value))
                                                      : fmt::format("{:.40}", displayText(value));
}

std::string nameOfRow(const Table& table, const Row& row) {
    std::vector<std::string> parts;
    for (const int column : table.identity())
        parts.push_back(fmt::format("{} = {}", table.column(column).name, shown(row[column])));
    return joined(parts);
}

void forEachStoredRow(Backend& backend, const std::string& table, const Progress& progress,
                      const std::function<void(lsm::RowView)>& visit) {
    const auto scanner = backend.scan(table, {});
    for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next()) {
        progress.check();
        visit(row);
    }
}

/// Ticks off one table's values as they are read back.
class TableTally {
public:
    TableTally(const Table& table, const std::vector<Row>& rows)
        : table_(table), rows_(rows), identity_(table.identity()), width_(table.width()), seen_(rows.size() * width_) {
        for (size_t row = 0; row < rows.size(); ++row)
            positions_.emplace(matchKey(table, rows[row], identity_), row);
    }

    /// `node` says which columns `place` has; null is all of them.
    void check(std::string_view place, const Node* node, const Row& stored) {
        const auto position = positions_.find(matchKey(table_, stored, identity_));
        if (position == positions_.end())
            return invented_.add([&] { return fmt::format("{} in {}", nameOfRow(table_, stored), place); });
        const Row& source = rows_[position->second];
        for (int column = 0; column < width_; ++column) {
            if (node && !node->has(column))
                continue;
            seen_[position->second * width_ + column] = true;
            if (stored[column] != source[column]) {
                changed_.add([&] {
                    return fmt::format("for {}, {} is {} in {} but {} in the source", nameOfRow(table_, source),
                                       table_.column(column).name, shown(stored[column]), place, shown(source[column]));
                });
            }
        }
    }

    void report(const Design& design, std::vector<Difference>& differences) const {
        const auto isOmitted = [&](std::string_view column) {
            return std::ranges::any_of(design.omitted, [&](const Omission& each) {
                return sameName(each.table, table_.name) && (each.column.empty() || sameName(each.column, column));
            });
        };
        Cases lost;
        std::vector<Cases> gaps(width_);
        for (size_t row = 0; row < rows_.size() && !isOmitted(""); ++row) {
            const auto name = [&] { return nameOfRow(table_, rows_[row]); };
            const bool found = seen_[row * width_ + identity_.front()];
            if (!found)
                lost.add(name);
            for (int column = 0; found && column < width_; ++column) {
                if (!seen_[row * width_ + column] && !isNull(rows_[row][column]))
                    gaps[column].add(name);
            }
        }
        const auto add = [&](const Cases& cases, const std::string& lead) {
            if (cases.count > 0)
                differences.push_back({table_.name, fmt::format("{}: {}", lead, cases.text())});
        };
        add(lost,
            fmt::format("The design loses {} of {}", lost.count, counted(static_cast<double>(rows_.size()), "row")));
        add(changed_, fmt::format("The design changes {}", counted(changed_.count, "value")));
        add(invented_,
            fmt::format("The design gives {} that the source does not have", counted(invented_.count, "row")));
        for (int column = 0; column < width_; ++column) {
            if (!isOmitted(table_.column(column).name))
                add(gaps[column], fmt::format("{} is not stored for {}", table_.column(column).name,
                                              counted(gaps[column].count, "row")));
        }
    }

private:
    const Table& table_;
    const std::vector<Row>& rows_;
    std::vector<int> identity_;
    int width_;
    std::vector<bool> seen_;
    std::unordered_map<std::string, size_t> positions_;
    Cases changed_;
    Cases invented_;
};

/// A sentence that names the root rows with the key's bare separator in a key value, or nothing if there are none.
std::string separatorHolders(const Layout& layout, int index, const Sample& sample) {
    const Node& root = layout.htables[index].nodes.front();
    const std::string& separator = root.key.separator;
    Cases cases;
    for (const Row& row : sample.rows(root.table)) {
        const auto holds = [&](const KeyField& field) {
            return field.node == 0 && field.codec.bare &&
                   displayText(row[field.column]).find(separator) != std::string::npos;
        };
        if (std::ranges::any_of(root.key.fields, holds))
            cases.add([&] { return nameOfRow(layout.table(root), row); });
    }
    if (cases.count == 0)
        return {};
    return fmt::format(" The separator \"{}\" is in the key values of {}: {}", printableBytes(separator),
                       counted(cases.count, "row"), cases.text());
}

/// Root rows that overwrite each other.
Cases collisions(const Layout& layout, int index, const Sample& sample) {
    const Node& root = layout.htables[index].nodes.front();
    const Table& table = layout.table(root);
    CellWriter writer(layout, index, sample, {});
    std::unordered_map<std::string, const Row*> owners;
    Cases cases;
    for (const Row& row : sample.rows(root.table)) {
        const Row* lineage = &row;
        const auto owner = owners.emplace(writer.locate(0, {&lineage, 1}).first, &row);
        if (!owner.second)
            cases.add([&] {
                return fmt::format("({}) and ({}) are both {}", nameOfRow(table, *owner.first->second),
                                   nameOfRow(table, row), printableBytes(owner.first->first));
            });
    }
    return cases;
}

void decodeRow(const Layout& layout, const HTableLayout& htable, CellReader& reader, lsm::RowView cells,
               std::vector<TableTally>& tallies) {
    reader.start(cells.front().row);
    for (const lsm::Cell& cell : cells)
        reader.add(cell.family, cell.qualifier, cell.value);
    for (const int index : reader.filledNodes()) {
        const Node& node = htable.nodes[index];
        for (const CellReader::Instance& instance : reader.instances(index)) {
            Row row(layout.table(node).width());
            for (int column = 0; column < std::ssize(row); ++column)
                row[column] = reader.value(index, instance, column);
            tallies[node.table].check(htable.name, &node, row);
        }
    }
}

void tallyRelational(const Schema& schema, int table, Backend& backend, TableTally& tally, const Progress& progress) {
    TableRequest request{table, std::vector<int>(schema.tables[table].width())};
    std::iota(request.columns.begin(), request.columns.end(), 0);
    Cost ignored;
    relationalOf(backend.outside, schema.tables[table])
        .select(schema, std::move(request))
        ->read(0, [&](const Row& row) { tally.check("the SQL database", nullptr, row); }, ignored, progress);
}

} // namespace

std::vector<Difference> compareRelational(const Layout& layout, int table, const Sample& sample, Backend& backend,
                                          const Progress& progress) {
    TableTally tally(layout.schema->tables[table], sample.rows(table));
    tallyRelational(*layout.schema, table, backend, tally, progress);
    std::vector<Difference> differences;
    tally.report({}, differences);
    return differences;
}

std::optional<Difference> compareDocuments(const Layout& layout, int searchIndex, const RowSource& rows,
                                           SearchBackend& search, const Progress& progress) {
    const Schema& schema = *layout.schema;
    const SearchIndexLayout& index = layout.searchIndexes[searchIndex];
    constexpr size_t batchRows = 1000;
    Cases missing;
    std::vector<Row> batch;
    const auto lookFor = [&] {
        progress.check();
        const std::vector<bool> found = search.has(schema, index, batch);
        for (size_t i = 0; i < batch.size(); ++i) {
            if (!found[i])
                missing.add([&] { return nameOfRow(schema.tables[index.table], batch[i]); });
        }
        batch.clear();
    };
    int64_t count = 0;
    rows.forEachRow(index.table, [&](const Row& row) {
        ++count;
        batch.push_back(row);
        if (batch.size() == batchRows)
            lookFor();
    });
    if (!batch.empty())
        lookFor();
    if (missing.count > 0)
        return Difference{index.name, fmt::format("{} has no document for {}: {}", index.name,
                                                  counted(missing.count, "row"), missing.text())};
    if (const int64_t documents = search.count(schema, index); documents != count)
        return Difference{index.name, fmt::format("{} has {} documents, where {} has {} rows.", index.name, documents,
                                                  schema.tables[index.table].name, count)};
    return std::nullopt;
}

std::vector<Difference> rebuildRows(const Analysis& analysis, const Sample& sample, Backend& backend,
                                    const Progress& progress) {
    const Layout& layout = analysis.layout;
    std::vector<TableTally> tallies;
    tallies.reserve(layout.placements.size());
    for (int table = 0; table < std::ssize(layout.placements); ++table)
        tallies.emplace_back(analysis.schema().tables[table], sample.rows(table));

    std::vector<Difference> differences;
    for (int index = 0; index < std::ssize(layout.htables); ++index) {
        const HTableLayout& htable = layout.htables[index];
        progress.report("Rebuilding the rows", static_cast<double>(index) / static_cast<double>(layout.htables.size()));
        if (htable.nodes.empty())
            continue;
        CellReader reader(htable);
        Cases unreadable;
        forEachStoredRow(backend, htable.name, progress, [&](lsm::RowView cells) {
            try {
                decodeRow(layout, htable, reader, cells, tallies);
            } catch (const InputError&) {
                unreadable.add([&] { return printableBytes(cells.front().row); });
            }
        });
        if (unreadable.count > 0)
            differences.push_back({htable.name, fmt::format("{} cannot be decoded: {}",
                                                            counted(unreadable.count, "row"), unreadable.text())});
        if (const Cases shared = collisions(layout, index, sample); shared.count > 0)
            differences.push_back({htable.name, "Different rows have the same row key, and overwrite each other: " +
                                                    shared.text() + separatorHolders(layout, index, sample)});
        else if (auto difference = compareCells(layout, index, sample, backend, progress))
            differences.push_back(std::move(*difference));
    }
    const OutsideParts outside = allOutsideParts(layout);
    for (const int table : outside.tables)
        tallyRelational(analysis.schema(), table, backend, tallies[table], progress);
    for (const int index : outside.searchIndexes) {
        if (auto difference = compareDocuments(layout, index, sample,
                                               searchOf(backend.outside, layout.searchIndexes[index]), progress))
            differences.push_back(std::move(*difference));
    }
    for (const TableTally& tally : tallies)
        tally.report(*analysis.design, differences);
    return differences;
}

std::optional<Difference> compareCells(const Layout& layout, int htable, const RowSource& rows, Backend& backend,
                                       const Progress& progress) {
    // Digests are summed in buckets, so that memory is bounded. Only rows of buckets that differ are then looked at.
    constexpr size_t buckets = 1 << 14;
    constexpr size_t mostBucketsSearched = 64;
    const auto bucketOf = [](std::string_view key) { return std::hash<std::string_view>()(key) % buckets; };
    const std::string& name = layout.htables[htable].name;
    const auto compare = [&](const RowSink& source, const std::function<void(lsm::RowView)>& stored) {
        loadHTable(layout, htable, rows, source, {progress.stop});
        forEachStoredRow(backend, name, progress, stored);
    };
    std::vector<uint64_t> sums(buckets);
    compare([&](std::string_view key, auto cells) { sums[bucketOf(key)] += rowDigest(key, cells); },
            [&](lsm::RowView cells) { sums[bucketOf(cells.front().row)] -= rowDigest(cells.front().row, cells); });
    size_t differing = 0;
    for (uint64_t& sum : sums) {
        if (sum != 0 && ++differing > mostBucketsSearched)
            sum = 0;
    }
    if (differing == 0)
        return std::nullopt;

    std::unordered_map<std::string, uint64_t> expected;
    Cases wrong;
    compare(
        [&](std::string_view key, auto cells) {
            if (sums[bucketOf(key)] != 0)
                expected[std::string(key)] += rowDigest(key, cells);
        },
        [&](lsm::RowView cells) {
            const std::string_view key = cells.front().row;
            const auto row = expected.extract(std::string(key));
            if (sums[bucketOf(key)] != 0 && (row.empty() || row.mapped() != rowDigest(key, cells)))
                wrong.add(
                    [&] { return printableBytes(key) + (row.empty() ? " should not be there" : " has other cells"); });
        });
    for (const auto& missing : expected)
        wrong.add([&] { return printableBytes(missing.first) + " is missing"; });
    if (wrong.count == 0)
        return std::nullopt;
    const std::string extent = differing > mostBucketsSearched
                                   ? "at least " + counted(static_cast<double>(differing), "row")
                                   : counted(wrong.count, "row");
    return Difference{name, fmt::format("{} does not match the source in {}: {}", name, extent, wrong.text())};
}

} // namespace rowsmith
