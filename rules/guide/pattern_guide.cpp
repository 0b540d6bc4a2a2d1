#include "rules/guide/pattern_guide.h"

#include "model/index_list.h"
#include "model/layout/path.h"
#include "model/wording.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/traffic.h"
#include "rules/guide/pattern_designs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace rowsmith {
namespace {

using Kind = Arrangement::Kind;

struct Recipe {
    Pattern pattern;
    std::vector<Arrangement> arrangements;
};

class Recipes {
public:
    Recipes(const Schema& schema, const Relationship& relationship)
        : schema_(schema), relationship_(relationship), child_(schema.tables[relationship.child].name),
          parent_(schema.tables[relationship.parent].name) {}

    std::vector<Recipe> oneToOne() const {
        return {one({"two-families", "1a", "One HTable, two families",
                     words("{1} lies in {0}'s row, in a family of its own. Either half is read without the other, and "
                           "both change atomically.")},
                    Kind::Merged, true),
                one({"one-family", "1b", "One HTable, one family",
                     words("{1} lies beside {0} in one family. One read of one store gives both.")},
                    Kind::Merged),
                one({"two-htables", "2", "Two HTables that hold each other's key",
                     words("Each stands alone, and a second Get leads from {0} to {1} or back.")},
                    Kind::References),
                separate()};
    }

    std::vector<Recipe> oneToMany() const {
        return {
            one({"two-families", "1", "Wide, in two families",
                 words(
                     "Each row of {0} holds all its {1}, in a family of their own, so reading {0} alone stays cheap.")},
                Kind::Merged, true),
            one({"one-family", "2", "Wide, in one family",
                 words("Each row of {0} holds all its {1}. One Get gives both, and they change atomically, but the row "
                       "grows with each child.")},
                Kind::Merged),
            one({"two-htables", "3", "Two HTables with references",
                 words("Each row of {0} lists the keys of its {1} in a second family, and a batch of Gets fetches "
                       "them.")},
                Kind::References, true),
            one({"tall", "", "Tall",
                 words("Each {1} has a row of its own right after its {0}. One scan gives both, however many there "
                       "are.")},
                Kind::Tall),
            one({"keyed-by-parent", "", "Two HTables, the child keyed by its parent",
                 words(
                     "{1} keeps its own HTable, with the key of {0} in front, so one scan finds a parent's children.")},
                Kind::KeyedByParent),
            one({"copy", "", "The parent copied into each child",
                 words("Each row of {1} repeats its {0}. No join is left, but a change to {0} rewrites every copy.")},
                Kind::ParentCopied),
            separate()};
    }

    std::vector<Recipe> manyToMany(const std::array<int, 2>& keys) const {
        const std::array sides{relationshipOf(schema_, relationship_.child, keys[0]),
                               relationshipOf(schema_, relationship_.child, keys[1])};
        std::vector<Recipe> recipes;
        for (const bool tall : {false, true}) {
            for (int side = 0; side < 2; ++side) {
                const std::string near = sideName(sides, side);
                const std::string far = sideName(sides, 1 - side);
                Pattern pattern{
                    "from-" + near, "", fmt::format("Wide, from the side of {}", near),
                    fmt::format("Each row of {0} holds the keys of its {1}. Going from {1} to {0} needs a full scan.",
                                near, far)};
                if (tall) {
                    pattern = {"tall-from-" + near, "", fmt::format("Tall, from the side of {}", near),
                               fmt::format("After each {0} comes a row for each of its {1}, with a copy of it. One "
                                           "scan gives all, but a change to {1} rewrites every copy.",
                                           near, far)};
                }
                recipes.push_back({std::move(pattern),
                                   {{sides[side], tall ? Kind::Tall : Kind::Merged, false, tall ? keys[1 - side] : -1},
                                    {sides[1 - side]}}});
            }
            if (!tall) {
                recipes.push_back({{"both-sides", "", "Wide, from both sides",
                                    "Each side's row holds the keys of the other's. Either way is one Get, and each "
                                    "pair is written twice."},
                                   {{sides[0], Kind::Merged}, {sides[1], Kind::Merged}}});
            }
        }
        recipes.push_back(
            {{"separate", "", "Three HTables, as in the source", "Nothing is merged, and the client makes both joins."},
             {{sides[0]}, {sides[1]}}});
        return recipes;
    }

private:
    std::string words(fmt::format_string<const std::string&, const std::string&> text) const {
        return fmt::format(text, parent_, child_);
    }

    Recipe one(Pattern pattern, Kind kind, bool ownFamily = false) const {
        return {std::move(pattern), {{relationship_, kind, ownFamily}}};
    }

    Recipe separate() const {
        return one({"separate", "", "Two HTables, as in the source",
                    words("Nothing is merged: only {1} knows its {0}, and the client makes the join.")},
                   Kind::Separate);
    }

