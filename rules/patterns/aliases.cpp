#include "rules/patterns/aliases.h"

#include "model/layout/member_tree.h"

#include <algorithm>
#include <tuple>

namespace rowsmith {
namespace {

void listParts(Key& key, std::vector<KeyPart*>& parts) {
    for (KeyPart& part : key.parts) {
        if (part.column.find('.') != std::string::npos)
            parts.push_back(&part);
    }
}

void listParts(std::vector<Member>& members, std::vector<KeyPart*>& parts) {
    for (Member& member : members) {
        listParts(member.key, parts);
        listParts(member.members, parts);
    }
}

/// Whether the two are reached from the root by the same steps.
bool sameWay(const HTableLayout& before, int old, const HTableLayout& after, int now) {
    if (old < 0 || now < 0)
        return old == now;
    const auto step = [](const Node& node) {
        return std::tuple(node.table, node.kind, node.foreignKey, node.refersToParent);
    };
    return step(before.nodes[old]) == step(after.nodes[now]) &&
           sameWay(before, before.nodes[old].parent, after, after.nodes[now].parent);
}

std::string aliasAfter(const HTableLayout& before, int old, const HTableLayout& after) {
    const std::string& alias = before.nodes[old].alias;
    const Node* found = nullptr;
    for (int now = 0; now < std::ssize(after.nodes); ++now) {
        if (sameWay(before, old, after, now) && (!found || after.nodes[now].alias == alias))
            found = &after.nodes[now];
    }
    return found ? found->alias : alias;
}

} // namespace

void followAliases(HTable& edited, const Shared<Schema>& schema, const HTableLayout& before) {
    std::vector<KeyPart*> parts;
    listParts(edited.key, parts);
    for (Family& family : edited.families)
        listParts(family.members, parts);
    if (parts.empty())
        return;
    const HTableLayout after = resolveMembers(*schema, edited, {}).htable;
    for (KeyPart* part : parts) {
        const auto named = std::ranges::find_if(before.nodes, [&](const Node& node) {
            return sameName(part->column.substr(0, node.alias.size() + 1), node.alias + '.');
        });
        if (named != before.nodes.end())
            part->column.replace(0, named->alias.size(),
                                 aliasAfter(before, static_cast<int>(named - before.nodes.begin()), after));
    }
}

} // namespace rowsmith
