#include "rules/plan/selectivity.h"

#include "model/index_list.h"
#include "model/keywords.h"
#include "model/temporal.h"
#include "rules/plan/pattern_shares.h"

#include <cmath>

namespace rowsmith {
namespace {

// What is assumed of bounds and limits that are parameters.
constexpr double oneSidedShare = 0.5;
constexpr double twoSidedShare = 1.0 / 3;
constexpr double usualLimit = 10;

std::optional<double> numberOf(const Operand& operand, const Type& type) {
    if (!operand.constant)
        return std::nullopt;
    const auto* text = std::get_if<std::string>(&*operand.constant);
    if (type.isTemporal()) {
        const auto micros =
            text ? parseTemporal(*text, type.kind == TypeKind::Time ? type.kind : TypeKind::Timestamp) : std::nullopt;
        return micros ? std::optional(static_cast<double>(*micros)) : std::nullopt;
    }
    const auto number = type.isNumber() ? fitValue(*operand.constant, {TypeKind::Double}) : std::nullopt;
    return number && !isNull(*number) ? std::optional(std::get<double>(*number)) : std::nullopt;
}

double patternShare(const Operand& pattern) {
    if (!pattern.constant)
        return keywordShare;
    constexpr double sharePerLetter = 0.3;
    double share = 1;
    for (const std::string& keyword : keywordsOf(displayText(*pattern.constant)))
        share *= std::max(keywordShare, std::pow(sharePerLetter, keyword.size()));
    return share;
}

/// The columns that the restriction holds to listed values, and how many combinations that allows.
FetchedRows equalities(const Restriction& restriction, std::vector<const LinkedValues*>* usedLinks = nullptr) {
    FetchedRows bound;
    for (const LinkedValues& link : restriction.links) {
        if (containsAll(bound.boundColumns, link.columns))
            continue;
        addOnce(bound.boundColumns, link.columns);
        bound.groups *= link.count;
        if (usedLinks)
            usedLinks->push_back(&link);
    }
    for (const Predicate* predicate : restriction.predicates) {
        if (predicate->comparison == Comparison::Equal && !contains(bound.boundColumns, predicate->column)) {
            bound.boundColumns.push_back(predicate->column);
            bound.groups *= static_cast<double>(predicate->operands.size());
        }
    }
    return bound;
}

} // namespace

double Selectivity::share(int use, const Restriction& restriction) const {
    std::vector<const LinkedValues*> links;
    const FetchedRows bound = equalities(restriction, &links);
    double result = 1;
    if (!bound.boundColumns.empty()) {
        result =
            bound.groups / std::max(combinations(use, bound.boundColumns), independentCombinations(use, restriction));
        // Where the other side has more values than this one, some of them find nothing.
        for (const LinkedValues* link : links)
            result /= std::max(1.0, link->domain / combinations(use, link->columns));
        double present = 1;
        for (const int column : bound.boundColumns)
            present = std::min(present, 1 - statistics(use, column).nullShare);
        result = std::min(result, 1.0) * present;
    }
    std::vector<int> ranged;
    for (const Predicate* predicate : restriction.predicates) {
        if (contains(bound.boundColumns, predicate->column) || repeatsPrefix(use, *predicate))
            continue;
        if (!isLowerBound(*predicate) && !isUpperBound(*predicate)) {
            result *= otherShare(use, *predicate);
        } else if (!contains(ranged, predicate->column)) {
            ranged.push_back(predicate->column);
            result *= rangeShare(use, predicate->column, restriction.predicates);
        }
    }
    // A link can only take rows away.
    return links.empty() ? result : std::min(result, share(use, {restriction.predicates}));
}

/// Parameters are taken to fit each other, but another use's values know nothing of them.
double Selectivity::independentCombinations(int use, const Restriction& restriction) const {
    if (restriction.links.empty() || restriction.links.front().use == use)
        return 1;
    const std::vector<int>& linked = restriction.links.front().columns;
    const std::vector<int> given = equalities({restriction.predicates}).boundColumns;
    std::vector<int> both = given;
    std::erase_if(both, [&](int column) { return !contains(linked, column); });
    if (both.size() == given.size())
        return 1;
    return combinations(use, linked) * combinations(use, given) / (both.empty() ? 1 : combinations(use, both));
}

double Selectivity::alternativesShare(int use) const {
    const auto& alternatives = statement_.uses[use].alternatives;
    double missed = alternatives.empty() ? 0 : 1;
    for (const auto& alternative : alternatives)
        missed *= 1 - share(use, restrictionOf(alternative));
    return 1 - missed;
}

double Selectivity::rangeShare(int use, int column, const std::vector<const Predicate*>& predicates) const {
    const ColumnStatistics& known = statistics(use, column);
    const Type& type = scenario_.schema->tables[statement_.uses[use].table].column(column).type;
    double low = known.lowest;
    double high = known.highest;
    int unknownBounds = 0;
    for (const Predicate* predicate : predicates) {
        if (predicate->column != column || !(isLowerBound(*predicate) || isUpperBound(*predicate)))
            continue;
        const auto bound = numberOf(statement_.operands[predicate->operands.front()], type);
        if (!bound || known.lowest == known.highest)
            ++unknownBounds;
        else if (isLowerBound(*predicate))
            low = std::max(low, *bound);
        else
            high = std::min(high, *bound);
    }
    double result = known.lowest == known.highest ? 1 : (high - low) / (known.highest - known.lowest);
    if (unknownBounds > 0)
        result *= unknownBounds == 1 ? oneSidedShare : twoSidedShare;
    return (1 - known.nullShare) * std::clamp(result, 1 / std::max(known.distinct, 1.0), 1.0);
}

double Selectivity::otherShare(int use, const Predicate& predicate) const {
    const ColumnStatistics& known = statistics(use, predicate.column);
    const double oneValue = 1 / std::max(known.distinct, 1.0);
    if (predicate.comparison == Comparison::IsNull)
        return known.nullShare;
    double result = 1;
    if (predicate.comparison == Comparison::NotEqual) {
        result = std::max(1 - oneValue, 0.5);
    } else if (predicate.comparison == Comparison::StartsWith) {
        const auto& prefix = statement_.operands[predicate.operands.front()].constant;
        constexpr double sharePerLetter = 0.2;
        result = std::max(oneValue, prefix ? std::pow(sharePerLetter, displayText(*prefix).size()) : prefixShare);
    } else if (predicate.comparison == Comparison::Contains) {
        result = std::max(oneValue, patternShare(statement_.operands[predicate.operands.front()]));
    }
    return result * (1 - known.nullShare);
}

double Selectivity::valueOf(const RowShare& share) const {
    double product = share.guess;
    if (share.oneValueOf)
        product /= std::max(statistics(share.oneValueOf->use, share.oneValueOf->column).distinct, 1.0);
    for (const RowShare& factor : share.factors)
        product *= valueOf(factor);
    return share.inverted ? 1 - product : product;
}

/// Of the conditions that are no predicates. None is taken to drop every row.
double Selectivity::unlistedShare(int use) const {
    constexpr double nearlyNone = 0.001;
    double result = 1;
    for (const RowShare& share : statement_.uses[use].otherShares) {
        const double value = valueOf(share);
        result *= value > 0 ? value : nearlyNone;
    }
    return result;
}

/// A pattern with a fixed start gives two predicates, and counts once.
bool Selectivity::repeatsPrefix(int use, const Predicate& predicate) const {
    return predicate.comparison == Comparison::Contains &&
           std::ranges::any_of(statement_.uses[use].predicates, [&](const Predicate& each) {
               return each.column == predicate.column && each.comparison == Comparison::StartsWith;
           });
}

FetchedRows Selectivity::fetched(int use, const Restriction& restriction, double rows) const {
    FetchedRows result = equalities(restriction);
    result.rows = std::min(rows, tableRows(use));
    return result;
}

LinkedValues Selectivity::valuesOf(int use, const FetchedRows& fetched, const std::vector<int>& from,
                                   std::vector<int> to) const {
    const double domain = combinations(use, from);
    double present = 1;
    for (const int column : from)
        present = std::min(present, contains(fetched.boundColumns, column) ? 1 : 1 - statistics(use, column).nullShare);
    const double rows = fetched.rows * present;

    // The rows were drawn without replacement from a pool: those that the equalities leave.
    std::vector<int> together = fetched.boundColumns;
    addOnce(together, from);
    const double poolShare =
        fetched.boundColumns.empty() ? 1 : std::min(1.0, fetched.groups / combinations(use, fetched.boundColumns));
    const double pool = std::max(tableRows(use) * poolShare * present, rows);
    if (rows <= 0)
        return {std::move(to), 0, domain, use};
    const double inPool = combinations(use, together) * poolShare;
    // Each value can turn up again in other groups, unless it decides the group.
    const bool recurs = combinations(use, together) > 1.5 * domain && fetched.groups > 1;
    const double values = std::min({recurs ? occupied(domain, inPool) : inPool, domain, pool});
    return {std::move(to), values * (1 - std::pow(1 - rows / pool, pool / values)), domain, use};
}

double Selectivity::joinedRows() const {
    const int uses = static_cast<int>(statement_.uses.size());
    std::vector<int> joined;
    double rows = 1;
    const auto passing = [&](int use, std::vector<LinkedValues> links) {
        Restriction restriction = restrictionOf(statement_.uses[use].predicates);
        restriction.links = std::move(links);
        return tableRows(use) * share(use, restriction) * alternativesShare(use) * unlistedShare(use);
    };
    const auto isDriver = [&](int use) { return statement_.earlyStop && contains(statement_.earlyStop->drivers, use); };
    for (int start = 0; start < uses; ++start) {
        if (contains(joined, start) || (start > 0 && !isDriver(start)))
            continue;
        rows *= passing(start, {});
        size_t next = joined.size();
        for (joined.push_back(start); next < joined.size(); ++next) {
            for (const Link& link : statement_.links) {
                if (link.from != joined[next] || contains(joined, link.to))
                    continue;
                const double matches =
                    passing(link.to, {{link.toColumns, 1, combinations(link.from, link.fromColumns)}});
                rows *= findLink(statement_, link.to, link.from) ? matches : std::max(1.0, matches);
                joined.push_back(link.to);
            }
        }
    }
    return rows;
}

double Selectivity::wantedRows() const {
    const EarlyStop& stop = *statement_.earlyStop;
    const auto count = [&](int operand) {
        return std::max(0.0, numberOf(statement_.operands[operand], {TypeKind::BigInt}).value_or(usualLimit));
    };
    return stop.extreme ? 1 : count(stop.rows) + (statement_.offset ? count(*statement_.offset) : 0);
}

double Selectivity::combinations(int use, const std::vector<int>& columns) const {
    return distinctCombinations(*scenario_.schema, scenario_.statistics, statement_.uses[use].table, columns);
}

const ColumnStatistics& Selectivity::statistics(int use, int column) const {
    return scenario_.statistics.tables[statement_.uses[use].table].columns[column];
}

Restriction restrictionOf(const std::vector<Predicate>& predicates) {
    Restriction restriction;
    for (const Predicate& predicate : predicates)
        restriction.predicates.push_back(&predicate);
    return restriction;
}

const Link* findLink(const BoundStatement& statement, int from, int to) {
    const auto found =
        std::ranges::find_if(statement.links, [&](const Link& link) { return link.from == from && link.to == to; });
    return found == statement.links.end() ? nullptr : &*found;
}

double occupied(double places, double throws) {
    if (throws <= 1 || places <= 1)
        return std::min(places, throws);
    return -places * std::expm1(throws * std::log1p(-1 / places));
}

} // namespace rowsmith
