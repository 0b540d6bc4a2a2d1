#include "rules/patterns/edits.h"

#include "model/error.h"
#include "model/index_list.h"
#include "model/layout/path.h"
#include "rules/patterns/aliases.h"

#include <algorithm>
#include <utility>

namespace rowsmith {
namespace {

/// Wide enough that reading past it costs more than a second store does.
constexpr double largeObjectBytes = 4096;

bool isLargeObject(const Column& column) {
    return column.facts.width ? *column.facts.width >= largeObjectBytes
                              : column.type.large && column.type.kind == TypeKind::Binary;
}

std::string freeFamilyName(const HTable& htable, std::string_view hint) {
    const auto taken = [&](const std::string& name) {
        return std::ranges::count(htable.families, name, &Family::name) > 0;
    };
    for (const char letter : asciiLower(hint) + "abcefghijklmnopqrstuvwxyz") {
        if (letter >= 'a' && letter <= 'z' && !taken({letter}))
            return {letter};
    }
    return freeName("f", taken);
}

int familyOrNew(HTable& htable, int family, std::string_view hint) {
    if (family >= 0)
        return family;
    htable.families.push_back({freeFamilyName(htable, hint)});
    return static_cast<int>(htable.families.size()) - 1;
}

std::vector<MemberAddress> originsOf(const Node& node, const HTable& htable) {
    // The root of an HTable without families gains its member only when that is written out.
    const bool implied = node.kind == MemberKind::Root && node.origins.empty() &&
                         !htable.families.front().members.empty() &&
                         htable.families.front().members.front().kind == MemberKind::Root;
    return implied ? std::vector<MemberAddress>{{0, {0}}} : node.origins;
}

/// Removes those of the `spare` members that say nothing but that their node exists.
void dropBare(std::vector<Member>& members, MemberAddress address, const std::vector<MemberAddress>& spare) {
    // From the back, so that the addresses that remain stay true.
    address.path.push_back(static_cast<int>(members.size()));
    for (int& position = address.path.back(); position-- > 0;) {
        Member& member = members[position];
        dropBare(member.members, address, spare);
        if (member == Member{member.table, member.kind, member.via, member.alias, std::vector<MemberColumn>{}} &&
            std::ranges::count(spare, address) > 0)
            members.erase(members.begin() + position);
    }
}

/// Finds or makes the members through which nodes have a share of families.
class MemberEditor {
public:
    MemberEditor(Design& design, const Layout& layout, int htable)
        : layout_(layout), nodes_(layout.htables[htable].nodes), htable_(design.htables.at(htable)) {
        editableFamilies(design, htable);
    }

    HTable& htable() { return htable_; }

    Member& memberIn(int family, int index) {
        const Node& node = nodes_[index];
        for (const MemberAddress& address : originsOf(node, htable_)) {
            if (address.family == family && memberAt(htable_, address).kind == node.kind)
                return memberAt(htable_, address);
        }
        Member member{.table = layout_.table(node).name, .kind = node.kind, .columns = std::vector<MemberColumn>{}};
        if (node.parent >= 0)
            member.via =
                Path{layout_.schema->tables[node.refersToParent ? node.table : nodes_[node.parent].table].columnNames(
                    node.foreignKey->columns)};
        else if (index > 0)
            member.via = Path{};
        if (index > 0 && !node.origins.empty())
            member.alias = memberAt(htable_, node.origins.front()).alias;
        return childrenIn(family, std::max(node.parent, 0)).emplace_back(std::move(member));
    }

    std::vector<Member>& childrenIn(int family, int node) {
        return node == 0 ? htable_.families[family].members : memberIn(family, node).members;
    }

    /// Makes each of the node's members list its columns, and takes these out of the lists.
    std::vector<MemberColumn> takeColumns(int index, const std::vector<int>& columns) {
        const Node& node = nodes_[index];
        const Table& table = layout_.table(node);
        std::vector<MemberColumn> taken = namedColumns(table, columns);
        for (const MemberAddress& address : originsOf(node, htable_))
            listColumns(node, address);
        for (const MemberAddress& address : originsOf(node, htable_)) {
            Member& member = memberAt(htable_, address);
            std::erase_if(*member.columns, [&](MemberColumn listed) {
                const auto found = std::ranges::find(columns, table.findColumn(listed.name).value_or(-1));
                listed.pivot |= member.kind == MemberKind::Pivot && node.kind != MemberKind::Pivot;
                if (found != columns.end())
                    taken[found - columns.begin()] = std::move(listed);
                return found != columns.end();
            });
        }
        return taken;
    }

