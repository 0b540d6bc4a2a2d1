#include "rules/guide/pattern_designs.h"

#include "model/layout/path.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/tailoring.h"
#include "rules/patterns/edits.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace rowsmith {
namespace {

using Kind = Arrangement::Kind;

class Arranger {
public:
    Arranger(const Analysis& analysis, int child)
        : analysis_(analysis), schema_(analysis.schema()), child_(child), design_(*analysis.design),
          layout_(analysis.layout) {}

    Design arrange(const std::vector<Arrangement>& arrangements) {
        touched_.insert(child_);
        // Copies of a parent go first, or one beneath the child would move along with it.
        for (const bool child : {false, true}) {
            for (const Arrangement& arrangement : arrangements)
                takeApart(keyOf(arrangement), child);
        }
        const auto absorbs = [&](const Arrangement& each) {
            return (each.kind == Kind::Merged || each.kind == Kind::Tall) && each.relationship.parent != child_;
        };
        if (std::ranges::any_of(arrangements, absorbs))
            dissolveChild();
        for (const Arrangement& arrangement : arrangements)
            apply(arrangement);
        for (const Arrangement& arrangement : arrangements)
            host(arrangement.relationship.parent);
        for (const int table : touched_)
            restore(table);
        return std::move(design_);
    }

private:
    const ForeignKey& keyOf(const Arrangement& arrangement) const {
        return schema_.tables[child_].foreignKeys[arrangement.relationship.key];
    }
    void resolve() { layout_ = resolveLayout(analysis_.layout.schema, design_, analysis_.scenario->hints); }

    void touch(int htable) {
        for (const Node& node : layout_.htables[htable].nodes)
            touched_.insert(node.table);
    }

    std::optional<NodeRef> nodeAlong(const ForeignKey& key, bool child) const {
        for (const NodeRef ref : layout_.placements[child ? child_ : key.table]) {
            if (layout_.node(ref).foreignKey == &key && layout_.node(ref).refersToParent == child)
                return ref;
        }
        return std::nullopt;
    }

    void takeApart(const ForeignKey& key, bool child) {
        while (const auto ref = nodeAlong(key, child)) {
            const Node& node = layout_.node(*ref);
            if (node.refersToParent && !node.origins.empty() && node.kind != MemberKind::References)
                beneathChild_ = memberAt(design_.htables[ref->htable], node.origins.front()).members;
            touch(ref->htable);
            removeNode(design_, layout_, *ref);
            resolve();
        }
    }

    /// The node that holds most of the table: the root of an HTable if it can be.
    std::optional<NodeRef> mainNode(int table) const {
        const auto rank = [&](NodeRef ref) {
            const Node& node = layout_.node(ref);
            const bool fit = node.coverage == Coverage::All && !node.isHome && node.kind != MemberKind::Pivot &&
                             node.kind != MemberKind::References;
            return std::tuple(
                fit,
                std::ranges::count_if(
                    node.places, [](const ColumnPlace& place) { return place.kind != ColumnPlace::Kind::Missing; }),
                ref.node == 0);
        };
        const std::vector<NodeRef>& places = layout_.placements[table];
        const auto best = std::ranges::max_element(places, {}, rank);
        return best != places.end() && std::get<0>(rank(*best)) ? std::optional(*best) : std::nullopt;
    }

    NodeRef addMirror(int table) {
        design_.htables.push_back(mirrorHTable(schema_, design_, table));
        resolve();
        return {static_cast<int>(design_.htables.size()) - 1, 0};
    }

    NodeRef host(int table) {
        const std::optional<NodeRef> found = mainNode(table);
        return found ? *found : addMirror(table);
    }

    NodeRef ownHTableOfChild() {
        const std::optional<NodeRef> found = mainNode(child_);
        return found && found->node == 0 ? *found : addMirror(child_);
    }

