#include "app/window/inspector/row_model.h"

#include "app/window/session/qt_text.h"
#include "model/layout/cell_writer.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr size_t longestShown = 200;
constexpr int mostLines = 2000;

struct Inspected {
    int rowCount = 0;
    QList<QVariantMap> columns;
    QList<QVariantMap> cells;
    double cellCount = 0;
    double valueBytes = 0;
    double keyBytes = 0;
    double nameBytes = 0;
};

QString shownBytes(std::string_view bytes) {
    return qt(printableBytes(bytes.substr(0, longestShown)));
}

/// Such as "order_lines.quantity = 3".
QString originOf(const Layout& layout, const HTableLayout& htable, const EncodedRow& row,
                 const EncodedRow::Cell& cell) {
    const Node& node = htable.nodes[cell.node];
    const CellLayout& shape = node.cells[cell.cell];
    if (shape.column < 0)
        return "a marker, so that the row exists";
    QString name = qt((cell.node > 0 ? node.alias + "." : "") + layout.table(node).column(shape.column).name);
    if (!shape.pivotPrefix.empty() || !shape.codec.reversible())
        return name;
    return name + " = " + qt(displayText(shape.codec.readCell(row.value(cell)))).left(longestShown).simplified();
}

void addRow(Inspected& result, const Layout& layout, const HTableLayout& htable, const EncodedRow& row) {
    std::vector<EncodedRow::Cell> cells = row.cells;
    std::ranges::sort(cells, {}, [&](const auto& cell) {
        return std::pair(std::string_view(htable.families[cell.family].name), row.qualifier(cell));
    });
    if (result.cells.size() < mostLines)
        result.cells.append({{"key", shownBytes(row.key)}});
    for (const EncodedRow::Cell& cell : cells) {
        const std::string& family = htable.families[cell.family].name;
        const size_t nameBytes = family.size() + row.qualifier(cell).size();
        result.cellCount += 1;
        result.valueBytes += row.value(cell).size();
        result.keyBytes += row.key.size();
        result.nameBytes += nameBytes;
        if (result.cells.size() >= mostLines)
            continue;
        result.cells.append({{"name", qt(family) + ':' + shownBytes(row.qualifier(cell))},
                             {"value", shownBytes(row.value(cell))},
                             {"from", originOf(layout, htable, row, cell)},
                             {"data", static_cast<int>(row.value(cell).size())},
                             {"overhead", static_cast<int>(row.key.size() + nameBytes + cellFrameBytes)}});
    }
}

Inspected inspect(const Layout& layout, int index, const Sample& sample, int position) {
    const HTableLayout& htable = layout.htables[index];
    const std::vector<Row>& rows = sample.rows(htable.nodes[0].table);
    if (rows.empty())
        throw InputError("The sample has no rows of this table.");
    Inspected result{.rowCount = static_cast<int>(rows.size())};
    const Row& row = rows[position % rows.size()];
    const Node& root = htable.nodes[0];
    for (int column = 0; column < std::ssize(row); ++column) {
        const ColumnPlace& place = root.places[column];
        result.columns.append({{"name", qt(layout.table(root).column(column).name)},
                               {"value", qt(displayText(row[column])).left(longestShown).simplified()},
                               {"part", place.field},
                               {"stored", root.has(column)}});
    }
    CellWriter(layout, index, sample, [&](const EncodedRow& encoded) {
        addRow(result, layout, htable, encoded);
    }).writeRow(0, row);
    return result;
}

} // namespace

RowModel::RowModel(QObject* parent) : ViewModel(parent) {
    connect(&worker_, &Worker::failed, this, [this](const QString& reason) {
        summary_ = reason;
        bytes_.clear();
        columns_.assign({});
        cells_.assign({});
        emit changed();
    });
}

void RowModel::show(int row) {
    const auto assessment = document().assessment();
    const int index = selection().subject().htable;
    if (!assessment || index < 0 || assessment->analysis.layout.htables[index].nodes.empty())
        return;
    row_ = rowCount_ > 0 ? (row + rowCount_) % rowCount_ : 0;
    htable_ = qt(document().design().htables[index].name);
    table_ = qt(document().design().htables[index].root);
    emit changed();
    const auto deliver = [this](const Inspected& result) {
        const double framing = result.cellCount * cellFrameBytes;
        const double total = result.valueBytes + result.keyBytes + result.nameBytes + framing;
        const auto share = [total](const char* name, double bytes) {
            return QVariantMap{
                {"name", name}, {"text", qt(bytesText(bytes))}, {"share", total > 0 ? bytes / total : 0}};
        };
        rowCount_ = result.rowCount;
        columns_.assign(result.columns);
        cells_.assign(result.cells);
        bytes_ = {share("Values", result.valueBytes), share("The row key, in every cell", result.keyBytes),
                  share("Family and column names", result.nameBytes), share("Lengths and timestamps", framing)};
        summary_ = qt(fmt::format("{}: {} of values and {} of overhead, before block encoding and compression.",
                                  counted(result.cellCount, "cell"), bytesText(result.valueBytes),
                                  bytesText(total - result.valueBytes)));
        emit changed();
    };
    worker_.start(
        [assessment, index, row = row_, samples = session()->samples(), options = session()->sampleOptions(),
         project = document().project()](const Progress& progress) {
            return inspect(assessment->analysis.layout, index, *samples->sampleOf(project, options, progress), row);
        },
        deliver);
}

} // namespace rowsmith::ui
