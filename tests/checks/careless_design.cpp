#include "tests/checks/careless_design.h"

#include "model/wording.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/strategies.h"
#include "tests/support/dice.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <functional>

namespace rowsmith {
namespace {

using testing::Dice;

std::string equalities(const Table& table, const std::vector<int>& columns, std::string_view alias = {}) {
    std::vector<std::string> terms;
    terms.reserve(columns.size());
    for (const int column : columns)
        terms.push_back(fmt::format("{}{} = ?", alias, table.column(column).name));
    return joined(terms, " AND ");
}

std::string joinSql(const Schema& schema, const Table& child, Dice& dice) {
    const ForeignKey& key = dice.pick(child.foreignKeys);
    const Table& parent = schema.tables[key.table];
    std::vector<std::string> terms;
    terms.reserve(key.columns.size());
    for (size_t i = 0; i < key.columns.size(); ++i)
        terms.push_back(
            fmt::format("c.{} = p.{}", child.column(key.columns[i]).name, parent.column(key.references[i]).name));
    const bool fromChild = !child.primaryKey.empty() && dice.oneIn(2);
    return fmt::format("SELECT c.{}, p.{} FROM {} c JOIN {} p ON {} WHERE {}", dice.pick(child.columns).name,
                       dice.pick(parent.columns).name, child.name, parent.name, joined(terms, " AND "),
                       fromChild ? equalities(child, child.primaryKey, "c.")
                                 : equalities(parent, key.references, "p."));
}

std::string randomSql(const Schema& schema, Dice& dice) {
    const Table& table = dice.pick(schema.tables);
    const std::string& column = dice.pick(table.columns).name;
    const std::string any = equalities(table, {dice.below(table.columns.size())});
    const std::string byKey = table.primaryKey.empty() ? any : equalities(table, table.primaryKey);
    switch (dice.below(10)) {
    case 0:
        return fmt::format("SELECT {} FROM {} WHERE {}", column, table.name, any);
    case 1:
        return fmt::format("SELECT * FROM {} WHERE {} ORDER BY {} DESC LIMIT 10", table.name, any, column);
    case 2:
        return fmt::format("SELECT * FROM {} WHERE {} BETWEEN ? AND ?", table.name, column);
    case 3:
        return fmt::format("INSERT INTO {} VALUES ({})", table.name,
                           joined(std::vector<std::string>(table.columns.size(), "?")));
    case 4:
        return fmt::format("UPDATE {} SET {} = ? WHERE {}", table.name, column, byKey);
    case 5:
        return fmt::format("DELETE FROM {} WHERE {}", table.name, byKey);
    case 6:
        break;
    default:
        if (!table.foreignKeys.empty())
            return joinSql(schema, table, dice);
    }
    return fmt::format("SELECT * FROM {} WHERE {}", table.name, byKey);
}

Encoding randomEncoding(Dice& dice) {
    return static_cast<Encoding>(dice.below(EnumNames<Encoding>::values.size()));
}

std::vector<KeyPart> randomKey(const Table& table, Dice& dice) {
    std::vector<KeyPart> parts;
    for (int count = 1 + dice.below(2); count > 0; --count)
        parts.push_back({dice.pick(table.columns).name, dice.oneIn(4),
                         dice.oneIn(3) ? randomEncoding(dice) : Encoding::Default, dice.below(5)});
    for (const int column : dice.below(3) > 0 ? table.identity() : std::vector<int>{})
        parts.push_back({table.column(column).name});
    return parts;
}

void changeSettings(HTable& htable, Dice& dice) {
    FamilySettings& settings = htable.families[dice.below(htable.families.size())].settings;
    const std::array<std::function<void()>, 10> changes{
        [&] { htable.key.salt = {2 + dice.below(15), dice.below(3), dice.oneIn(4)}; },
        [&] { htable.key.separator = dice.oneIn(2) ? "#" : "-"; },
        [&] { htable.marker = false; },
        [&] { htable.keepNulls = false; },
        [&] { htable.keepUnmatched = false; },
        [&] { htable.name = dice.oneIn(2) ? "two words" : "twin"; },
        [&] { htable.splits = {"g", "n", dice.oneIn(3) ? "n" : "t"}; },
        [&] { settings.ttlSeconds = 3600; },
        [&] { settings.versions = dice.below(200); },
        [&] { settings.bloom = Bloom::None; },
    };
    dice.pick(changes)();
}

void editOnce(Design& design, const Layout& layout, Dice& dice) {
    const int htable = dice.below(design.htables.size());
    const NodeRef ref{htable, dice.below(layout.htables[htable].nodes.size())};
    const Node& node = layout.node(ref);
    const Table& table = layout.table(node);
    const int column = dice.below(table.columns.size());
    const int family = dice.below(design.htables[htable].families.size() + 1) - 1;
    const int kind = node.isHome ? -1 : dice.below(12);
    if (kind < 3) {
        const bool toParent = !table.foreignKeys.empty() && dice.oneIn(2);
        const int other = toParent ? dice.pick(table.foreignKeys).table : dice.below(layout.schema->tables.size());
        if (const MergeChoices choices = mergeChoices(layout, htable, other); !choices.merges.empty())
            applyMerge(design, layout, htable, family, dice.pick(choices.merges));
    } else if (kind == 3 && design.htables.size() > 1) {
        design.htables.erase(design.htables.begin() + htable);
    } else if (kind == 4) {
        design.htables.push_back(indexHTable(*layout.schema, design, node.table, randomKey(table, dice), {column}));
    } else if (kind == 5 && node.kind != MemberKind::Copy) {
        editableKey(design, layout, ref).parts = randomKey(table, dice);
    } else if (kind == 6) {
        moveColumns(design, layout, ref, {column}, -1);
    } else if (kind == 7) {
        removeColumns(design, layout, ref, {column});
    } else if (kind == 8) {
        editableColumn(design, layout, ref, column) = {table.column(column).name, randomEncoding(dice), dice.below(5)};
    } else {
        changeSettings(design.htables[htable], dice);
    }
}

} // namespace

Workload randomWorkload(const Schema& schema, int statements, uint64_t seed) {
    Dice dice(seed);
    Workload workload;
    for (int i = 0; i < statements; ++i)
        workload.statements.push_back({fmt::format("s{}", i), randomSql(schema, dice), std::pow(10.0, dice.below(5)),
                                       dice.oneIn(4) ? "together" : ""});
    return workload;
}

Design carelessDesign(const Shared<Schema>& schema, int edits, uint64_t seed) {
    Dice dice(seed);
    Design design = mirrorDesign(*schema);
    for (int i = 0; i < edits; ++i)
        editOnce(design, resolveLayout(schema, design), dice);
    return design;
}

} // namespace rowsmith
