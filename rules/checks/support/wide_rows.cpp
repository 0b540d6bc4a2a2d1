#include "rules/checks/support/wide_rows.h"

#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/tailoring.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

void makeTall(Design& design, const Layout& layout, NodeRef ref, const std::vector<KeyPart>& order) {
    editableKey(design, layout, ref).parts = order;
    for (const MemberAddress& address : layout.node(ref).origins) {
        Member& member = memberAt(design.htables[ref.htable], address);
        if (member.kind == MemberKind::References && !member.columns)
            member.columns.emplace();
        member.kind = MemberKind::Rows;
    }
}

} // namespace

bool isNestedChild(const Layout& layout, NodeRef ref) {
    const Node& node = layout.node(ref);
    return !node.prefix.empty() && layout.node({ref.htable, node.parent}).prefix.empty();
}

double fullestBytes(const Analysis& analysis, NodeRef ref) {
    const NodeSize& size = analysis.sizes[ref.htable].nodes[ref.node];
    double bytes = size.mostPerRow * size.bytes;
    for (const int child : analysis.layout.node(ref).children) {
        if (!analysis.layout.node({ref.htable, child}).hasOwnRows())
            bytes += fullestBytes(analysis, {ref.htable, child});
    }
    return bytes;
}

std::vector<Remedy> narrowingRow(const Analysis& analysis, NodeRef ref) {
    const Layout& layout = analysis.layout;
    const Node& node = layout.node(ref);
    const Table& table = layout.table(node);
    std::vector<KeyPart> order = keyOfBusiestRead(analysis, node.table, node.linkColumns);
    if (order.size() > node.linkColumns.size())
        order.erase(order.begin(), order.begin() + std::ssize(node.linkColumns));
    else
        order = ownParts(layout, ref);
    if (node.kind == MemberKind::Pivot)
        order = {{node.qualifierKey.back().codec.column->name}};
    std::vector<KeyPart> whole;
    appendColumns(whole, table, node.linkColumns);
    whole.insert(whole.end(), order.begin(), order.end());

    const std::string& htable = layout.htables[ref.htable].name;
    const std::string apart = heldElsewhere(layout, node.table, ref.htable)
                                  ? fmt::format("Take {} out of {}: it is stored elsewhere too", node.alias, htable)
                                  : fmt::format("Give {} an HTable of its own, keyed {}", node.alias, keyText(whole));
    return {{fmt::format("Give each {} a row of its own in {}, keyed {}", node.alias, htable, keyText(whole)),
             [=, &layout](Design& design) { makeTall(design, layout, ref, order); }},
            {apart, [=, &analysis](Design& design) { detachNode(design, analysis, ref, order); }}};
}

} // namespace rowsmith
