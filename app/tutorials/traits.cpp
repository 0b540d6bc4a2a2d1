#include "app/tutorials/traits.h"

#include "model/layout/layout.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::tutorials {
namespace {

/// A mark in a name would be read as markup.
std::string code(std::string name) {
    std::ranges::replace(name, '`', '\'');
    return '`' + name + '`';
}

void addKey(Traits& traits, const Layout& layout, const HTableLayout& htable) {
    const RowKeyLayout& key = htable.nodes[0].key;
    std::vector<std::string> parts;
    parts.reserve(key.fields.size());
    for (const KeyField& field : key.fields)
        parts.push_back(code(fieldName(layout, htable, 0, field)) + (field.codec.descending ? " descending" : ""));
    traits.insert(fmt::format("{} is keyed by {}", code(htable.name), joined(parts)));
    if (key.salt.buckets > 0)
        traits.insert(fmt::format("{} has {} salt buckets, chosen by {}", code(htable.name), key.salt.buckets,
                                  key.salt.random ? "chance" : counted(key.salt.parts, "key part")));
}

void addMembers(Traits& traits, const Layout& layout, const HTableLayout& htable) {
    for (const Node& node : htable.nodes) {
        if (node.origins.empty() && node.kind != MemberKind::Root)
            continue;
        const Table& table = layout.table(node);
        const std::string holds = code(htable.name) + " holds ";
        const std::string way =
            node.foreignKey && node.refersToParent ? " by " + code(joined(table.columnNames(node.linkColumns))) : "";
        if (node.kind != MemberKind::Root)
            traits.insert(fmt::format("{}{} as *{}*{}", holds, code(table.name), nameOf(node.kind), way));
        for (const CellLayout& cell : node.cells) {
            if (cell.column >= 0)
                traits.insert(fmt::format("{}{} in its {}", holds,
                                          code(table.name + '.' + table.column(cell.column).name),
                                          cell.family == 0 ? "first family" : "further families"));
        }
    }
}

void addSettings(Traits& traits, const HTableLayout& htable) {
    const FamilySettings usual;
    for (const FamilyLayout& family : htable.families) {
        const auto add = [&]<typename Value>(std::string_view what, Value FamilySettings::* field) {
            if (family.settings.*field == usual.*field)
                return;
            const std::string subject = code(htable.name + ':' + family.name);
            if constexpr (std::is_enum_v<Value>)
                traits.insert(fmt::format("{} has {} {}", subject, what, nameOf(family.settings.*field)));
            else
                traits.insert(fmt::format("{} has {} {}", subject, what, family.settings.*field));
        };
        add("the compression", &FamilySettings::compression);
        add("the block encoding", &FamilySettings::encoding);
        add("the Bloom filter", &FamilySettings::bloom);
        add("versions set to", &FamilySettings::versions);
        add("its expiry set to", &FamilySettings::ttlSeconds);
        add("its block size set to", &FamilySettings::blockSize);
        add("MOB set to", &FamilySettings::mob);
    }
}

} // namespace

Traits traitsOf(const Project& project, bool anyProject) {
    if (project.designs.empty())
        return {};
    Traits traits{"a project is open"};
    if (!project.workload->statements.empty())
        traits.insert("the workload has statements");
    for (const Shared<Design>& design : project.designs) {
        if (!anyProject || design->name == "advised")
            traits.insert("there is a design " + code(design->name));
    }
    if (anyProject)
        return traits;

    traits.insert(fmt::format("the design {} is shown", code(project.design().name)));
    for (const Statement& statement : project.workload->statements)
        traits.insert("the workload has " + code(statement.name));
    const Layout layout = resolveLayout(project.schema, project.design());
    for (const HTableLayout& htable : layout.htables) {
        traits.insert("there is an HTable " + code(htable.name));
        if (htable.nodes.empty())
            continue;
        addKey(traits, layout, htable);
        addMembers(traits, layout, htable);
        addSettings(traits, htable);
    }
    for (const SearchIndexLayout& index : layout.searchIndexes) {
        for (const int column : index.columns) {
            const Table& table = project.schema->tables[index.table];
            traits.insert("a search index has " + code(table.name + '.' + table.column(column).name));
        }
    }
    for (const int table : layout.relational)
        traits.insert(code(project.schema->tables[table].name) + " stays in SQL");
    return traits;
}

} // namespace rowsmith::tutorials
