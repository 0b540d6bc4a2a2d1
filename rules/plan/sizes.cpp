#include "rules/plan/sizes.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rowsmith {
namespace {

constexpr double gibibyte = 1 << 30;

class SizeEstimator {
public:
    SizeEstimator(const Scenario& scenario, const HTableLayout& htable) : scenario_(scenario), htable_(htable) {
        size_.families.resize(htable.families.size());
        encodedBytes_.resize(htable.families.size());
    }

    HTableSize estimate(const HTable& design) {
        std::vector<double> fullestRow(htable_.nodes.size());
        for (const Node& node : htable_.nodes) {
            NodeSize size = count(node);
            weigh(node, size);
            size_.rows += node.hasOwnRows() ? size.instances : 0;
            fullestRow[node.rowNode] += size.instances > 0 ? size.mostPerRow * size.bytes : 0;
            size_.largestRowBytes = std::max(size_.largestRowBytes, fullestRow[node.rowNode]);
            size_.nodes.push_back(std::move(size));
        }
        for (size_t family = 0; family < size_.families.size(); ++family)
            store(family);
        countRegions(design);
        // A table that takes little of the cache and is read at all stays in it.
        size_.missShare =
            scenario_.missShare * std::min(1.0, size_.bytes / (0.05 * cacheBytes(scenario_.hardware) + 1));
        return std::move(size_);
    }

private:
    const TableStatistics& statisticsOf(const Node& node) const { return scenario_.statistics.tables[node.table]; }

    static double presentShare(const TableStatistics& table, const std::vector<int>& columns) {
        double share = 1;
        for (const int column : columns)
            share = std::min(share, 1 - table.columns[column].nullShare);
        return share;
    }

    NodeSize count(const Node& node) const {
        const TableStatistics& table = statisticsOf(node);
        if (node.parent < 0)
            return {table.rows * (node.coverage == Coverage::Unlinked ? 1 - presentShare(table, node.nullColumns) : 1)};
        const TableStatistics& parentTable = statisticsOf(htable_.nodes[node.parent]);
        const NodeSize& parent = size_.nodes[node.parent];
        NodeSize size;
        size.perParent = node.refersToParent
                             ? table.rows * presentShare(table, node.linkColumns) / std::max(parentTable.rows, 1.0)
                             : presentShare(parentTable, node.parentColumns);
        size.instances = parent.instances * size.perParent;
        if (node.kind == MemberKind::Copy) {
            size.mostPerRow = parent.mostPerRow;
        } else if (!node.hasOwnRows()) {
            // Several columns are no more skewed together than their shares multiplied.
            double topShare = 1;
            for (const int column : node.linkColumns)
                topShare *= table.columns[column].topShare;
            size.mostPerRow = std::max({parent.mostPerRow * size.perParent, topShare * table.rows, 1.0});
        }
        return size;
    }

    double fieldBytes(const std::vector<KeyField>& fields) const {
        double bytes = 0;
        for (const KeyField& field : fields) {
            if (field.isConstant()) {
                bytes += static_cast<double>(field.constant.size());
            } else {
                const ColumnStatistics& column = statisticsOf(htable_.nodes[field.node]).columns[field.column];
                bytes += column.nullShare + (1 - column.nullShare) * field.codec.partBytes(column.width);
            }
        }
        return bytes;
    }

