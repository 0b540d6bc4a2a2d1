#include "model/edit/follow.h"

#include "model/diagram/arrange.h"
#include "model/error.h"
#include "model/layout/layout.h"
#include "model/layout/path.h"
#include "model/table_finder.h"
#include "model/wording.h"

#include <algorithm>
#include <set>

namespace rowsmith {
namespace {

/// Calls `visit` with each member and its parent's table, children first, so that it may rename them.
template <typename Visit>
void forEachMember(std::vector<Member>& members, const std::string& parent, const Visit& visit) {
    for (Member& member : members) {
        forEachMember(member.members, member.table, visit);
        visit(member, parent);
    }
}

template <typename Visit>
void forEachMember(HTable& htable, const Visit& visit) {
    for (Family& family : htable.families)
        forEachMember(family.members, htable.root, visit);
}

/// Empty where it has no way, or no single one.
std::vector<Hop> pathOf(const TableFinder& tables, const Member& member, const std::string& parent) {
    const auto from = tables.find(parent);
    const auto to = tables.find(member.table);
    const bool ownColumns =
        member.kind == MemberKind::Root || (member.kind == MemberKind::Pivot && from == to && !member.via);
    if (!from || !to || ownColumns || (member.via && member.via->empty()))
        return {};
    try {
        return resolvePath(tables.schema(), *from, *to, member.kind, member.via);
    } catch (const InputError&) {
        return {};
    }
}

class Respeller {
public:
    Respeller(const Shared<Schema>& before, const Schema& after) : before_(before), after_(after) {}

    void respell(Design& design) const {
        const Layout layout = resolveLayout(before_, design);
        for (size_t i = 0; i < design.htables.size(); ++i)
            respell(design.htables[i], layout.htables[i]);
        for (Omission& omission : design.omitted) {
            respellColumn(omission.table, omission.column);
            respellTable(omission.table);
        }
        for (SearchIndex& index : design.searchIndexes) {
            for (std::string& column : index.columns)
                respellColumn(index.table, column);
            respellTable(index.table);
        }
        for (std::string& table : design.relational)
            respellTable(table);
        // A name in a finding's id may be a table's or an HTable's, so the old id stays beside the new one.
        for (const Acceptance& acceptance : std::vector(design.accepted)) {
            const std::string id = respelledId(acceptance.finding);
            if (std::ranges::count(design.accepted, id, &Acceptance::finding) == 0)
                design.accepted.push_back({id, acceptance.reason});
        }
    }

private:
    void respellTable(std::string& name) const {
        if (const auto table = tables_.find(name); table && before_->tables[*table].name != after_.tables[*table].name)
            name = after_.tables[*table].name;
    }

    /// False if the table has no such column.
    bool respellColumn(int table, std::string& name) const {
        const auto column = before_->tables[table].findColumn(name);
        if (column && before_->tables[table].column(*column).name != after_.tables[table].column(*column).name)
            name = after_.tables[table].column(*column).name;
        return column.has_value();
    }

    bool respellColumn(const std::string& tableName, std::string& name) const {
        const auto table = tables_.find(tableName);
        return table && respellColumn(*table, name);
    }

    std::string respelledId(const std::string& id) const {
        std::vector<std::string> parts;
        std::string previous;
        for (size_t start = 0; start <= id.size();) {
            const std::string part = id.substr(start, id.find(':', start) - start);
            start += part.size() + 1;
            const size_t dot = part.rfind('.');
            std::string table = part.substr(0, dot);
            std::string column = dot == std::string::npos ? "" : part.substr(dot + 1);
            std::string& respelled = parts.emplace_back(part);
            if (respellColumn(table, column)) {
                respellTable(table);
                respelled = joined({table, column}, ".");
            } else if (parts.size() > 1 && !respellColumn(previous, respelled)) {
                respellTable(respelled);
            }
            previous = part;
        }
        return joined(parts, ":");
    }

    /// A part is a column of the key's own table, or "alias.column".
    void respell(Key& key, const std::string& table, const HTableLayout& layout,
                 const std::set<std::string>& givenAliases) const {
        for (KeyPart& part : key.parts) {
            if (respellColumn(table, part.column))
                continue;
            for (const Node& node : layout.nodes) {
                const size_t length = node.alias.size() + 1;
                std::string column = part.column.substr(std::min(length, part.column.size()));
                if (!sameName(part.column.substr(0, length), node.alias + '.') || !respellColumn(node.table, column))
                    continue;
                std::string alias = node.alias;
                if (!givenAliases.contains(alias) && alias.starts_with(before_->tables[node.table].name))
                    alias.replace(0, before_->tables[node.table].name.size(), after_.tables[node.table].name);
                part.column = joined({alias, column}, ".");
                break;
            }
        }
    }

    void respell(HTable& htable, const HTableLayout& layout) const {
        std::set<std::string> givenAliases;
        forEachMember(htable, [&](const Member& member, const std::string&) { givenAliases.insert(member.alias); });
        forEachMember(htable, [&](Member& member, const std::string& parent) {
            const std::vector<Hop> hops = member.via ? pathOf(tables_, member, parent) : std::vector<Hop>();
            for (size_t step = 0; step < hops.size(); ++step) {
                for (std::string& name : (*member.via)[step])
                    respellStep(hops[step].owner, name);
            }
            respell(member.key, member.table, layout, givenAliases);
            for (size_t i = 0; member.columns && i < member.columns->size(); ++i)
                respellColumn(member.table, (*member.columns)[i].name);
            respellTable(member.table);
        });
        respell(htable.key, htable.root, layout, givenAliases);
        respellTable(htable.root);
    }

    void respellStep(int owner, std::string& name) const {
        if (respellColumn(owner, name))
            return;
        std::string column = name.substr(before_->tables[owner].name.size() + 1);
        respellColumn(owner, column);
        name = joined({after_.tables[owner].name, column}, ".");
    }

    const Shared<Schema>& before_;
    const Schema& after_;
    TableFinder tables_{*before_};
};

/// Designs that the change leaves alone keep their identity, and so their cached analyses.
template <typename Change>
void changeDesigns(Project& project, const Change& change) {
    for (Shared<Design>& design : project.designs) {
        Design changed = *design;
        change(changed);
        if (changed != *design)
            design = std::move(changed);
    }
}

} // namespace

void applyRenames(Project& project, Schema renamed) {
    const Respeller respeller(project.schema, renamed);
    changeDesigns(project, [&](Design& design) { respeller.respell(design); });
    Positions positions;
    for (size_t i = 0; i < renamed.tables.size(); ++i) {
        if (const auto found = project.positions->find(project.schema->tables[i].name);
            found != project.positions->end())
            positions[renamed.tables[i].name] = found->second;
    }
    project.positions = std::move(positions);
    project.schema = std::move(renamed);
}

void applySchema(Project& project, Schema schema) {
    const TableFinder before(*project.schema);
    const TableFinder after(schema);
    const auto pinPath = [&](Member& member, const std::string& parent) {
        if (member.via)
            return;
        const Path way = spellPath(*project.schema, pathOf(before, member, parent));
        if (way.empty() || way == spellPath(schema, pathOf(after, member, parent)))
            return;
        member.via = way;
        if (pathOf(after, member, parent).empty())
            member.via.reset();
    };
    changeDesigns(project, [&](Design& design) {
        for (HTable& htable : design.htables)
            forEachMember(htable, pinPath);
    });
    if (Positions positions = placeMissingTables(schema, *project.positions); positions != *project.positions)
        project.positions = std::move(positions);
    project.schema = std::move(schema);
}

} // namespace rowsmith
