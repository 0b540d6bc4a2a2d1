#include "engine/move/indexed_rows.h"

#include "engine/outside/relational_backend.h"
#include "model/index_list.h"
#include "model/layout/cell_reader.h"

#include <algorithm>
#include <map>

namespace rowsmith {
namespace {

class IndexedRows : public RowSource {
public:
    IndexedRows(const Analysis& analysis, const SearchIndexLayout& index, Backend* store, RelationalBackend* database,
                const Progress& progress)
        : analysis_(analysis), table_(analysis.schema().tables[index.table]), columns_(table_.identity()),
          store_(store), database_(database), progress_(progress) {
        addOnce(columns_, index.columns);
    }

    int64_t rowCount(int table) const override {
        return static_cast<int64_t>(analysis_.scenario->statistics.tables[table].rows);
    }

    void forEachRow(int table, const Visitor& visit) const override {
        const Layout& layout = analysis_.layout;
        if (layout.relational.contains(table)) {
            Cost ignored;
            database_->select(*layout.schema, {table, columns_})->read(0, visit, ignored, progress_);
            return;
        }
        std::optional<NodeRef> smallest;
        for (const NodeRef place : layout.placements[table]) {
            const Node& node = layout.node(place);
            if (node.coverage == Coverage::All &&
                std::ranges::all_of(columns_, [&](int column) { return node.has(column); }) &&
                (!smallest || analysis_.sizes[place.htable].bytes < analysis_.sizes[smallest->htable].bytes))
                smallest = place;
        }
        if (smallest)
            scan(*smallest, visit);
        else
            assemble(layout.placements[table], visit);
    }

    void forEachMatch(int, const std::vector<int>&, std::span<const Value>, const Visitor&) const override {
        throw std::logic_error("Stored rows can only be read in turn");
    }

private:
    /// Empty, which reads them all, unless the node is a root whose rows can be found by a few plain cells.
    std::vector<lsm::Column> cellsToRead(const HTableLayout& htable, int node) const {
        std::vector<lsm::Column> cells;
        bool findsEveryRow = false;
        for (const CellLayout& cell : htable.nodes[node].cells) {
            if (node != 0 || !cell.pivotPrefix.empty())
                return {};
            if (std::ranges::count(columns_, cell.column) > 0 || (!findsEveryRow && cell.alwaysPresent())) {
                cells.push_back({htable.families[cell.family].name, cell.qualifier});
                findsEveryRow |= cell.alwaysPresent();
            }
        }
        return findsEveryRow ? cells : std::vector<lsm::Column>();
    }

    void scan(NodeRef place, const Visitor& visit) const {
        const HTableLayout& htable = analysis_.layout.htables[place.htable];
        CellReader reader(htable);
        Row row(table_.width());
        const auto scanner = store_->scan(htable.name, {.select = {cellsToRead(htable, place.node)}});
        for (lsm::RowView cells = scanner->next(); !cells.empty(); cells = scanner->next()) {
            progress_.check();
            reader.start(cells.front().row);
            for (const lsm::Cell& cell : cells)
                reader.add(cell.family, cell.qualifier, cell.value);
            for (const CellReader::Instance& instance : reader.instances(place.node)) {
                for (const int column : columns_)
                    row[column] = reader.value(place.node, instance, column);
                visit(row);
            }
        }
    }

    void assemble(const std::vector<NodeRef>& places, const Visitor& visit) const {
        const std::vector<int> identity = table_.identity();
        std::map<Row, Row> rows;
        for (const NodeRef place : places) {
            scan(place, [&](const Row& part) {
                Row& row = rows.try_emplace(project(part, identity), part).first->second;
                for (const int column : columns_) {
                    if (isNull(row[column]))
                        row[column] = part[column];
                }
            });
        }
        for (const auto& [key, row] : rows)
            visit(row);
    }

    const Analysis& analysis_;
    const Table& table_;
    std::vector<int> columns_;
    Backend* store_;
    RelationalBackend* database_;
    const Progress& progress_;
};

} // namespace

std::unique_ptr<RowSource> indexedRows(const Analysis& analysis, const SearchIndexLayout& index, Backend* store,
                                       RelationalBackend* database, const Progress& progress) {
    return std::make_unique<IndexedRows>(analysis, index, store, database, progress);
}

} // namespace rowsmith
