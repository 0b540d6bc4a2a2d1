#include "model/layout/cell_writer.h"

#include "model/layout/json_pivot.h"

#include <algorithm>

namespace rowsmith {

CellWriter::CellWriter(const Layout& layout, int htable, const RowSource& source, Sink sink)
    : layout_(layout), htable_(layout.htables[htable]), source_(source), sink_(std::move(sink)),
      current_(htable_.nodes.size()), lookedUp_(current_.size()), rows_(current_.size()),
      qualifierKeys_(current_.size()), written_(current_.size()) {}

void CellWriter::writeAll(const Progress& progress) {
    constexpr int64_t reportEvery = 4096;
    const std::string stage = "Writing " + htable_.name;
    for (int node = 0; node < std::ssize(htable_.nodes); ++node) {
        if (htable_.nodes[node].parent >= 0)
            continue;
        const auto total = static_cast<double>(source_.rowCount(htable_.nodes[node].table));
        int64_t done = 0;
        source_.forEachRow(htable_.nodes[node].table, [&](const Row& row) {
            if (++done % reportEvery == 0)
                progress.report(stage, static_cast<double>(done) / total);
            writeRow(node, row);
        });
    }
}

void CellWriter::writeRow(int node, const Row& row) {
    if (holdsRow(htable_.nodes[node], row))
        visit(node, row);
}

void CellWriter::writeBeneath(int node, Lineage lineage) {
    enter(node, lineage);
    visit(node, *lineage.back());
    if (!htable_.nodes[node].hasOwnRows())
        finishRow(htable_.nodes[node].rowNode);
    leave();
}

void CellWriter::writeColumns(int node, Lineage lineage, const std::vector<int>& columns) {
    enter(node, lineage);
    const std::vector<CellLayout>& cells = htable_.nodes[node].cells;
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
        if (std::ranges::count(columns, cells[cell].column) > 0)
            addCells(node, cell);
    }
    finishRow(htable_.nodes[node].rowNode);
    leave();
}

std::pair<std::string, std::string> CellWriter::locate(int node, Lineage lineage) {
    enter(node, lineage);
    leave();
    return {rows_[htable_.nodes[node].rowNode].key, qualifierKeys_[node]};
}

void CellWriter::enter(int node, Lineage lineage) {
    const Node& layout = htable_.nodes[node];
    // An ancestor's key may take a part from this row.
    current_[node] = lineage.back();
    if (layout.parent >= 0)
        enter(layout.parent, lineage.first(lineage.size() - 1));
    if (layout.hasOwnRows())
        startRow(node);
    else
        extendQualifierKey(node);
}

void CellWriter::leave() {
    std::ranges::fill(current_, nullptr);
}

void CellWriter::startRow(int rowNode) {
    const RowKeyLayout& key = htable_.nodes[rowNode].key;
    KeyBuilder builder(key);
    for (const KeyField& field : key.fields)
        builder.add(valueOf(field));
    EncodedRow& row = rows_[rowNode];
    row.node = rowNode;
    row.key = builder.bytes();
    row.cells.clear();
    row.bytes.clear();
}

void CellWriter::finishRow(int rowNode) {
    if (!rows_[rowNode].cells.empty())
        sink_(rows_[rowNode]);
}

void CellWriter::visit(int node, const Row& row) {
    const Node& layout = htable_.nodes[node];
    current_[node] = &row;
    ++written_[node];
    if (layout.hasOwnRows())
        startRow(node);
    else
        extendQualifierKey(node);
    for (int cell = 0; cell < std::ssize(layout.cells); ++cell)
        addCells(node, cell);
    for (const int index : layout.children) {
        const Node& child = htable_.nodes[index];
        forEachJoined(*layout_.schema, source_, row, child.parentColumns, child.table, child.linkColumns,
                      [this, index](const Row& match) { visit(index, match); });
    }
    if (layout.hasOwnRows())
        finishRow(node);
    current_[node] = nullptr;
}

void CellWriter::extendQualifierKey(int node) {
    const Node& layout = htable_.nodes[node];
    qualifierKeys_[node] = qualifierKeys_[layout.parent];
    for (const KeyField& field :
         std::span(layout.qualifierKey).subspan(htable_.nodes[layout.parent].qualifierKey.size()))
        appendField(qualifierKeys_[node], field, valueOf(field));
}

void CellWriter::addCells(int node, int index) {
    const Node& layout = htable_.nodes[node];
    const CellLayout& cell = layout.cells[index];
    EncodedRow& row = rows_[layout.rowNode];
    const auto add = [&](std::string_view prefix, std::string_view name, const auto& appendValue) {
        const size_t start = row.bytes.size();
        if (!prefix.empty())
            row.bytes.append(prefix).append(qualifierKeys_[node]);
        const size_t valueStart = row.bytes.append(name).size();
        appendValue();
        row.cells.push_back({node, index, cell.family, start, valueStart, row.bytes.size()});
    };
    if (cell.column < 0)
        return add(layout.prefix, cell.qualifier, [&] { row.bytes += markerValue; });
    const Value& value = (*current_[node])[cell.column];
    if (isNull(value) && !cell.storesNull)
        return;
    if (cell.pivotPrefix.empty() || isNull(value))
        return add(layout.prefix, cell.qualifier, [&] { cell.codec.appendCell(row.bytes, value); });
    const PivotedJson json = pivotJson(std::get<std::string>(value));
    add(layout.prefix, cell.qualifier, [&] { row.bytes += json.outline; });
    for (const JsonAttribute& attribute : json.attributes)
        add(cell.pivotPrefix, attribute.name, [&] { row.bytes += attribute.value; });
}

const Value& CellWriter::valueOf(const KeyField& field) {
    static const Value null;
    const Row* row = field.isConstant() ? nullptr : rowOf(field.node);
    return row ? (*row)[field.column] : null;
}

/// A key can take a part from a copy, which has not been visited yet.
const Row* CellWriter::rowOf(int node) {
    if (current_[node])
        return current_[node];
    const Node& copy = htable_.nodes[node];
    const Row* found = nullptr;
    if (const Row* parent = rowOf(copy.parent)) {
        forEachJoined(*layout_.schema, source_, *parent, copy.parentColumns, copy.table, copy.linkColumns,
                      [&](const Row& row) {
                          lookedUp_[node] = row;
                          found = &lookedUp_[node];
                      });
    }
    return found;
}

void forEachJoined(const Schema& schema, const RowSource& source, const Row& row, const std::vector<int>& from,
                   int table, const std::vector<int>& to, const RowSource::Visitor& visit) {
    Row values;
    values.reserve(from.size());
    for (size_t i = 0; i < from.size(); ++i) {
        auto value = fitValue(row[from[i]], schema.tables[table].column(to[i]).type);
        if (!value || isNull(*value))
            return;
        values.push_back(std::move(*value));
    }
    source.forEachMatch(table, to, values, visit);
}

bool holdsRow(const Node& node, const Row& row) {
    return node.coverage != Coverage::Unlinked ||
           std::ranges::any_of(node.nullColumns, [&](int column) { return isNull(row[column]); });
}

} // namespace rowsmith
