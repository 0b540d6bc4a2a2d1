#include "rules/query/binding/binder.h"
#include "rules/query/query_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

constexpr size_t mostUses = 500;
constexpr size_t mostJoined = 64; // SQLite's limit.

void appendText(Query& query, std::string_view text) {
    if (query.from.empty() || query.from.back().derived)
        query.from.emplace_back();
    query.from.back().text += text;
}

/// In SQLite a comma binds as tightly as JOIN, so `before` joins the item's first table.
FromItem grafted(FromItem before, FromItem item) {
    if (item.sides.empty())
        return {.sides = {std::move(before), item}, .offset = item.offset};
    item.sides[0] = grafted(std::move(before), std::move(item.sides[0]));
    return item;
}

bool hasFullJoin(const FromItem& item) {
    return item.join == JoinKind::Full || std::ranges::any_of(item.sides, hasFullJoin);
}

} // namespace

std::string Binder::newAlias() {
    return fmt::format("d{}", aliases_++);
}

int Binder::findTable(const FromItem& item) const {
    if (const auto table = item.schema.empty() ? std::nullopt : schema_.findTable(item.schema + "." + item.name))
        return *table;
    if (const auto table = schema_.findTable(item.name))
        return *table;
    // Where several schemas have the name, a bare one means the default schema's.
    for (const std::string_view schema : {"public.", "dbo."}) {
        if (const auto table = item.schema.empty() ? schema_.findTable(std::string(schema) + item.name) : std::nullopt)
            return *table;
    }
    for (const SourceObject& object : schema_.objects) {
        if (asciiLower(object.kind).ends_with("view") &&
            sameName(object.name.substr(object.name.rfind('.') + 1), item.name))
            throw Refusal{
                item.offset,
                fmt::format("{} is a view, which cannot be run. Put its SELECT in a WITH clause.", item.name)};
    }
    std::vector<std::string> names;
    names.reserve(schema_.tables.size());
    for (const Table& table : schema_.tables)
        names.push_back(table.name);
    throw Refusal{item.offset, fmt::format("There is no table {}.{}", item.name, didYouMean(item.name, names))};
}

Relation Binder::derivedRelation(Query query) {
    for (Output& output : query.outputs) {
        // A NULL keeps no type, so that a UNION around it may still give it one.
        if (!output.term.isNull())
            output.term = typing_.closed(std::move(output.term));
    }
    return {.query = std::make_shared<const Query>(std::move(query)), .alias = newAlias()};
}

/// Each mention of a common table is bound anew, so that its conditions concern only its own uses.
Relation Binder::commonRelation(const std::shared_ptr<const CommonName>& name, const FromItem& item) {
    const CommonTable& table = *name->table;
    if (Recursion* recursion = name->recursion) {
        if (!recursion->start || recursion->branch != scope_->select)
            throw Refusal{item.offset,
                          fmt::format("{} may read itself only in the FROM of a UNION's later branches.", table.name)};
        ++recursion->mentions;
        return {.query = recursion->start, .alias = recursion->alias, .renamed = table.columns};
    }
    Recursion recursion{newAlias()};
    const bool implied =
        !typing_.in(Dialect::PostgreSql) && !typing_.in(Dialect::MySql) && !schema_.findTable(table.name);
    Place place{name->scope, name->outer, scope_->region};
    if (table.recursive || implied) {
        place.commonNames =
            std::make_shared<const CommonName>(CommonName{&table, name->outer, name->scope, &recursion});
        place.recursion = &recursion;
    }
    Relation relation = derivedRelation(bindSelect(*table.select, place));
    relation.renamed = table.columns;
    return relation;
}

Relation Binder::namedRelation(const FromItem& item) {
    for (auto name = scope_->commonNames; name && item.schema.empty() && !item.written; name = name->outer) {
        if (sameName(name->table->name, item.name))
            return commonRelation(name, item);
    }
    if (sameName(item.name, "dual") && !schema_.findTable("dual"))
        return derivedRelation({.outputs = {{"dummy", typing_.string("X")}}});
    const int table = findTable(item);
    if (statement_.uses.size() >= mostUses)
        throw Refusal{item.offset, fmt::format("A statement may read tables up to {} times.", mostUses)};
    if (!item.written)
        statement_.uses.push_back({table, exposedName(item)});
    const int use = item.written ? 0 : static_cast<int>(statement_.uses.size()) - 1;
    deduction_.placeUse(use, scope_->region);
    return {.table = &schema_.tables[table], .use = use};
}

void Binder::bindItem(const FromItem& item, Query& query) {
    if (!item.sides.empty()) {
        bindJoin(item, query);
        return;
    }
    Scope& scope = *scope_;
    Relation relation = item.select
                            ? derivedRelation(bindSelect(*item.select, {scope.outer, scope.commonNames, scope.region}))
                            : namedRelation(item);
    relation.name = exposedName(item);
    if (!item.columnAliases.empty())
        relation.renamed = item.columnAliases;
    if (std::ssize(relation.renamed) > relation.width())
        throw Refusal{item.offset, fmt::format("{} is given more names than it has columns.", relation.name)};
    if (!relation.name.empty() && scope.findRelation(relation.name))
        throw Refusal{item.offset, fmt::format("The name {} stands twice in FROM. Give one an alias.", relation.name)};
    if (scope.relations.size() >= mostJoined)
        throw Refusal{item.offset, fmt::format("A FROM clause may join up to {} tables.", mostJoined)};
    const bool recursive = !relation.table && relation.query->region < 0;
    appendText(query, relation.table ? fmt::format("u{}", relation.use) : recursive ? relation.alias : "");
    if (!relation.table && !recursive) {
        query.from.back().derived = relation.query;
        query.from.back().alias = relation.alias;
    }
    for (int column = 0; column < relation.width(); ++column)
        scope.fields.push_back({static_cast<int>(scope.relations.size()), column});
    scope.relations.push_back(std::move(relation));
}

