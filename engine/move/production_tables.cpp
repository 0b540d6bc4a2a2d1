#include "engine/move/production_tables.h"

#include "engine/load/descriptors.h"
#include "engine/lsm/error.h"
#include "model/layout/row_key.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr std::string_view defaultNamespace = "default";

/// Empty unless the rows at hand would put every split point at the low end of the ids that production will have.
std::vector<std::string> splitsOverDeclaredRange(const Analysis& analysis, int htable, const RowSource& rows) {
    const std::vector<Node>& nodes = analysis.layout.htables[htable].nodes;
    if (nodes.empty() || nodes[0].key.salt.buckets > 0 || nodes[0].key.fields.empty())
        return {};
    const KeyField& lead = nodes[0].key.fields.front();
    if (lead.isConstant() || !lead.codec.column->type.isInteger())
        return {};
    const std::vector<TableStatistics>& declared = analysis.scenario->statistics.tables;
    const ColumnStatistics& column = declared[nodes[lead.node].table].columns[lead.column];
    constexpr double exactIntegers = 0x1p53;
    if (2 * static_cast<double>(rows.rowCount(nodes[0].table)) >= declared[nodes[0].table].rows ||
        column.highest <= column.lowest || std::max(-column.lowest, column.highest) > exactIntegers)
        return {};

    // Quantiles of the bytes, and not of the numbers, since an encoding need not keep their order.
    constexpr int keysPerRegion = 50;
    const int count = analysis.sizes[htable].presplitRegions * keysPerRegion;
    std::vector<std::string> keys(count);
    for (int i = 0; i < count; ++i) {
        const double id = std::floor(std::lerp(column.lowest, column.highest, static_cast<double>(i) / count));
        appendField(keys[i], lead, static_cast<int64_t>(id));
    }
    std::ranges::sort(keys);
    std::vector<std::string> splits;
    for (int i = keysPerRegion; i < count; i += keysPerRegion)
        splits.push_back(keys[i]);
    return splits;
}

bool needsRows(const Analysis& analysis) {
    for (size_t i = 0; i < analysis.sizes.size(); ++i) {
        const HTable& design = analysis.design->htables[i];
        if (design.splits.empty() && analysis.sizes[i].presplitRegions > std::max(1, design.key.salt.buckets))
            return true;
    }
    return false;
}

} // namespace

std::vector<lsm::TableDescriptor> productionTables(const Analysis& analysis, const RowSource& rows,
                                                   const Progress& progress) {
    const std::vector<HTable>& designs = analysis.design->htables;
    std::vector<lsm::TableDescriptor> tables;
    for (int i = 0; i < std::ssize(designs); ++i) {
        progress.report("Choosing split points", static_cast<double>(i) / static_cast<double>(designs.size()));
        HTable design = designs[i];
        const int regions = analysis.sizes[i].presplitRegions;
        if (design.splits.empty() && regions > 1)
            design.splits = splitsOverDeclaredRange(analysis, i, rows);
        tables.push_back(describeHTable(analysis.layout, design, i, regions, rows, progress));
        tables.back().maxFileSize = std::llround(analysis.scenario->hardware.regionGiB * 0x1p30);
    }
    if (!analysis.layout.sequences.empty())
        tables.push_back(describeSequences());
    return tables;
}

std::vector<lsm::TableDescriptor> productionTables(const Project& project, const Analysis& analysis,
                                                   const RowChoice& choice, const Progress& progress) {
    if (!needsRows(analysis))
        return productionTables(analysis, Sample(project.schema, {}), progress);
    // A checkout may have the project file alone.
    Project present = project;
    if (!std::filesystem::exists(project.rowFile))
        present.rowFile.clear();
    return productionTables(analysis, *openRowsOrSample(present, choice, progress).rows, progress);
}

void requireLegal(const lsm::TableDescriptor& table) {
    try {
        lsm::validate(table);
    } catch (const lsm::RequestError& error) {
        throw InputError("HTable " + table.name, error.what());
    }
}

TableName splitTableName(std::string_view name) {
    const size_t colon = name.find(':');
    return {std::string(colon == std::string_view::npos ? defaultNamespace : name.substr(0, colon)),
            std::string(name.substr(colon + 1))};
}

std::vector<std::string> namespacesOf(const std::vector<lsm::TableDescriptor>& tables) {
    std::vector<std::string> spaces;
    for (const lsm::TableDescriptor& table : tables) {
        const std::string space = splitTableName(table.name).space;
        if (space != defaultNamespace && std::ranges::count(spaces, space) == 0)
            spaces.push_back(space);
    }
    return spaces;
}

} // namespace rowsmith
