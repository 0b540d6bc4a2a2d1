#include "rules/checks/support/reshape.h"

#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace rowsmith {
namespace {

void switchOn(std::vector<Member>& members, bool Member::* safeguard) {
    for (Member& member : members) {
        member.*safeguard = true;
        switchOn(member.members, safeguard);
    }
}

bool isPlain(const MemberColumn& column) {
    return column == MemberColumn{column.name};
}

/// Two members for one use of a table become one, unless one lists no columns and the other has settings to lose.
bool absorb(Member& into, Member& other) {
    const auto hasSettings = [](const Member& member) {
        return member.columns && !std::ranges::all_of(*member.columns, isPlain);
    };
    const bool bothList = into.columns && other.columns;
    if (!sameName(into.table, other.table) || into.kind != other.kind || into.via != other.via ||
        into.alias != other.alias || (!bothList && (hasSettings(into) || hasSettings(other))))
        return false;
    if (bothList)
        into.columns->insert(into.columns->end(), other.columns->begin(), other.columns->end());
    else
        into.columns.reset();
    if (into.key.parts.empty())
        into.key = other.key;
    into.members.insert(into.members.end(), other.members.begin(), other.members.end());
    return true;
}

std::vector<int> columnsIn(const Node& node, int family) {
    std::vector<int> columns;
    for (const CellLayout& cell : node.cells) {
        if (cell.family == family && cell.column >= 0)
            columns.push_back(cell.column);
    }
    return columns;
}

void rehouseBeneath(Design& design, const Analysis& analysis, NodeRef ref) {
    for (const int child : analysis.layout.node(ref).children) {
        rehouse(design, analysis, {ref.htable, child});
        rehouseBeneath(design, analysis, {ref.htable, child});
    }
}

void useDefaultEncoding(auto& setting) {
    setting.encoding = Encoding::Default;
    setting.width = 0;
}

} // namespace

void restoreSafeguard(HTable& htable, bool HTable::* ofHTable, bool Member::* ofMember) {
    htable.*ofHTable = true;
    for (Family& family : htable.families)
        switchOn(family.members, ofMember);
}

void foldFamilies(Design& design, int htable, const std::vector<int>& folded) {
    std::vector<Family>& families = editableFamilies(design, htable);
    for (size_t i = 1; i < folded.size(); ++i) {
        std::vector<Member>& members = families[folded.front()].members;
        for (Member& member : families[folded[i]].members) {
            if (std::ranges::none_of(members, [&](Member& each) { return absorb(each, member); }))
                members.push_back(std::move(member));
        }
    }
    for (size_t i = folded.size(); i > 1; --i)
        families.erase(families.begin() + folded[i - 1]);
}

void moveFamilyOut(Design& design, const Analysis& analysis, int htable, int family) {
    const Layout& layout = analysis.layout;
    const std::vector<Node>& nodes = layout.htables[htable].nodes;
    const Family moved = editableFamilies(design, htable)[family];
    if (const std::vector<int> columns = columnsIn(nodes.front(), family); !columns.empty()) {
        HTable part = indexHTable(analysis.schema(), design, nodes.front().table, {}, columns);
        part.name = freeHTableName(design, design.htables[htable].name + "_" + moved.name);
        part.families.front().settings = moved.settings;
        if (std::ranges::all_of(nodes.front().key.fields, [](const KeyField& field) { return field.node <= 0; }))
            part.key = design.htables[htable].key;
        removeColumns(design, layout, {htable, 0}, columns);
        design.htables.push_back(std::move(part));
    }
    std::vector<Family>& families = design.htables[htable].families;
    if (const auto left = std::ranges::find(families, moved.name, &Family::name); left != families.end())
        families.erase(left);
    for (int node = 1; node < std::ssize(nodes); ++node) {
        if (!nodes[node].isHome && std::ranges::count(nodes[node].cells, family, &CellLayout::family) > 0)
            rehouse(design, analysis, {htable, node});
    }
}