    /// Takes the node's members in the family away if they have no cell left, with those that only led to them.
    /// `heir`, its member in another family, gets their key columns, their key and their switches.
    void vacate(int index, int family, Member& heir) {
        const Node& node = nodes_[index];
        const auto needsNoCell = [&](const MemberColumn& listed) {
            const auto column = layout_.table(node).findColumn(listed.name);
            return column && node.has(*column) && node.places[*column].kind != ColumnPlace::Kind::Cell;
        };
        std::vector<MemberAddress> spare = originsOf(node, htable_);
        for (const MemberAddress& address : spare) {
            if (address.family != family)
                continue;
            Member& member = memberAt(htable_, address);
            if (!std::ranges::all_of(*member.columns, needsNoCell))
                continue;
            heir.columns->insert(heir.columns->end(), member.columns->begin(), member.columns->end());
            member.columns->clear();
            if (heir.key.parts.empty() || heir.key == member.key)
                heir.key = std::exchange(member.key, {});
            for (const auto safeguard : {&Member::marker, &Member::keepNulls, &Member::keepUnmatched})
                heir.*safeguard &= std::exchange(member.*safeguard, true);
        }
        for (int above = node.parent; above >= 0; above = nodes_[above].parent)
            spare.insert(spare.end(), nodes_[above].origins.begin(), nodes_[above].origins.end());
        dropBare(htable_.families[family].members, {family}, spare);
    }

    /// Drops the root's members that hold nothing, and then empty families.
    void tidy() {
        for (Family& family : htable_.families) {
            std::erase_if(family.members, [](const Member& member) {
                return member.kind == MemberKind::Root && member.columns && member.columns->empty() &&
                       member.members.empty();
            });
        }
        const auto empty = [](const Family& family) { return family.members.empty(); };
        if (std::ranges::all_of(htable_.families, empty))
            htable_.families.front().members.push_back({.table = htable_.root, .columns = std::vector<MemberColumn>{}});
        std::erase_if(htable_.families, empty);
    }

private:
    void listColumns(const Node& node, const MemberAddress& address) {
        Member& member = memberAt(htable_, address);
        if (member.columns)
            return;
        const Table& table = layout_.table(node);
        const bool pivotsJson = member.kind == MemberKind::Pivot && node.kind != MemberKind::Pivot;
        std::vector<int> columns;
        const auto isListed = [&](int column) {
            return std::ranges::any_of(node.origins, [&](const MemberAddress& origin) {
                const auto& listed = memberAt(htable_, origin).columns;
                return listed && std::ranges::any_of(*listed, [&](const MemberColumn& each) {
                           return table.findColumn(each.name) == column;
                       });
            });
        };
        for (const CellLayout& cell : node.cells) {
            if (cell.column >= 0 && cell.family == address.family && cell.pivotPrefix.empty() != pivotsJson &&
                !isListed(cell.column))
                columns.push_back(cell.column);
        }
        // What lies in the key today must stay if the key changes.
        for (int column = 0; column < std::ssize(table.columns) && !pivotsJson; ++column) {
            const bool derived = node.has(column) && node.places[column].kind != ColumnPlace::Kind::Cell;
            if (derived && !isListed(column) && (node.origins.empty() || address == node.origins.front()))
                columns.push_back(column);
        }
        std::ranges::sort(columns);
        member.columns = namedColumns(table, columns);
    }

