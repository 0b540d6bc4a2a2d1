#include "app/window/inspector/sample_keys.h"

#include "app/window/session/qt_text.h"
#include "model/layout/cell_writer.h"
#include "model/wording.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr int mostKeys = 6;
constexpr int mostAlike = 2;
constexpr int longestPart = 60;

/// The row of a copied table that stands beside a row of the root.
std::optional<Row> rowBeside(const Layout& layout, const HTableLayout& htable, const Sample& sample, int index,
                             const Row& root) {
    if (index == 0)
        return root;
    const Node& node = htable.nodes[index];
    std::optional<Row> found;
    if (const auto parent = rowBeside(layout, htable, sample, node.parent, root))
        forEachJoined(*layout.schema, sample, *parent, node.parentColumns, node.table, node.linkColumns,
                      [&](const Row& row) { found = row; });
    return found;
}

QVariantList partsOf(const Layout& layout, const HTableLayout& htable, const Sample& sample, const std::string& key,
                     const Row& root) {
    const RowKeyLayout& shape = htable.nodes[0].key;
    QVariantList parts;
    if (shape.salt.buckets > 0)
        parts << QVariantMap{{"text", QString("#%1").arg(static_cast<unsigned char>(key[0]))}, {"hue", -1}};
    for (int index = 0; index < std::ssize(shape.fields); ++index) {
        const KeyField& field = shape.fields[index];
        const auto row = field.isConstant() ? std::nullopt : rowBeside(layout, htable, sample, field.node, root);
        const std::string text =
            field.isConstant() ? printableBytes(field.constant) : displayText(row ? (*row)[field.column] : Value());
        parts << QVariantMap{{"text", qt(text).left(longestPart).simplified()}, {"hue", index}};
    }
    return parts;
}

} // namespace

QVariantList sampleKeys(const Layout& layout, int index, const Sample& sample, const Progress& progress) {
    const HTableLayout& htable = layout.htables[index];
    CellWriter writer(layout, index, sample, {});
    std::vector<std::pair<std::string, const Row*>> keys;
    for (const Row& row : sample.rows(htable.nodes[0].table)) {
        progress.check();
        const Row* lineage = &row;
        keys.emplace_back(writer.locate(0, {&lineage, 1}).first, &row);
    }
    std::ranges::sort(keys);

    QVariantList shown;
    QVariant lead;
    int alike = 0;
    for (const auto& [key, row] : keys) {
        const QVariantList parts = partsOf(layout, htable, sample, key, *row);
        alike = std::exchange(lead, parts.value(0)) == parts.value(0) ? alike + 1 : 1;
        if (alike <= mostAlike)
            shown << QVariantMap{{"parts", parts}, {"bytes", qt(printableBytes(key))}};
        if (shown.size() == mostKeys)
            break;
    }
    return shown;
}

} // namespace rowsmith::ui