    /// The child's own HTable goes, and what was merged into it moves along with the child.
    void dissolveChild() {
        const std::optional<NodeRef> own = mainNode(child_);
        if (!own || own->node != 0)
            return;
        for (const Family& family : design_.htables[own->htable].families) {
            for (const Member& member : family.members) {
                if (member.kind == MemberKind::Root)
                    beneathChild_.insert(beneathChild_.end(), member.members.begin(), member.members.end());
                else if (!member.via || !member.via->empty())
                    beneathChild_.push_back(member);
            }
        }
        touch(own->htable);
        design_.htables.erase(design_.htables.begin() + own->htable);
        resolve();
    }

    Member memberAlong(const ForeignKey& key, bool toChild, MemberKind kind) const {
        Member member{.table = schema_.tables[toChild ? child_ : key.table].name, .kind = kind};
        if (hopsBetween(schema_, child_, key.table).size() > 1)
            member.via = spellPath(schema_, {{child_, &key, toChild}});
        if (key.table == child_)
            member.alias = toChild ? "child" : "parent";
        return member;
    }

    /// The foreign key, then the order that the workload reads a parent's children in.
    std::vector<KeyPart> keyByParent(const ForeignKey& key) const {
        std::vector<KeyPart> parts = keyOfBusiestRead(analysis_, child_, key.columns);
        appendColumns(parts, schema_.tables[child_], key.columns);
        appendColumns(parts, schema_.tables[child_], schema_.tables[child_].identity());
        return parts;
    }

    void merge(NodeRef into, Member member, bool ownFamily) {
        const Node& node = layout_.node(into);
        const int family = node.origins.empty() ? 0 : node.origins.front().family;
        applyMerge(design_, layout_, into.htable, ownFamily ? -1 : family, {into.node, std::move(member)});
        resolve();
    }

    void mergeChild(const Arrangement& arrangement) {
        const ForeignKey& key = keyOf(arrangement);
        const bool oneToOne = arrangement.relationship.childEnd != Cardinality::ZeroOrMany;
        Member member = memberAlong(key, true,
                                    arrangement.kind == Kind::Tall ? MemberKind::Rows
                                    : oneToOne                     ? MemberKind::Copy
                                                                   : MemberKind::Nested);
        if (arrangement.kind == Kind::Tall) {
            const std::vector<KeyPart> parts = keyByParent(key);
            member.key.parts.assign(parts.begin() + std::ssize(key.columns), parts.end());
        }
        member.members = std::exchange(beneathChild_, {});
        if (arrangement.alsoCopy >= 0)
            member.members.push_back(
                memberAlong(schema_.tables[child_].foreignKeys[arrangement.alsoCopy], false, MemberKind::Copy));
        merge(host(key.table), std::move(member), arrangement.ownFamily);
    }

    void apply(const Arrangement& arrangement) {
        const ForeignKey& key = keyOf(arrangement);
        switch (arrangement.kind) {
        case Kind::Separate:
            break;
        case Kind::KeyedByParent: {
            const NodeRef own = ownHTableOfChild();
            design_.htables[own.htable].key = {keyByParent(key)};
            resolve();
            break;
        }
        case Kind::Merged:
        case Kind::Tall:
            mergeChild(arrangement);
            break;
        case Kind::References:
            ownHTableOfChild();
            merge(host(key.table), memberAlong(key, true, MemberKind::References), arrangement.ownFamily);
            break;
        case Kind::ParentCopied:
            merge(ownHTableOfChild(), memberAlong(key, false, MemberKind::Copy), false);
        }
    }

    void restore(int table) {
        const Holding had = holdingOf(analysis_.layout, table);
        const Holding has = holdingOf(layout_, table);
        if (has.rows < had.rows || !std::ranges::equal(has.columns, had.columns, std::greater_equal{}) ||
            (table == child_ && has.rows == Holding::Share::None))
            addMirror(table);
    }

    const Analysis& analysis_;
    const Schema& schema_;
    int child_;
    Design design_;
    Layout layout_;
    std::set<int> touched_;
    std::vector<Member> beneathChild_;
};

} // namespace

Design arranged(const Analysis& analysis, const std::vector<Arrangement>& arrangements) {
    return Arranger(analysis, arrangements.front().relationship.child).arrange(arrangements);
}

} // namespace rowsmith
