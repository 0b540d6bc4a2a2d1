#include "rules/patterns/views.h"

#include "model/index_list.h"
#include "model/layout/path.h"
#include "rules/patterns/edits.h"
#include "rules/plan/explain.h"

namespace rowsmith {
namespace {

constexpr std::string_view viewNote = "A view for an access pattern.";

bool follows(const Link& link, const ForeignKey& key) {
    return !key.columns.empty() && std::ranges::equal(key.columns, key.references, [&](int column, int reference) {
        const int position = positionOf(link.fromColumns, column);
        return position >= 0 && link.toColumns[position] == reference;
    });
}

std::vector<Member> copiesFrom(const Schema& schema, const BoundStatement& statement, int use,
                               std::vector<int>& reached) {
    std::vector<Member> copies;
    const int table = statement.uses[use].table;
    for (const Link& link : statement.links) {
        const TableUse& other = statement.uses[link.to];
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            if (link.from != use || contains(reached, link.to) || key.table != other.table || !follows(link, key))
                continue;
            reached.push_back(link.to);
            Member copy{schema.tables[other.table].name, MemberKind::Copy, spellPath(schema, {{table, &key}})};
            copy.columns = namedColumns(schema.tables[other.table], other.columns);
            copy.members = copiesFrom(schema, statement, link.to, reached);
            copies.push_back(std::move(copy));
        }
    }
    return copies;
}

} // namespace

void uniteMembers(std::vector<Member>& members, std::vector<Member> more) {
    for (Member& member : more) {
        const auto twin = std::ranges::find_if(members, [&](const Member& each) {
            return each.table == member.table && each.kind == member.kind && each.via == member.via;
        });
        if (twin == members.end()) {
            members.push_back(std::move(member));
            continue;
        }
        for (MemberColumn& column : *member.columns) {
            if (twin->columns && std::ranges::count(*twin->columns, column) == 0)
                twin->columns->push_back(std::move(column));
        }
        uniteMembers(twin->members, std::move(member.members));
    }
}

std::vector<Member> copiesFor(const Schema& schema, const BoundStatement& statement, int use) {
    std::vector<int> reached{use};
    return copiesFrom(schema, statement, use, reached);
}

std::optional<HTable> viewFor(const Scenario& scenario, const Design& design, const BoundStatement& statement,
                              int use) {
    std::vector<KeyPart> key = idealKey(scenario, statement, use);
    if (key.empty())
        return std::nullopt;
    HTable view =
        indexHTable(*scenario.schema, design, statement.uses[use].table, std::move(key), statement.uses[use].columns);
    view.note = viewNote;
    uniteMembers(view.families.front().members, copiesFor(*scenario.schema, statement, use));
    return view;
}

bool addView(Design& design, HTable view) {
    const auto twin = std::ranges::find_if(design.htables, [&](const HTable& each) {
        return each.note == viewNote && each.root == view.root && each.key == view.key;
    });
    if (twin == design.htables.end()) {
        design.htables.push_back(std::move(view));
        return true;
    }
    std::vector<Member>& members = twin->families.front().members;
    const std::vector<Member> before = members;
    uniteMembers(members, std::move(view.families.front().members));
    return members != before;
}

} // namespace rowsmith
