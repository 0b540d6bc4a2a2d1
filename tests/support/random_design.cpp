#include "tests/support/random_design.h"

#include "model/index_list.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/outside_edits.h"
#include "tests/support/dice.h"

namespace rowsmith::testing {
namespace {

bool isWhollyHeld(const Layout& layout, int table) {
    for (int column = 0; column < layout.schema->tables[table].width(); ++column) {
        if (std::ranges::none_of(layout.placements[table], [&](NodeRef node) { return layout.node(node).has(column); }))
            return false;
    }
    return true;
}

class Designer {
public:
    Designer(const Shared<Schema>& schema, uint64_t seed) : schema_(schema), dice_(seed) {}

    Design make() {
        const size_t tables = schema_->tables.size();
        for (int count = 1 + dice_.below(3); count > 0; --count)
            addHTable(dice_.below(tables));
        for (int table = 0; table < std::ssize(schema_->tables); ++table) {
            if (!isWhollyHeld(layout(), table))
                design_.htables.push_back(mirrorHTable(*schema_, design_, table));
        }
        return design_;
    }

private:
    Layout layout() const { return resolveLayout(schema_, design_); }

    void addHTable(int root) {
        const int htable = static_cast<int>(design_.htables.size());
        design_.htables.push_back(mirrorHTable(*schema_, design_, root));
        design_.htables.back().shortQualifiers = dice_.oneIn(4);
        design_.htables.back().regions = dice_.oneIn(3) ? 3 : 0;
        for (int tries = dice_.below(6); tries > 0; --tries) {
            const Layout resolved = layout();
            const MergeChoices choices = mergeChoices(resolved, htable, dice_.below(schema_->tables.size()));
            if (!choices.merges.empty())
                applyMerge(design_, resolved, htable, anyFamily(htable), dice_.pick(choices.merges));
        }
        for (int edits = dice_.below(5); edits > 0; --edits)
            editNode(htable);
        if (dice_.oneIn(3))
            design_.htables[htable].key.salt = {2 + dice_.below(4), dice_.below(3), dice_.oneIn(4)};
        for (Family& family : design_.htables[htable].families)
            family.settings.blockSize = dice_.oneIn(2) ? 1024 : family.settings.blockSize;
    }

    int anyFamily(int htable) { return dice_.oneIn(4) ? -1 : dice_.below(design_.htables[htable].families.size()); }

    void editNode(int htable) {
        const Layout resolved = layout();
        const NodeRef ref{htable, dice_.oneIn(2) ? 0 : dice_.below(resolved.htables[htable].nodes.size())};
        const Node& node = resolved.node(ref);
        if (node.isHome || node.kind == MemberKind::Pivot)
            return;
        const Table& table = resolved.table(node);
        const int column = dice_.below(table.columns.size());
        const int choice = dice_.below(6);
        if (choice == 0)
            moveColumns(design_, resolved, ref, {column}, anyFamily(htable));
        else if (choice == 1)
            removeColumns(design_, resolved, ref, {column, dice_.below(table.columns.size())});
        else if (choice == 2)
            editableColumn(design_, resolved, ref, column).encoding =
                dice_.pick(std::array{Encoding::Ordered, Encoding::Text, Encoding::Reversed});
        else if (node.kind != MemberKind::Copy)
            rekey(editableKey(design_, resolved, ref), {table.columns[column].name});
        else if (const auto part = keyPartFor(resolved, htable, {node.table, column}))
            rekey(editableKey(design_, resolved, {htable, 0}), *part);
    }

    void rekey(Key& key, KeyPart lead) {
        std::erase_if(key.parts, [&](const KeyPart& part) { return part.column == lead.column; });
        key.parts.insert(key.parts.begin(), std::move(lead));
        for (KeyPart& part : key.parts) {
            part.descending = dice_.oneIn(4);
            if (dice_.oneIn(5))
                part.encoding =
                    dice_.pick(std::array{Encoding::Java, Encoding::Text, Encoding::Hash, Encoding::Reversed});
        }
        if (dice_.oneIn(8))
            key.parts.insert(key.parts.begin() + dice_.below(2), {.constant = "k"});
    }

    const Shared<Schema>& schema_;
    Dice dice_;
    Design design_{.name = "random"};
};

} // namespace

Design randomDesign(const Shared<Schema>& schema, uint64_t seed) {
    return Designer(schema, seed).make();
}

void addRandomOutside(Design& design, const Shared<Schema>& schema, uint64_t seed) {
    Dice dice(seed * 31 + 7);
    for (int table = 0; table < std::ssize(schema->tables); ++table) {
        if (dice.oneIn(4))
            keepRelational(design, resolveLayout(schema, design), table);
        else if (dice.oneIn(8))
            design.relational.push_back(schema->tables[table].name);
    }
    const Layout layout = resolveLayout(schema, design);
    for (int table = 0; table < std::ssize(schema->tables); ++table) {
        const Table& source = schema->tables[table];
        if (!layout.relational.contains(table) && !isWhollyHeld(layout, table))
            design.htables.push_back(mirrorHTable(*schema, design, table));
        for (int count = dice.below(3); count > 0; --count) {
            SearchIndex index{source.name};
            for (int column = 0; column < std::ssize(source.columns); ++column) {
                if (!dice.oneIn(4) && searchRefusal(layout, -1, {table, column}).empty())
                    index.columns.push_back(source.columns[column].name);
            }
            if (!index.columns.empty())
                design.searchIndexes.push_back(std::move(index));
        }
    }
}

} // namespace rowsmith::testing