    const Layout& layout_;
    const std::vector<Node>& nodes_;
    HTable& htable_;
};

void dropPartsFrom(Key& key, const HTableLayout& htable, int removed) {
    std::erase_if(key.parts, [&](const KeyPart& part) {
        for (int node = removed; node < std::ssize(htable.nodes); ++node) {
            const std::string prefix = htable.nodes[node].alias + '.';
            if (isWithin(htable, node, removed) && sameName(part.column.substr(0, prefix.size()), prefix))
                return true;
        }
        return false;
    });
}

} // namespace

std::vector<MemberColumn> namedColumns(const Table& table, const std::vector<int>& columns) {
    std::vector<MemberColumn> result;
    for (std::string& name : table.columnNames(columns))
        result.push_back({std::move(name)});
    return result;
}

std::string freeHTableName(const Design& design, std::string_view wanted) {
    std::string name;
    for (const char c : wanted) {
        const bool legal = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (legal || !name.ends_with('_'))
            name += legal ? c : '_';
    }
    if (name.empty() || name == "_")
        name = "table";
    return freeName(name, [&](const std::string& each) {
        return each == "zookeeper" ||
               std::ranges::any_of(design.htables, [&](const HTable& htable) { return sameName(htable.name, each); });
    });
}

HTable mirrorHTable(const Schema& schema, const Design& design, int index) {
    const Table& table = schema.tables[index];
    HTable htable{.name = freeHTableName(design, table.name), .root = table.name, .families = {{"d", {{table.name}}}}};
    const std::vector<int> identity = table.identity();
    std::vector<int> large;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        if (isLargeObject(table.columns[column]) && std::ranges::count(identity, column) == 0)
            large.push_back(column);
    }
    if (!large.empty() && large.size() + identity.size() < static_cast<size_t>(table.width()))
        htable.families.push_back({"b", {{.table = table.name, .columns = namedColumns(table, large)}}});
    return htable;
}

HTable indexHTable(const Schema& schema, const Design& design, int index, std::vector<KeyPart> key,
                   const std::vector<int>& columns) {
    const Table& table = schema.tables[index];
    const std::string lead = key.empty() ? "key" : key.front().column;
    return {.name = freeHTableName(design, table.name + "_by_" + lead),
            .root = table.name,
            .key = {std::move(key)},
            .families = {{"d", {{.table = table.name, .columns = namedColumns(table, columns)}}}}};
}

void applyMerge(Design& design, const Layout& layout, int htable, int family, const Merge& merge) {
    MemberEditor editor(design, layout, htable);
    editor.childrenIn(familyOrNew(editor.htable(), family, merge.member.table), merge.parentNode)
        .push_back(merge.member);
    followAliases(editor.htable(), layout.schema, layout.htables[htable]);
}

void moveColumns(Design& design, const Layout& layout, NodeRef node, const std::vector<int>& columns, int family) {
    MemberEditor editor(design, layout, node.htable);
    const std::vector<MemberColumn> moved = editor.takeColumns(node.node, columns);
    Member& member =
        editor.memberIn(familyOrNew(editor.htable(), family, moved.empty() ? "" : moved.front().name), node.node);
    member.columns->insert(member.columns->end(), moved.begin(), moved.end());
    std::vector<int> left;
    for (const CellLayout& cell : layout.node(node).cells) {
        if (cell.family != family && contains(columns, cell.column))
            addOnce(left, cell.family);
    }
    // Columns go to a new family so that reads can pass them by, and the marker lets those reads still see the rows.
    for (const CellLayout& cell : layout.node(node).cells) {
        if (family < 0 && cell.column < 0)
            std::erase(left, cell.family);
    }
    for (const int old : left)
        editor.vacate(node.node, old, member);
    editor.tidy();
    followAliases(editor.htable(), layout.schema, layout.htables[node.htable]);
}

void removeColumns(Design& design, const Layout& layout, NodeRef node, const std::vector<int>& columns) {
    MemberEditor editor(design, layout, node.htable);
    editor.takeColumns(node.node, columns);
    editor.tidy();
}