void rehouse(Design& design, const Analysis& analysis, NodeRef ref, const std::vector<KeyPart>& order) {
    const Node& node = analysis.layout.node(ref);
    const Table& table = analysis.layout.table(node);
    const auto added =
        std::span(design.htables).subspan(std::min(design.htables.size(), analysis.layout.htables.size()));
    const auto isWhole = [&](const HTable& each) {
        return each.root == table.name && !each.families.front().members.front().columns;
    };
    if (heldElsewhere(analysis.layout, node.table, ref.htable) || std::ranges::any_of(added, isWhole))
        return;
    HTable htable = mirrorHTable(analysis.schema(), design, node.table);
    if (node.refersToParent && node.kind != MemberKind::Copy) {
        std::vector<KeyPart>& key = htable.key.parts;
        appendColumns(key, table, node.linkColumns);
        for (const KeyPart& part : order.empty() ? ownParts(analysis.layout, ref) : order) {
            if (table.findColumn(part.column) && std::ranges::count(key, part.column, &KeyPart::column) == 0)
                key.push_back(part);
        }
        appendColumns(key, table, table.identity());
    }
    design.htables.push_back(std::move(htable));
}

void detachNode(Design& design, const Analysis& analysis, NodeRef ref, const std::vector<KeyPart>& order) {
    removeNode(design, analysis.layout, ref);
    rehouse(design, analysis, ref, order);
    rehouseBeneath(design, analysis, ref);
}

int spreadingBuckets(const Analysis& analysis) {
    return std::clamp(2 * analysis.scenario->hardware.servers, 4, 256);
}

Remedy followedBy(const Remedy& first, const Remedy& second) {
    return {first.title + ". " + second.title, [=](Design& design) {
                first.edit(design);
                second.edit(design);
            }};
}

Remedy ownHTableFor(const Analysis& analysis, int table) {
    return {fmt::format("Give {} an HTable of its own", analysis.schema().tables[table].name),
            [&analysis, table](Design& design) {
                design.htables.push_back(mirrorHTable(analysis.schema(), design, table));
            }};
}

Remedy foldingAllFamilies(const Analysis& analysis, int htable) {
    std::vector<int> all(analysis.layout.htables[htable].families.size());
    std::iota(all.begin(), all.end(), 0);
    return {fmt::format("Put all of {} in one family", analysis.layout.htables[htable].name),
            [=](Design& design) { foldFamilies(design, htable, all); }};
}

Remedy movingFamilyOut(const Analysis& analysis, int htable, int family) {
    return {fmt::format("Move what family {} holds to an HTable of its own",
                        analysis.layout.htables[htable].families[family].name),
            [=, &analysis](Design& design) { moveFamilyOut(design, analysis, htable, family); }};
}

Remedy rekeying(const Analysis& analysis, NodeRef node, const std::vector<KeyPart>& key) {
    return {fmt::format("Change {} to {}", keyPhrase(analysis.layout, node), keyText(key)),
            [=, &analysis](Design& design) {
                editableKey(design, analysis.layout, node) = {key};
                if (node.node == 0)
                    design.htables[node.htable].splits.clear();
            }};
}

Remedy defaultEncodingOfField(const Analysis& analysis, NodeRef node, int field) {
    return {fmt::format("Store {} in the default encoding, which is exact and keeps order",
                        analysis.layout.node(node).field(field).codec.column->name),
            [=, &analysis](Design& design) {
                useDefaultEncoding(editablePart(design, analysis.layout, node, field));
                if (node.node == 0)
                    design.htables[node.htable].key.separator.clear();
            }};
}

Remedy defaultEncodingOfCell(const Analysis& analysis, NodeRef node, int column) {
    const Layout& layout = analysis.layout;
    return {fmt::format("Store {} in the default encoding, which is exact",
                        layout.table(layout.node(node)).column(column).name),
            [=, &layout](Design& design) { useDefaultEncoding(editableColumn(design, layout, node, column)); }};
}

Remedy changingFamily(std::string title, int htable, int family, const std::function<void(FamilySettings&)>& change) {
    return {std::move(title), [=](Design& design) { change(editableFamilies(design, htable)[family].settings); }};
}

Remedy droppingSeparator(int htable) {
    return {"Drop the separator, and let each part mark its own end",
            [=](Design& design) { design.htables[htable].key.separator.clear(); }};
}

Remedy keepingNulls(int htable) {
    return {"Keep NULL apart from every real value",
            [=](Design& design) { restoreSafeguard(design.htables[htable], &HTable::keepNulls, &Member::keepNulls); }};
}

Remedy removingSalt(int htable) {
    return {"Remove the salt", [=](Design& design) {
                design.htables[htable].key.salt = {};
                design.htables[htable].splits.clear();
            }};
}

} // namespace rowsmith