    /// Where both sides are one table, their columns tell them apart.
    std::string sideName(const std::array<Relationship, 2>& sides, int side) const {
        const Table& junction = schema_.tables[relationship_.child];
        return sides[0].parent != sides[1].parent
                   ? schema_.tables[sides[side].parent].name
                   : junction.column(junction.foreignKeys[sides[side].key].columns.front()).name;
    }

    const Schema& schema_;
    const Relationship& relationship_;
    const std::string& child_;
    const std::string& parent_;
};

/// All that tells the patterns of these foreign keys apart.
using Shape = std::set<std::tuple<int, MemberKind, bool, bool>>;

Shape shapeOf(const Layout& layout, const Recipe& recipe) {
    Shape shape;
    for (const Arrangement& arrangement : recipe.arrangements) {
        const Relationship& line = arrangement.relationship;
        const ForeignKey& key = layout.schema->tables[line.child].foreignKeys[line.key];
        for (const int table : {line.child, line.parent}) {
            for (const NodeRef ref : layout.placements[table]) {
                const Node& node = layout.node(ref);
                if (node.foreignKey != &key)
                    continue;
                const Node& parent = layout.node({ref.htable, node.parent});
                const bool apart = !node.cells.empty() && std::ranges::count(parent.cells, node.cells.front().family,
                                                                             &CellLayout::family) == 0;
                const bool familyMatters =
                    node.refersToParent && (node.kind == MemberKind::Nested || node.kind == MemberKind::Copy);
                shape.emplace(line.key, node.kind, node.refersToParent,
                              apart && familyMatters && recipe.arrangements.size() == 1);
            }
        }
    }
    return shape;
}

PatternBox boxOf(const Layout& layout, int index, const std::vector<int>& tables) {
    const HTableLayout& htable = layout.htables[index];
    PatternBox box{htable.name};
    for (const KeyField& field : htable.nodes.front().key.fields)
        box.key.push_back(fieldName(layout, htable, 0, field));
    for (int family = 0; family < std::ssize(htable.families); ++family) {
        PatternBox::Band band{htable.families[family].name};
        for (const Node& node : htable.nodes) {
            const bool here =
                node.cells.empty() ? family == 0 : std::ranges::count(node.cells, family, &CellLayout::family) > 0;
            if (here && !node.isHome && (node.kind == MemberKind::Root || contains(tables, node.table)))
                band.items.push_back({layout.table(node).name, node.kind});
        }
        if (!band.items.empty())
            box.families.push_back(std::move(band));
    }
    return box;
}

/// The HTables that the pattern makes or changes, and one for each table that they do not hold in full.
std::vector<PatternBox> pictureOf(const Layout& layout, const Recipe& recipe, const std::vector<int>& tables) {
    const Table& child = layout.schema->tables[recipe.arrangements.front().relationship.child];
    std::vector<int> htables;
    for (const int table : tables) {
        const auto stored = [&](NodeRef ref) {
            const Node& node = layout.node(ref);
            const auto has = [](const ColumnPlace& place) { return place.kind != ColumnPlace::Kind::Missing; };
            return std::tuple(node.coverage != Coverage::Some, std::ranges::count_if(node.places, has), ref.node == 0);
        };
        const std::vector<NodeRef>& places = layout.placements[table];
        if (const auto fullest = std::ranges::max_element(places, {}, stored); fullest != places.end())
            addOnce(htables, fullest->htable);
        for (const NodeRef ref : places) {
            const auto isAlong = [&](const Arrangement& each) {
                return layout.node(ref).foreignKey == &child.foreignKeys[each.relationship.key];
            };
            if (std::ranges::any_of(recipe.arrangements, isAlong))
                addOnce(htables, ref.htable);
        }
    }
    std::vector<PatternBox> picture;
    picture.reserve(htables.size());
    for (const int htable : htables)
        picture.push_back(boxOf(layout, htable, tables));
    return picture;
}

bool addsAny(const Pattern& pattern, Severity severity) {
    return std::ranges::count(pattern.preview.findings.added, severity, &Finding::severity) > 0;
}

void markCheapest(std::vector<Pattern>& patterns) {
    const auto best = std::ranges::min_element(patterns, {}, [](const Pattern& pattern) {
        return std::tuple(addsAny(pattern, Severity::Error), pattern.preview.workloadMsAfter, !pattern.current,
                          pattern.preview.storageBytesAfter);
    });
    best->cheapest = true;
}

bool isKeyedByParent(const Layout& layout, const Relationship& line) {
    const ForeignKey& key = layout.schema->tables[line.child].foreignKeys[line.key];
    return std::ranges::any_of(layout.placements[line.child],
                               [&](NodeRef ref) { return ref.node == 0 && leadsWith(layout.node(ref), key.columns); });
}

std::vector<Recipe> recipesFor(const Schema& schema, const Relationship& relationship, std::string& kind) {
    const Recipes recipes(schema, relationship);
    const auto junction = junctionKeys(schema.tables[relationship.child]);
    kind = relationship.kind();
    if (junction && std::ranges::count(*junction, relationship.key) > 0) {
        kind = "many-to-many";
        return recipes.manyToMany(*junction);
    }
    return relationship.childEnd == Cardinality::ZeroOrMany ? recipes.oneToMany() : recipes.oneToOne();
}

} // namespace

