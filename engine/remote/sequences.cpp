#include "engine/remote/sequences.h"

#include "engine/load/loader.h"
#include "model/layout/java_bytes.h"
#include "model/layout/row_key.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

const std::string table(sequenceTable);

int64_t lastId(Cluster& cluster, const std::string& row) {
    const lsm::Get get{row};
    lsm::Counters ignored;
    const lsm::Result found = cluster.get(table, {&get, 1}, ignored).front();
    const lsm::Cell* cell = lsm::findCell(found.cells(), sequenceFamily, sequenceQualifier);
    return cell ? java::toInteger(cell->value) : 0;
}

} // namespace

void raiseSequences(Cluster& cluster, const Layout& layout, const RowSource& rows) {
    for (const TableColumn column : layout.sequences) {
        const std::string row = sequenceRow(*layout.schema, column);
        lsm::Counters ignored;
        if (const int64_t lag = highestId(rows, column) - lastId(cluster, row); lag > 0)
            cluster.increment(table, {row, std::string(sequenceFamily), std::string(sequenceQualifier), lag}, ignored);
    }
}

std::vector<Difference> checkSequences(Cluster& cluster, const Layout& layout, const RowSource& rows) {
    std::vector<Difference> differences;
    for (const TableColumn column : layout.sequences) {
        const std::string row = sequenceRow(*layout.schema, column);
        const int64_t last = lastId(cluster, row);
        if (const int64_t highest = highestId(rows, column); last < highest)
            differences.push_back(
                {table,
                 fmt::format("The counter for {} stands at {}, but the source has ids up to {}.", row, last, highest)});
    }
    return differences;
}

} // namespace rowsmith
