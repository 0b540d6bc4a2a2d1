#include "engine/load/descriptors.h"

#include "model/layout/cell_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace rowsmith {
namespace {

lsm::FamilyDescriptor describeFamily(const FamilyLayout& family) {
    const FamilySettings& settings = family.settings;
    return {.name = family.name,
            .versions = settings.versions,
            .ttlSeconds = settings.ttlSeconds > 0 ? settings.ttlSeconds : lsm::ttlForever,
            .bloom = lsm::parseBloom(nameOf(settings.bloom)).value(),
            .compression = lsm::parseCompression(nameOf(settings.compression)).value(),
            .encoding = lsm::parseEncoding(nameOf(settings.encoding)).value(),
            .blockSize = settings.blockSize,
            .mob = settings.mob,
            .mobThreshold = settings.mobThreshold};
}

struct WeighedKey {
    std::string key;
    double bytes = 0;
};

/// Row keys from a random few of each table's rows, each standing for the bytes of those that were passed over.
std::vector<WeighedKey> sampleKeys(const Layout& layout, int htable, int regions, const RowSource& rows,
                                   const Progress& progress) {
    constexpr double keysPerRegion = 200;
    std::vector<WeighedKey> keys;
    double share = 1;
    CellWriter writer(layout, htable, rows, [&](const EncodedRow& row) {
        const size_t bytes = row.bytes.size() + row.cells.size() * (row.key.size() + 20);
        keys.push_back({row.key, static_cast<double>(bytes) / share});
    });
    std::mt19937_64 random(1);
    const std::vector<Node>& nodes = layout.htables[htable].nodes;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (nodes[node].parent >= 0)
            continue;
        share = std::min(1.0, keysPerRegion * regions / static_cast<double>(rows.rowCount(nodes[node].table) + 1));
        std::bernoulli_distribution picked(share);
        rows.forEachRow(nodes[node].table, [&](const Row& row) {
            progress.check();
            if (picked(random))
                writer.writeRow(node, row);
        });
    }
    std::ranges::sort(keys, {}, &WeighedKey::key);
    return keys;
}

std::vector<std::string> deriveSplits(const Layout& layout, int htable, int regions, const RowSource& rows,
                                      const Progress& progress) {
    std::vector<std::string> splits;
    const auto& nodes = layout.htables[htable].nodes;
    const int buckets = nodes.empty() ? 0 : nodes.front().key.salt.buckets;
    for (int region = 1; region < std::min(regions, buckets); ++region)
        splits.emplace_back(1, static_cast<char>(region * buckets / std::min(regions, buckets)));
    const int cuts = regions - static_cast<int>(splits.size());
    if (cuts <= 1)
        return splits;

    const std::vector<WeighedKey> keys = sampleKeys(layout, htable, regions, rows, progress);
    double total = 0;
    for (const WeighedKey& each : keys)
        total += each.bytes;
    double before = 0;
    int made = 1;
    for (const WeighedKey& each : keys) {
        if (made < cuts && before >= total * made / cuts) {
            splits.push_back(each.key);
            ++made;
        }
        before += each.bytes;
    }
    return splits;
}

} // namespace

lsm::TableDescriptor describeHTable(const Layout& layout, const HTable& design, int htable, int regions,
                                    const RowSource& rows, const Progress& progress) {
    lsm::TableDescriptor table{.name = design.name, .splits = design.splits};
    for (const FamilyLayout& family : layout.htables[htable].families)
        table.families.push_back(describeFamily(family));
    if (table.splits.empty())
        table.splits = deriveSplits(layout, htable, regions, rows, progress);
    std::ranges::sort(table.splits);
    table.splits.erase(std::ranges::unique(table.splits).begin(), table.splits.end());
    return table;
}

std::string layoutFingerprint(const HTableLayout& htable) {
    std::string text;
    const auto add = [&](auto... parts) { ((text += fmt::format("{}\x01", std::move(parts))), ...); };
    const auto addCodec = [&](const Codec& codec) {
        add(nameOf(codec.encoding), codec.width, codec.descending, codec.keepNulls, codec.flagsNull, codec.bare);
    };
    for (const auto& [name, settings] : htable.families)
        add(name, settings.versions, settings.ttlSeconds, nameOf(settings.bloom), nameOf(settings.compression),
            nameOf(settings.encoding), settings.blockSize);
    for (const Node& node : htable.nodes) {
        add(node.table, node.parent, node.rowNode, node.prefix, node.key.salt.buckets, node.key.salt.parts,
            node.key.separator);
        add(fmt::join(node.linkColumns, ","), fmt::join(node.parentColumns, ","), fmt::join(node.nullColumns, ","));
        for (int index = 0; index < node.fieldCount(); ++index) {
            add(node.field(index).node, node.field(index).column, node.field(index).constant);
            addCodec(node.field(index).codec);
        }
        for (const CellLayout& cell : node.cells) {
            add(cell.column, cell.family, cell.qualifier, cell.storesNull, cell.pivotPrefix);
            addCodec(cell.codec);
        }
    }
    return text;
}

lsm::TableDescriptor describeSequences() {
    return {.name = std::string(sequenceTable), .families = {{std::string(sequenceFamily)}}};
}

} // namespace rowsmith