PatternGuide guidePatterns(const Analysis& analysis, const Findings& findings, const Relationship& relationship) {
    const Schema& schema = analysis.schema();
    const Table& child = schema.tables[relationship.child];
    const std::string& parent = schema.tables[relationship.parent].name;
    const ForeignKey& key = child.foreignKeys[relationship.key];
    PatternGuide guide{.kind = std::string(relationship.kind()), .title = fmt::format("{} to {}", parent, child.name)};
    if (key.columns.empty()) {
        guide.refusal = key.manyToMany
                            ? "The diagram has no junction table for this line. Add one to the source."
                            : "The diagram does not say which columns this line joins. Name them in the source.";
        return guide;
    }
    guide.title += ", by " + joined(child.columnNames(key.columns));
    if (const std::string cause = whyNotFollowed(schema, relationship.child, key); !cause.empty()) {
        guide.refusal = cause + '.';
        return guide;
    }

    std::vector<Recipe> recipes = recipesFor(schema, relationship, guide.kind);
    std::vector<int> tables;
    for (const Arrangement& arrangement : recipes.front().arrangements)
        addOnce(tables, {arrangement.relationship.parent, relationship.child});
    for (const int table : tables) {
        if (analysis.layout.relational.contains(table)) {
            guide.refusal = fmt::format(
                "{} stays in SQL, so the application makes this join. Move it to HBase to compare the patterns.",
                schema.tables[table].name);
            return guide;
        }
    }
    const Shape present = shapeOf(analysis.layout, recipes.front());
    const bool keyed = guide.kind == "one-to-many" && isKeyedByParent(analysis.layout, relationship);
    const bool stored =
        std::ranges::none_of(tables, [&](int table) { return analysis.layout.placements[table].empty(); });
    for (Recipe& recipe : recipes) {
        const Kind kind = recipe.arrangements.front().kind;
        if (keyed && kind == Kind::Separate)
            continue;
        Pattern& pattern = recipe.pattern;
        pattern.design = arranged(analysis, recipe.arrangements);
        const Layout layout = resolveLayout(analysis.layout.schema, *pattern.design, analysis.scenario->hints);
        pattern.current = stored && shapeOf(layout, recipe) == present && (keyed || kind != Kind::KeyedByParent);
        if (pattern.current)
            pattern.design = analysis.design;
        pattern.picture = pictureOf(pattern.current ? analysis.layout : layout, recipe, tables);
        pattern.preview = previewChange(analysis, findings, pattern.design);
        guide.patterns.push_back(std::move(pattern));
    }

    const Traffic traffic = trafficOf(analysis);
    if (std::ranges::any_of(tables, [&](int table) { return !traffic.tables[table].statements.empty(); })) {
        markCheapest(guide.patterns);
    } else {
        guide.questions = {fmt::format("Is a row of {} meaningful alone, without its {}?", child.name, parent),
                           fmt::format("Are {} and {} usually read together?", parent, child.name)};
    }
    return guide;
}

Suggestion suggestPattern(const PatternGuide& guide, bool meaningfulAlone, bool readTogether) {
    const auto find = [&](std::string_view id) {
        const auto found = std::ranges::find(guide.patterns, id, &Pattern::id);
        return found == guide.patterns.end() ? -1 : static_cast<int>(found - guide.patterns.begin());
    };
    if (guide.patterns.empty())
        return {};
    if (guide.kind == "many-to-many") {
        if (readTogether)
            return {find("both-sides"),
                    "They are read together, and from which side is not known, so each side holds the other's keys."};
        return {find("separate"), "They are read apart, so a merge would cost writes and save nothing."};
    }
    if (meaningfulAlone && readTogether && guide.kind == "one-to-many")
        return {find("copy"), "The child needs an HTable of its own, and a copy of the parent in it saves the join."};
    if (meaningfulAlone)
        return {find("two-htables"), "The child is looked up and changed by itself, so it keeps an HTable of its own."};
    const int merged = find(readTogether ? "one-family" : "two-families");
    const auto& added = guide.patterns[merged].preview.findings.added;
    if (std::ranges::any_of(
            added, [](const Finding& finding) { return finding.rule == "wide-row" || finding.rule == "size-limit"; }) &&
        find("tall") >= 0)
        return {find("tall"), "The child belongs with its parent, but there are too many for one row."};
    return {merged, readTogether
                        ? "The child is only ever reached through its parent and read with it, so they share a family."
                        : "The child is only ever reached through its parent but read apart, so it shares the row and "
                          "not the family."};
}

} // namespace rowsmith