    void weigh(const Node& node, NodeSize& size) {
        const auto length = [](const std::string& text) { return static_cast<double>(text.size()); };
        const auto separators = static_cast<double>(node.key.fields.size()) - 1;
        size.rowKeyBytes =
            fieldBytes(node.key.fields) + (node.key.salt.buckets > 0 ? 1 : 0) + separators * length(node.key.separator);
        const double qualifierStart = length(node.prefix) + fieldBytes(node.qualifierKey);
        std::vector<double> absent(size_.families.size(), 1.0);
        for (const CellLayout& cell : node.cells) {
            const ColumnStatistics* column = cell.column < 0 ? nullptr : &statisticsOf(node).columns[cell.column];
            const double present = column ? 1 - column->nullShare : 1;
            const double value = column ? present * cell.codec.cellBytes(column->width) : markerValue.size();
            constexpr double bytesPerAttribute = 20;
            const double attributes = cell.pivotPrefix.empty() ? 0 : column->width / bytesPerAttribute;
            const double cells = (cell.storesNull ? 1 : present) * (1 + attributes);
            const double key =
                size.rowKeyBytes + length(htable_.families[cell.family].name) + qualifierStart + length(cell.qualifier);
            size.cellShare.push_back(cells);
            size.cellBytes.push_back(cells * (cellFrameBytes + key) + value);
            size.bytes += size.cellBytes.back();
            size.valueBytes += value;
            absent[cell.family] *= 1 - std::min(cells, 1.0);

            FamilySize& family = size_.families[cell.family];
            family.cells += size.instances * cells;
            family.bytes += size.instances * size.cellBytes.back();
            family.valueBytes += size.instances * value;
            // FAST_DIFF keeps a flag, three lengths and what differs from the key before.
            encodedBytes_[cell.family] += size.instances * (cells * (5 + length(cell.qualifier)) + value);
        }
        const double rows = node.hasOwnRows() ? size.instances : size_.nodes[node.rowNode].instances;
        for (size_t family = 0; family < absent.size(); ++family) {
            double& held = rowsHeld_[{node.rowNode, family}];
            const double more = std::max(0.0, std::min(rows, size.instances * (1 - absent[family])) - held);
            held += more;
            size_.families[family].rows += more;
            encodedBytes_[family] += more * size.rowKeyBytes / 3;
        }
    }

    void store(size_t index) {
        FamilySize& family = size_.families[index];
        const FamilySettings& settings = htable_.families[index].settings;
        if (settings.encoding == BlockEncoding::FastDiff && family.bytes > 0)
            family.encodedShare = encodedBytes_[index] / family.bytes;
        family.storedBytes = family.bytes * family.encodedShare;
        if (settings.compression != Compression::None) {
            // Repeated keys shrink far more than values do.
            const bool gzip = settings.compression == Compression::Gz;
            family.storedBytes =
                (family.storedBytes - family.valueBytes) * (gzip ? 0.1 : 0.2) + family.valueBytes * (gzip ? 0.55 : 0.8);
        }
        constexpr double bloomBytesPerKey = 1.2;
        if (settings.bloom != Bloom::None)
            family.storedBytes += bloomBytesPerKey * (settings.bloom == Bloom::Row ? family.rows : family.cells);
        size_.bytes += family.bytes;
        size_.storedBytes += family.storedBytes;
    }

    void countRegions(const HTable& design) {
        const HardwareProfile& hardware = scenario_.hardware;
        const double largest = std::ranges::max(size_.families, {}, &FamilySize::storedBytes).storedBytes;
        // Regions split in half when they are full, so on average they are three quarters full.
        const double needed = std::ceil(largest / (0.75 * hardware.regionGiB * gibibyte));
        constexpr double mostPresplits = 1000;
        const int buckets = htable_.nodes.empty() ? 0 : htable_.nodes.front().key.salt.buckets;
        const double spread = largest > gibibyte ? hardware.servers : 1;
        size_.presplitRegions =
            std::max(buckets, static_cast<int>(std::clamp(std::max(needed, spread), 1.0, mostPresplits)));
        if (!design.splits.empty())
            size_.presplitRegions = static_cast<int>(design.splits.size()) + 1;
        else if (design.regions > 0)
            size_.presplitRegions = design.regions;
        size_.regions = std::max<double>(size_.presplitRegions, needed);
    }

    const Scenario& scenario_;
    const HTableLayout& htable_;
    HTableSize size_;
    std::vector<double> encodedBytes_;
    std::map<std::pair<int, size_t>, double> rowsHeld_;
};

} // namespace

HTableSize estimateSize(const Scenario& scenario, const HTable& design, const HTableLayout& htable) {
    return SizeEstimator(scenario, htable).estimate(design);
}

} // namespace rowsmith