std::string Binder::require(const Expr& expr, std::string_view clause) {
    const Setting forbidding(scope_->clause, clause);
    std::vector<Truth> parts;
    for (const Expr* conjunct : conjunctsOf(expr)) {
        const size_t firstRead = reads_.size();
        Truth truth = condition(*conjunct);
        deduction_.require(scope_->region, std::move(truth.condition), {reads_.begin() + firstRead, reads_.end()});
        parts.push_back({std::move(truth.term)});
    }
    return junction(Condition::Kind::All, std::move(parts)).term.sql;
}

/// Joins on the columns of USING or NATURAL, which then stand once, before the others.
std::string Binder::joinUsing(const FromItem& join, size_t firstField, size_t firstRight) {
    Scope& scope = *scope_;
    std::vector<Field>& fields = scope.fields;
    std::vector<std::string> names = join.usingColumns;
    for (size_t i = firstField; join.natural && i < firstRight; ++i) {
        if (scope.findField(scope.nameOf(fields[i]), firstRight, fields.size(), join.offset))
            names.push_back(scope.nameOf(fields[i]));
    }
    std::vector<Truth> parts;
    for (const std::string& name : names) {
        const auto left = scope.findField(name, firstField, firstRight, join.offset);
        const auto right = scope.findField(name, firstRight, fields.size(), join.offset);
        if (!left || !right)
            throw Refusal{join.offset,
                          fmt::format("The {} side of this join has no column {}.", left ? "right" : "left", name)};
        std::vector<Term> sides{scope.term(fields[*left]), scope.term(fields[*right])};
        const size_t firstRead = reads_.size();
        for (Term& side : sides) {
            side.offset = join.offset;
            noteRead(side);
        }
        parts.push_back(comparisons_.compare("=", sides[0], sides[1]));
        deduction_.require(scope.region, parts.back().condition, {reads_.begin() + firstRead, reads_.end()});
        if (join.join == JoinKind::Right)
            fields[*left] = fields[*right];
        else if (join.join == JoinKind::Full)
            fields[*left].value =
                std::make_shared<const Term>(callFunction(typing_, {"coalesce", std::move(sides), join.offset}));
        fields.erase(fields.begin() + *right);
        if (!typing_.in(Dialect::Sqlite))
            std::rotate(fields.begin() + firstField++, fields.begin() + *left, fields.begin() + *left + 1);
    }
    return junction(Condition::Kind::All, std::move(parts)).term.sql;
}

void Binder::bindJoin(const FromItem& join, Query& query) {

    Scope& scope = *scope_;
    const bool fillsLeft = join.join == JoinKind::Right || join.join == JoinKind::Full;
    const bool fillsRight = join.join == JoinKind::Left || join.join == JoinKind::Full;
    const int outer = scope.region;
    const int leftRegion = fillsLeft ? deduction_.addRegion(outer) : outer;
    const int rightRegion = fillsRight ? deduction_.addRegion(outer) : outer;
    const size_t firstRelation = scope.relations.size();
    const size_t firstField = scope.fields.size();

    const Setting region(scope.region, leftRegion);
    std::array<Query, 2> sides;
    bindItem(join.sides[0], sides[0]);
    const size_t rightRelation = scope.relations.size();
    const size_t rightField = scope.fields.size();
    scope.region = rightRegion;
    bindItem(join.sides[1], sides[1]);

    // SQLite builds no index for a RIGHT JOIN, so the sides change places.
    const size_t second = join.join == JoinKind::Right ? 0 : 1;
    const bool nested = !join.sides[second].sides.empty();
    std::ranges::move(sides[1 - second].from, std::back_inserter(query.from));
    appendText(query, fillsLeft && fillsRight ? " FULL JOIN " : fillsLeft || fillsRight ? " LEFT JOIN " : " JOIN ");
    appendText(query, nested ? "(" : "");
    std::ranges::move(sides[second].from, std::back_inserter(query.from));
    appendText(query, nested ? ")" : "");

    // ON restricts the side that may be filled with NULLs. In a full join it restricts neither.
    scope.region = join.join == JoinKind::Full ? deduction_.addRegion(-1) : fillsLeft ? leftRegion : rightRegion;
    const Setting indexed(comparisons_.indexedFrom, join.join == JoinKind::Full ? 0 : comparisons_.indexedFrom);
    const Setting visibleRelations(scope.firstRelation, firstRelation);
    const Setting visibleFields(scope.firstField, firstField);
    if (join.on || join.natural || !join.usingColumns.empty())
        appendText(query, " ON " + (join.on ? require(*join.on, "ON") : joinUsing(join, firstField, rightField)));
    for (size_t i = firstRelation; i < scope.relations.size(); ++i)
        scope.relations[i].nullExtended |= i < rightRelation ? fillsLeft : fillsRight;
}

void Binder::bindFrom(const std::vector<FromItem>& items, Query& query) {
    if (typing_.in(Dialect::Sqlite) && items.size() > 1) {
        FromItem all = items[0];
        for (const FromItem& item : std::span(items).subspan(1))
            all = grafted(std::move(all), item);
        bindItem(all, query);
    } else {
        for (const FromItem& item : items) {
            const bool first = &item == items.data();
            const bool bracketed = !first && hasFullJoin(item);
            appendText(query, first ? "" : bracketed ? " JOIN (" : " JOIN ");
            bindItem(item, query);
            appendText(query, bracketed ? ")" : "");
        }
    }
    for (const Relation& relation : scope_->relations) {
        if (relation.table && !relation.nullExtended)
            query.drivers.push_back(relation.use);
    }
}

} // namespace rowsmith::query
