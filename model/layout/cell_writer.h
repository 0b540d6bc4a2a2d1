#pragma once

#include "model/layout/layout.h"
#include "model/layout/row_key.h"
#include "model/progress.h"
#include "model/row_source.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

/// The cells of one HBase row, in no particular order.
struct EncodedRow {
    struct Cell {
        int node = 0;
        int cell = 0; ///< Into Node::cells. A pivoted JSON column gives several.
        int family = 0;
        size_t start = 0;
        size_t valueStart = 0;
        size_t end = 0;
    };

    int node = 0; ///< The row node.
    std::string key;
    std::vector<Cell> cells;
    std::string bytes;

    std::string_view qualifier(const Cell& cell) const {
        return std::string_view(bytes).substr(cell.start, cell.valueStart - cell.start);
    }
    std::string_view value(const Cell& cell) const {
        return std::string_view(bytes).substr(cell.valueStart, cell.end - cell.valueStart);
    }
};

/// Turns source rows into one HTable's cells, looking up in the source whatever is merged with them.
/// Throws InputError for a value that its encoding cannot hold.
class CellWriter {
public:
    /// Called for each row that has a cell. The row lives until it returns.
    using Sink = std::function<void(const EncodedRow&)>;
    /// A row for each node from one without a parent down to some node.
    using Lineage = std::span<const Row* const>;

    CellWriter(const Layout& layout, int htable, const RowSource& source, Sink sink);

    /// All of the HTable.
    void writeAll(const Progress& progress = {});

    /// The cells that the last row of the lineage has at `node`, and all that stands beneath it.
    void writeBeneath(int node, Lineage lineage);
    /// The same for a node that has no parent.
    void writeRow(int node, const Row& row);

    /// Only the node's own cells of these columns.
    void writeColumns(int node, Lineage lineage, const std::vector<int>& columns);

    /// The row key, and the node's qualifiers' common part after its prefix.
    std::pair<std::string, std::string> locate(int node, Lineage lineage);

    /// For each node, how many source rows were written there.
    const std::vector<int64_t>& written() const { return written_; }

private:
    void enter(int node, Lineage lineage);
    void leave();
    void startRow(int rowNode);
    void finishRow(int rowNode);
    void visit(int node, const Row& row);
    void extendQualifierKey(int node);
    void addCells(int node, int cell);
    const Value& valueOf(const KeyField& field);
    const Row* rowOf(int node);

    const Layout& layout_;
    const HTableLayout& htable_;
    const RowSource& source_;
    Sink sink_;
    // One of each for every node.
    std::vector<const Row*> current_;
    std::vector<Row> lookedUp_;
    std::vector<EncodedRow> rows_;
    std::vector<std::string> qualifierKeys_;
    std::vector<int64_t> written_;
};

/// Visits the rows of `to` whose columns equal those of `row`, which is of the table that `from` names.
void forEachJoined(const Schema& schema, const RowSource& source, const Row& row, const std::vector<int>& from,
                   int table, const std::vector<int>& to, const RowSource::Visitor& visit);

/// Whether a node without a parent holds this row.
bool holdsRow(const Node& node, const Row& row);

} // namespace rowsmith