void removeNode(Design& design, const Layout& layout, NodeRef ref) {
    MemberEditor editor(design, layout, ref.htable);
    HTable& htable = editor.htable();
    const HTableLayout& resolved = layout.htables[ref.htable];
    // A table that a path only passes through goes with the path's end.
    for (int parent = layout.node(ref).parent;
         parent > 0 && resolved.nodes[parent].origins.empty() && resolved.nodes[parent].children.size() == 1;
         parent = resolved.nodes[parent].parent)
        ref.node = parent;
    dropPartsFrom(htable.key, resolved, ref.node);
    std::vector<MemberAddress> doomed;
    for (int node = 1; node < std::ssize(resolved.nodes); ++node) {
        for (const MemberAddress& address : resolved.nodes[node].origins) {
            if (isWithin(resolved, node, ref.node))
                doomed.push_back(address);
            else
                dropPartsFrom(memberAt(htable, address).key, resolved, ref.node);
        }
    }
    // From the back, so that the addresses that remain stay true.
    std::ranges::sort(doomed, std::greater{}, &MemberAddress::path);
    for (MemberAddress address : doomed) {
        const int position = address.path.back();
        address.path.pop_back();
        auto& members =
            address.path.empty() ? htable.families[address.family].members : memberAt(htable, address).members;
        members.erase(members.begin() + position);
    }
    editor.tidy();
    followAliases(htable, layout.schema, resolved);
}

void removeFamily(Design& design, const Layout& layout, int index, int family) {
    std::vector<Family>& families = editableFamilies(design, index);
    if (families.size() < 2)
        return;
    std::vector<Member> moved = std::move(families[family].members);
    families.erase(families.begin() + family);
    std::vector<Member>& members = families.front().members;
    for (Member& member : moved) {
        const auto twin = std::ranges::find_if(members, [&](const Member& each) {
            return each.kind == member.kind && each.table == member.table && each.via == member.via &&
                   each.alias == member.alias && each.columns && member.columns;
        });
        if (twin == members.end()) {
            members.push_back(std::move(member));
            continue;
        }
        twin->columns->insert(twin->columns->end(), member.columns->begin(), member.columns->end());
        if (twin->key.parts.empty())
            twin->key = member.key;
        twin->members.insert(twin->members.end(), member.members.begin(), member.members.end());
    }
    followAliases(design.htables[index], layout.schema, layout.htables[index]);
}

std::vector<Family>& editableFamilies(Design& design, int index) {
    HTable& htable = design.htables.at(index);
    if (htable.families.empty())
        htable.families.push_back({"d", {{htable.root}}});
    return htable.families;
}

Key& editableKey(Design& design, const Layout& layout, NodeRef ref) {
    MemberEditor editor(design, layout, ref.htable);
    const Node& node = layout.node(ref);
    Key* key = &editor.htable().key;
    if (ref.node > 0) {
        const int ofCells = node.cells.empty() ? 0 : node.cells.front().family;
        key = &editor.memberIn(node.origins.empty() ? ofCells : node.origins.front().family, ref.node).key;
        for (const MemberAddress& address : node.origins) {
            if (Key& given = memberAt(editor.htable(), address).key; !given.parts.empty())
                key = &given;
        }
    }
    if (key->parts.empty()) {
        for (int field = 0; field < node.fieldCount(); ++field) {
            if (node.field(field).node == ref.node)
                key->parts.push_back({node.field(field).codec.column->name});
        }
    }
    return *key;
}

std::optional<KeyPart> keyPartFor(const Layout& layout, int index, TableColumn column) {
    const HTableLayout& htable = layout.htables[index];
    for (const Node& node : htable.nodes) {
        const bool inKeyReach = node.rowNode == 0 && node.prefix.empty();
        if (node.table == column.table && inKeyReach) {
            const std::string& name = layout.table(node).column(column.column).name;
            return KeyPart{node.kind == MemberKind::Root ? name : node.alias + '.' + name};
        }
    }
    return std::nullopt;
}

MemberColumn& editableColumn(Design& design, const Layout& layout, NodeRef ref, int column) {
    MemberEditor editor(design, layout, ref.htable);
    const Node& node = layout.node(ref);
    const ColumnPlace& place = node.places[column];
    int family = node.origins.empty() ? 0 : node.origins.front().family;
    if (place.kind == ColumnPlace::Kind::Cell)
        family = node.cells[place.index].family;
    const MemberColumn settings = editor.takeColumns(ref.node, {column}).front();
    return editor.memberIn(family, ref.node).columns->emplace_back(settings);
}

Member& memberAt(HTable& htable, const MemberAddress& address) {
    Member* member = &htable.families.at(address.family).members.at(address.path.front());
    for (size_t depth = 1; depth < address.path.size(); ++depth)
        member = &member->members.at(address.path[depth]);
    return *member;
}

} // namespace rowsmith
