#include "rules/checks/support/tailoring.h"

#include "model/layout/path.h"
#include "model/wording.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>

namespace rowsmith {
namespace {

/// A table use, and the join by which it is reached from an earlier one.
struct Step {
    int use = 0;
    const Link* link = nullptr;
};

struct WantedKey {
    int use = 0;
    std::vector<KeyPart> key;
};

/// A guess at how many rows the use's own conditions and LIMIT leave.
double rowsLeft(const Scenario& scenario, const BoundStatement& query, int index) {
    const TableUse& use = query.uses[index];
    const TableStatistics& table = scenario.statistics.tables[use.table];
    double share = 1;
    for (const Predicate& predicate : use.predicates) {
        if (predicate.comparison == Comparison::Equal)
            share /= std::max(1.0, table.columns[predicate.column].distinct);
        else if (predicate.comparison != Comparison::NotEqual && predicate.comparison != Comparison::IsNotNull)
            share /= 3;
    }
    if (query.earlyStop && !query.earlyStop->order.empty() && query.earlyStop->order.front().column.use == index)
        share /= 1000;
    return share < 1 ? share * table.rows : HUGE_VAL;
}

std::vector<Step> stepsFrom(const BoundStatement& query, int start) {
    std::vector<Step> steps{{start}};
    for (size_t i = 0; i < steps.size(); ++i) {
        for (const Link& link : query.links) {
            if (link.from == steps[i].use && std::ranges::count(steps, link.to, &Step::use) == 0)
                steps.push_back({link.to, &link});
        }
    }
    return steps;
}

/// All the uses: the narrowest first, then those that joins lead to, and so on for any that remain.
std::vector<Step> bestOrder(const Scenario& scenario, const BoundStatement& query) {
    std::vector<int> starts(query.uses.size());
    std::iota(starts.begin(), starts.end(), 0);
    std::ranges::stable_sort(starts, {}, [&](int use) { return rowsLeft(scenario, query, use); });
    std::vector<Step> steps;
    for (const int start : starts) {
        for (const Step& step : stepsFrom(query, start)) {
            if (std::ranges::count(steps, step.use, &Step::use) == 0)
                steps.push_back(step);
        }
    }
    return steps;
}

bool startsAs(const Layout& layout, NodeRef ref, const std::vector<KeyPart>& key) {
    const std::vector<KeyPart> parts = ownParts(layout, ref);
    return ref.node == 0 && layout.node(ref).key.salt.buckets == 0 && parts.size() >= key.size() &&
           std::equal(key.begin(), key.end(), parts.begin());
}

std::vector<KeyPart> keyOfStep(const Analysis& analysis, const BoundStatement& query, const Step& step) {
    const Table& table = analysis.schema().tables[query.uses[step.use].table];
    std::vector<KeyPart> key;
    if (step.link)
        appendColumns(key, table, step.link->toColumns);
    for (const KeyPart& part : idealKey(*analysis.scenario, query, step.use)) {
        if (std::ranges::count(key, part.column, &KeyPart::column) == 0)
            key.push_back(part);
    }
    if (!key.empty())
        appendColumns(key, table, table.identity());
    return key;
}

std::vector<WantedKey> missingKeys(const Analysis& analysis, const BoundStatement& query,
                                   const std::vector<Step>& steps) {
    const Layout& layout = analysis.layout;
    std::vector<WantedKey> wanted;
    for (const Step& step : steps) {
        const TableUse& use = query.uses[step.use];
        const Table& table = analysis.schema().tables[use.table];
        if (layout.relational.contains(use.table))
            continue;
        std::vector<int> known = step.link ? step.link->toColumns : std::vector<int>{};
        for (const Predicate& predicate : use.predicates) {
            if (!step.link && predicate.comparison == Comparison::Equal)
                known.push_back(predicate.column);
        }
        const std::vector<KeyPart> key = keyOfStep(analysis, query, step);
        const auto serves = [&](NodeRef ref) {
            const Node& node = layout.node(ref);
            const bool findsByKnown = (step.link || table.isUnique(known)) && leadsWith(node, known);
            return holdsEveryRow(node) && (findsByKnown || startsAs(layout, ref, key));
        };
        if (!key.empty() && std::ranges::none_of(layout.placements[use.table], serves))
            wanted.push_back({step.use, key});
        // Each branch of an OR needs a key of its own.
        for (size_t i = 0; key.empty() && i < use.alternatives.size(); ++i) {
            BoundStatement branch = query;
            branch.uses[step.use].predicates = use.alternatives[i];
            if (auto own = idealKey(*analysis.scenario, branch, step.use); !own.empty())
                wanted.push_back({step.use, std::move(own)});
        }
    }
    return wanted;
}

Remedy indexing(const Analysis& analysis, const BoundStatement& query, const std::vector<WantedKey>& wanted,
                bool covering) {
    std::vector<std::string> names;
    names.reserve(wanted.size());
    for (const WantedKey& each : wanted)
        names.push_back(analysis.schema().tables[query.uses[each.use].table].name + " by " + keyText(each.key));
    return {fmt::format("Add {} of {}, holding {}", wanted.size() == 1 ? "an index table" : "index tables",
                        listed(names), covering ? "the columns that are read" : "only keys"),
            [=, &analysis, &query](Design& design) {
                for (const WantedKey& each : wanted) {
                    const TableUse& use = query.uses[each.use];
                    design.htables.push_back(indexHTable(analysis.schema(), design, use.table, each.key,
                                                         covering ? use.columns : std::vector<int>{}));
                }
            }};
}

std::optional<Remedy> rekeyingFor(const Analysis& analysis, const BoundStatement& query,
                                  const std::vector<WantedKey>& wanted) {
    std::optional<Remedy> all;
    std::vector<NodeRef> roots;
    for (const WantedKey& key : wanted) {
        const std::vector<NodeRef>& places = analysis.layout.placements[query.uses[key.use].table];
        const auto root = std::ranges::find(places, 0, &NodeRef::node);
        if (root == places.end() || std::ranges::count(roots, *root) > 0)
            return std::nullopt;
        roots.push_back(*root);
        const Remedy one = rekeying(analysis, *root, key.key);
        all = all ? followedBy(*all, one) : one;
    }
    return all;
}

std::optional<Hop> hopOf(const Schema& schema, const BoundStatement& query, const Link& link) {
    for (const Hop& hop : hopsBetween(schema, query.uses[link.from].table, query.uses[link.to].table)) {
        const auto& from = hop.backward ? hop.key->references : hop.key->columns;
        const auto& to = hop.backward ? hop.key->columns : hop.key->references;
        const auto joins = [&](size_t i) {
            for (size_t j = 0; j < link.fromColumns.size(); ++j) {
                if (link.fromColumns[j] == from[i] && link.toColumns[j] == to[i])
                    return true;
            }
            return false;
        };
        if (std::ranges::all_of(std::views::iota(size_t{0}, from.size()), joins))
            return hop;
    }
    return std::nullopt;
}

/// The members that hold what the query joins to one of its uses, and so on down.
std::vector<Member> joinedMembers(const Schema& schema, const BoundStatement& query, const std::vector<Step>& steps,
                                  int use, MemberKind children) {
    std::vector<Member> members;
    for (const Step& step : steps) {
        const auto hop = step.link && step.link->from == use ? hopOf(schema, query, *step.link) : std::nullopt;
        if (!hop)
            continue;
        const Table& table = schema.tables[query.uses[step.use].table];
        Member member{.table = table.name, .kind = hop->toOne(schema) ? MemberKind::Copy : children};
        if (hopsBetween(schema, query.uses[use].table, hop->target()).size() > 1)
            member.via = spellPath(schema, {*hop});
        member.columns.emplace();
        for (std::string& name : table.columnNames(query.uses[step.use].columns))
            member.columns->push_back({std::move(name)});
        member.members = joinedMembers(schema, query, steps, step.use, children);
        // Children under a copy would be repeated for each row that holds the copy.
        if (member.kind == MemberKind::Copy && !hop->backward)
            std::erase_if(member.members, [](const Member& each) { return each.kind != MemberKind::Copy; });
        members.push_back(std::move(member));
    }
    return members;
}

void nameTables(const std::vector<Member>& members, std::vector<std::string>& names) {
    for (const Member& member : members) {
        if (std::ranges::count(names, member.table) == 0)
            names.push_back(member.table);
        nameTables(member.members, names);
    }
}

bool hasChildren(const std::vector<Member>& members) {
    return std::ranges::any_of(
        members, [](const Member& member) { return member.kind != MemberKind::Copy || hasChildren(member.members); });
}

/// Leaves out the columns that the node's matching children have already, which may not be listed twice.
void skipStored(std::vector<Member>& members, const Layout& layout, NodeRef parent) {
    for (Member& member : members) {
        for (const int child : layout.node(parent).children) {
            const Node& node = layout.node({parent.htable, child});
            const Table& table = layout.table(node);
            const Table& owner = node.refersToParent ? table : layout.table(layout.node(parent));
            if (table.name != member.table || (node.kind == MemberKind::Copy) != (member.kind == MemberKind::Copy) ||
                (member.via && member.via->front() != owner.columnNames(node.foreignKey->columns)))
                continue;
            member.kind = node.kind == MemberKind::References ? member.kind : node.kind;
            if (member.kind != node.kind)
                continue;
            std::erase_if(*member.columns,
                          [&](const MemberColumn& column) { return node.has(*table.findColumn(column.name)); });
            skipStored(member.members, layout, {parent.htable, child});
        }
    }
    std::erase_if(members, [](const Member& member) { return member.columns->empty() && member.members.empty(); });
}

std::optional<Remedy> viewFor(const Analysis& analysis, const BoundStatement& query, const std::vector<Step>& steps) {
    const Schema& schema = analysis.schema();
    const int start = steps.front().use;
    const std::vector<Member> members = joinedMembers(schema, query, steps, start, MemberKind::Rows);
    const std::vector<KeyPart> key = keyOfStep(analysis, query, steps.front());
    if (members.empty() || key.empty())
        return std::nullopt;
    std::vector<std::string> names;
    nameTables(members, names);
    const TableUse& use = query.uses[start];
    return Remedy{fmt::format("Add an HTable of {} by {} that also holds {}", schema.tables[use.table].name,
                              keyText(key), listed(names)),
                  [=, &schema, &use](Design& design) {
                      HTable view = indexHTable(schema, design, use.table, key, use.columns);
                      std::ranges::copy(members, std::back_inserter(view.families.front().members));
                      design.htables.push_back(std::move(view));
                  }};
}

} // namespace

std::vector<Remedy> keysFor(const Analysis& analysis, const BoundStatement& query) {
    std::vector<Remedy> remedies;
    if (query.uses.empty())
        return remedies;
    const std::vector<Step> steps = bestOrder(*analysis.scenario, query);
    if (const std::vector<WantedKey> wanted = missingKeys(analysis, query, steps); !wanted.empty()) {
        remedies.push_back(indexing(analysis, query, wanted, true));
        if (auto rekey = rekeyingFor(analysis, query, wanted))
            remedies.push_back(std::move(*rekey));
        const auto needsMore = [&](const WantedKey& each) {
            const TableUse& use = query.uses[each.use];
            std::vector<KeyPart> all = each.key;
            appendColumns(all, analysis.schema().tables[use.table], use.columns);
            return all.size() > each.key.size();
        };
        if (std::ranges::any_of(wanted, needsMore))
            remedies.push_back(indexing(analysis, query, wanted, false));
    }
    if (auto view = viewFor(analysis, query, steps))
        remedies.push_back(std::move(*view));
    return remedies;
}

std::vector<Remedy> mergesFor(const Analysis& analysis, int statement) {
    const Layout& layout = analysis.layout;
    const Reading first = readingsOf(analysis, statement).front();
    const NodeRef host = first.node();
    const int use = first.access->feeds.front().use;
    const std::vector<int> families = familiesRead(layout, *first.access);
    const int family = families.empty() ? 0 : families.front();
    const std::vector<Step> steps = stepsFrom(*first.query, use);

    std::vector<Remedy> remedies;
    for (const MemberKind kind : {MemberKind::Rows, MemberKind::Nested}) {
        std::vector<Member> members = joinedMembers(analysis.schema(), *first.query, steps, use, kind);
        skipStored(members, layout, host);
        const bool children = hasChildren(members);
        if (members.empty() || layout.node(host).isHome || (kind == MemberKind::Nested && !children))
            break;
        std::vector<std::string> names;
        nameTables(members, names);
        const std::string_view how = !children                  ? ""
                                     : kind == MemberKind::Rows ? ", with a row for each child"
                                                                : ", nested in the parent's row";
        remedies.push_back({fmt::format("Copy the columns that are read from {} into {}{}", listed(names),
                                        layout.htables[host.htable].name, how),
                            [=, &layout](Design& design) {
                                for (const Member& member : members)
                                    applyMerge(design, layout, host.htable, family, {host.node, member});
                            }});
    }
    return remedies;
}

std::vector<KeyPart> keyOfBusiestRead(const Analysis& analysis, int table, const std::vector<int>& leading) {
    const Scenario& scenario = *analysis.scenario;
    const std::vector<std::string> names = analysis.schema().tables[table].columnNames(leading);
    std::vector<KeyPart> best;
    double bestRate = -1;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const BoundStatement* query = analysis.plans[i].statement.get();
        const double rate = scenario.workload->statements[i].rate;
        for (int use = 0; query && rate > bestRate && use < std::ssize(query->uses); ++use) {
            if (query->uses[use].table != table)
                continue;
            std::vector<KeyPart> key = idealKey(scenario, *query, use);
            const auto start = std::span(key).first(std::min(key.size(), names.size()));
            if (!key.empty() && std::ranges::is_permutation(start, names, {}, &KeyPart::column)) {
                best = std::move(key);
                bestRate = rate;
            }
        }
    }
    return best;
}

} // namespace rowsmith
