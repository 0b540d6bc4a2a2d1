#include "rules/advisor/shapes.h"

#include "model/index_list.h"
#include "model/layout/path.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/views.h"
#include "rules/plan/explain.h"
#include "rules/plan/selectivity.h"

namespace rowsmith {
namespace {

/// More children than this get rows of their own.
constexpr double mostNestedChildren = 100;

bool hasPart(const std::vector<KeyPart>& key, const std::string& column) {
    return std::ranges::count(key, column, &KeyPart::column) > 0;
}

std::vector<int> equalityColumns(const TableUse& use) {
    std::vector<int> columns;
    for (const Predicate& predicate : use.predicates) {
        if (predicate.comparison == Comparison::Equal || predicate.comparison == Comparison::IsNull)
            addOnce(columns, predicate.column);
    }
    return columns;
}

/// In the identity's order first, so that statements which name the same columns get the same key.
std::vector<KeyPart> partsOf(const Table& table, std::vector<int> columns) {
    const std::vector<int> identity = table.identity();
    std::ranges::sort(columns, {}, [&](int column) {
        return contains(identity, column) ? positionOf(identity, column) - std::ssize(identity) : column;
    });
    std::vector<KeyPart> parts;
    for (std::string& name : table.columnNames(columns))
        parts.push_back({std::move(name)});
    return parts;
}

HTable shapeOf(const Table& table, const std::vector<KeyPart>& key, std::optional<std::vector<int>> columns,
               const std::vector<Member>& copies) {
    HTable htable{.root = table.name, .key = {key}, .families = {{"d", {{.table = table.name}}}}};
    if (columns) {
        std::erase_if(*columns, [&](int column) { return hasPart(key, table.column(column).name); });
        std::ranges::sort(*columns);
    }
    const auto inKey =
        std::ranges::count_if(table.columns, [&](const Column& column) { return hasPart(key, column.name); });
    if (columns && std::ssize(*columns) + inKey < std::ssize(table.columns))
        htable.families.front().members.front().columns = namedColumns(table, *columns);
    if (key == partsOf(table, table.identity()))
        htable.key = {};
    uniteMembers(htable.families.front().members, copies);
    return htable;
}

} // namespace

ShapeMaker::ShapeMaker(const Scenario& scenario)
    : scenario_(scenario), schema_(*scenario.schema), wishesOf_(schema_.tables.size()) {
    for (const Table& table : schema_.tables)
        columnReads_.emplace_back(table.width());
}

void ShapeMaker::serve(const BoundStatement& statement, double rate) {
    for (int use = 0; use < std::ssize(statement.uses); ++use) {
        serveUse(statement, use);
        for (const int column : statement.uses[use].columns)
            columnReads_[statement.uses[use].table][column] += rate;
    }
    for (const Link& link : statement.links)
        addNesting(statement, link);
}

void ShapeMaker::serveUse(const BoundStatement& statement, int index) {
    const TableUse& use = statement.uses[index];
    const Table& table = schema_.tables[use.table];
    const Wish wanted{.table = use.table,
                      .columns = use.columns,
                      .copies = statement.write ? std::vector<Member>{} : copiesFor(schema_, statement, index)};
    const std::vector<int> equalities = equalityColumns(use);
    const std::vector<KeyPart> lead = partsOf(table, equalities);

    std::vector<KeyPart> ranged;
    for (const Predicate& predicate : use.predicates) {
        if (isLowerBound(predicate) || isUpperBound(predicate) || predicate.comparison == Comparison::StartsWith)
            ranged = {{table.column(predicate.column).name}};
    }
    std::vector<KeyPart> sorted;
    for (const OrderTerm& term : statement.earlyStop ? statement.earlyStop->order : std::vector<OrderTerm>{}) {
        if (term.column.use != index)
            break;
        sorted.push_back({table.column(term.column.column).name, term.descending});
    }
    for (const std::vector<KeyPart>& order : {ranged, sorted}) {
        wish(wanted, lead, order);
        // An equality on a copy can lead the key too.
        for (const Member& copy : wanted.copies) {
            for (const Link& link : statement.links) {
                const Table& other = schema_.tables[statement.uses[link.to].table];
                std::vector<int> borrowed = equalityColumns(statement.uses[link.to]);
                std::erase_if(borrowed, [&](int column) { return contains(link.toColumns, column); });
                const bool once =
                    other.name != table.name && std::ranges::count(wanted.copies, other.name, &Member::table) == 1;
                if (link.from != index || other.name != copy.table || borrowed.empty() || !once)
                    continue;
                Wish withCopy = wanted;
                withCopy.keyCopies = {{copy.table, MemberKind::Copy, copy.via, {}, namedColumns(other, borrowed)}};
                std::vector<KeyPart> longer = lead;
                for (const KeyPart& part : partsOf(other, borrowed))
                    longer.push_back({other.name + '.' + part.column});
                wish(std::move(withCopy), longer, order);
            }
        }
    }
    for (const Link& link : statement.links) {
        std::vector<int> joined = link.toColumns;
        addOnce(joined, equalities);
        if (link.to == index)
            wish(wanted, partsOf(table, table.isUnique(link.toColumns) ? link.toColumns : joined), ranged);
    }
    for (const auto& alternative : use.alternatives)
        wish(wanted, partsOf(table, equalityColumns({.predicates = alternative})), {});
}

void ShapeMaker::wish(Wish wish, const std::vector<KeyPart>& lead, const std::vector<KeyPart>& order) {
    const Table& table = schema_.tables[wish.table];
    const auto isUnique = [&] {
        std::vector<int> columns;
        columns.reserve(wish.key.size());
        for (const KeyPart& part : wish.key)
            columns.push_back(table.findColumn(part.column).value_or(-1));
        return table.isUnique(columns);
    };
    const auto extend = [&](const std::vector<KeyPart>& parts) {
        for (const KeyPart& part : parts) {
            if (!isUnique() && !hasPart(wish.key, part.column))
                wish.key.push_back(part);
        }
    };
    extend(lead);
    extend(order);
    wish.neededParts = wish.key.size();
    extend(partsOf(table, table.identity()));
    // A key holds 32 KiB, and a text with no limit may be longer.
    const auto tooWide = [&](const KeyPart& part) {
        const auto column = table.findColumn(part.column);
        return column && (table.column(*column).type.large || table.column(*column).type.kind == TypeKind::Json) &&
               !contains(table.identity(), *column);
    };
    std::vector<size_t>& siblings = wishesOf_[wish.table];
    if (std::ranges::any_of(wish.key, tooWide) ||
        std::ranges::any_of(siblings, [&](size_t other) { return wishes_[other] == wish; }))
        return;
    siblings.push_back(wishes_.size());
    wishes_.push_back(std::move(wish));
}

void ShapeMaker::addNesting(const BoundStatement& statement, const Link& link) {
    const int parent = statement.uses[link.from].table;
    const int child = statement.uses[link.to].table;
    const auto rows = [&](int table) { return scenario_.statistics.tables[table].rows; };
    for (const ForeignKey& key : schema_.tables[child].foreignKeys) {
        if (key.table != parent || key.columns.empty() || !containsAll(link.toColumns, key.columns) || parent == child)
            continue;
        double fullest = rows(child);
        for (const int column : key.columns)
            fullest *= scenario_.statistics.tables[child].columns[column].topShare;
        // A row that the workload keeps adding to has no bound.
        const bool bounded = !scenario_.hints.inserted.contains(child) &&
                             std::max(fullest, rows(child) / std::max(1.0, rows(parent))) <= mostNestedChildren;
        MemberKind kind = bounded ? MemberKind::Nested : MemberKind::Rows;
        if (schema_.tables[child].isUnique(key.columns, true))
            kind = MemberKind::Copy;
        HTable htable = mirrorHTable(schema_, {}, parent);
        htable.families.front().members.push_back(
            {schema_.tables[child].name, kind, spellPath(schema_, {{child, &key, true}})});
        nestings_.push_back(std::move(htable));
    }
}

/// Wide columns that few reads want go into a family of their own.
void ShapeMaker::addFamilySplits(std::vector<HTable>& shapes) const {
    constexpr double wideBytes = 200;
    constexpr double rareShare = 0.25;
    for (int index = 0; index < std::ssize(schema_.tables); ++index) {
        const Table& table = schema_.tables[index];
        const double reads = std::ranges::max(columnReads_[index]);
        std::vector<int> cold;
        for (int column = 0; column < std::ssize(table.columns); ++column) {
            if (scenario_.statistics.tables[index].columns[column].width >= wideBytes &&
                columnReads_[index][column] < rareShare * reads && !contains(table.identity(), column))
                cold.push_back(column);
        }
        if (!cold.empty())
            shapes.push_back({.root = table.name,
                              .families = {{"d", {{table.name}}},
                                           {"c", {{.table = table.name, .columns = namedColumns(table, cold)}}}}});
    }
}

std::vector<HTable> ShapeMaker::take() const {
    std::vector<HTable> shapes = nestings_;
    addFamilySplits(shapes);
    for (const Wish& wish : wishes_) {
        const Table& table = schema_.tables[wish.table];
        std::vector<int> allColumns;
        std::vector<Member> allCopies = wish.keyCopies;
        for (const size_t sibling : wishesOf_[wish.table]) {
            const Wish& other = wishes_[sibling];
            const bool served = other.neededParts <= wish.key.size() &&
                                (other.neededParts > 0 || wish.neededParts == 0) &&
                                std::ranges::equal(std::span(other.key).first(other.neededParts),
                                                   std::span(wish.key).first(other.neededParts));
            if (served) {
                addOnce(allColumns, other.columns);
                uniteMembers(allCopies, other.copies);
            }
        }
        std::vector<Member> ownCopies = wish.keyCopies;
        uniteMembers(ownCopies, wish.copies);
        using Columns = std::optional<std::vector<int>>;
        for (const Columns& columns : {Columns(wish.columns), Columns(allColumns), Columns()}) {
            shapes.push_back(shapeOf(table, wish.key, columns, wish.keyCopies));
            shapes.push_back(shapeOf(table, wish.key, columns, columns == wish.columns ? ownCopies : allCopies));
        }
        if (wish.key != partsOf(table, table.identity()))
            shapes.push_back(shapeOf(table, wish.key, std::vector<int>{}, wish.keyCopies));
    }
    return shapes;
}

} // namespace rowsmith
