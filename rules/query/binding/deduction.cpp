#include "rules/query/binding/deduction.h"

#include <algorithm>
#include <set>

namespace rowsmith::query {
namespace {

using Kind = Condition::Kind;

bool samePredicate(const Predicate& one, const Predicate& other) {
    return one.column == other.column && one.comparison == other.comparison && one.operands == other.operands;
}

void addOnce(std::vector<Predicate>& predicates, Predicate predicate) {
    if (std::ranges::none_of(predicates, [&](const Predicate& each) { return samePredicate(each, predicate); }))
        predicates.push_back(std::move(predicate));
}

void sortUnique(std::vector<int>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// Columns that are equal to each other.
class Classes {
public:
    void unite(ColumnRef one, ColumnRef other) {
        const int kept = add(one);
        const int merged = add(other);
        for (auto& [column, number] : numbers_)
            number = number == merged ? kept : number;
    }

    /// The column and those that equal it, in order.
    std::vector<ColumnRef> equalTo(ColumnRef column) const {
        const auto found = numbers_.find(column);
        if (found == numbers_.end())
            return {column};
        std::vector<ColumnRef> columns;
        for (const auto& [other, number] : numbers_) {
            if (number == found->second)
                columns.push_back(other);
        }
        return columns;
    }

    std::vector<Link> linksTo(int use) const {
        std::map<int, Link> byUse;
        for (auto own = numbers_.lower_bound({use, 0}); own != numbers_.end() && own->first.use == use; ++own) {
            for (const ColumnRef other : equalTo(own->first)) {
                Link& link = byUse.try_emplace(other.use, Link{other.use, use}).first->second;
                if (link.toColumns.empty() || link.toColumns.back() != own->first.column) {
                    link.fromColumns.push_back(other.column);
                    link.toColumns.push_back(own->first.column);
                }
            }
        }
        byUse.erase(use);
        std::vector<Link> links;
        links.reserve(byUse.size());
        for (auto& [from, link] : byUse)
            links.push_back(std::move(link));
        return links;
    }

private:
    int add(ColumnRef column) { return numbers_.emplace(column, numbers_.size()).first->second; }

    std::map<ColumnRef, int> numbers_;
};

/// Whether a predicate on one column also holds for another that equals it.
bool carriesOver(Comparison comparison, const Column& from, const Column& to) {
    if (comparison == Comparison::IsNull || comparison == Comparison::IsNotNull || comparison == Comparison::Contains)
        return false;
    return comparison == Comparison::Equal || comparison == Comparison::NotEqual ||
           comparison == Comparison::StartsWith || from.collation.linguistic == to.collation.linguistic;
}

} // namespace

int Deduction::addRegion(int parent) {
    regions_.push_back({parent < 0 ? std::vector<int>() : std::vector{parent}});
    return static_cast<int>(regions_.size()) - 1;
}

void Deduction::placeUse(int use, int region) {
    regionOfUse_.resize(std::max<size_t>(regionOfUse_.size(), use + 1));
    regionOfUse_[use] = region;
}

int Deduction::operandIndex(Operand operand) {
    const auto [entry, added] = operandBySql_.emplace(operand.sql, operands_.size());
    if (added)
        operands_.push_back(std::move(operand));
    return entry->second;
}

void Deduction::require(int region, Condition condition, const std::vector<ColumnRef>& reads) {
    if (condition.kind == Kind::All) {
        for (Condition& part : condition.parts)
            require(region, std::move(part), reads);
        return;
    }
    conjuncts_.push_back({region, condition.selectivity, reads});
    record(region, condition, static_cast<int>(conjuncts_.size()) - 1);
}

void Deduction::record(int region, const Condition& condition, int conjunct) {
    const auto add = [&](Fact fact) { regions_[region].facts.push_back(std::move(fact)); };
    conjunct = condition.exact ? conjunct : -1;
    for (const Origin& origin : condition.strict)
        add({Fact::Kind::Matched, {origin}});
    bool exact = true;
    switch (condition.kind) {
    case Kind::Test:
        for (Test& test : testsOf(condition, exact))
            add({.kind = Fact::Kind::Test,
                 .origins = {test.origin},
                 .predicate = std::move(test.predicate),
                 .conjunct = conjunct});
        break;
    case Kind::Join:
        add({.kind = Fact::Kind::Join, .origins = {condition.column, condition.other}, .conjunct = conjunct});
        break;
    case Kind::Any:
        recordAny(region, condition, conjunct);
        recordInward(condition);
        break;
    case Kind::Found:
        markUndescribed();
        if (condition.region)
            regions_[region].implied.push_back(*condition.region);
        // The links of a correlated EXISTS say how many rows it lets through.
        if (condition.region && condition.parts.empty() && conjunct >= 0)
            conjuncts_[conjunct].described = true;
        for (const Condition& part : condition.parts)
            record(region, part, conjunct);
        break;
    default:
        recordInward(condition);
    }
}

/// Wherever IN stands, the rows of its subquery that cannot match are of no use.
void Deduction::recordInward(const Condition& condition) {
    for (const Condition& part : condition.parts) {
        if (condition.inward)
            record(*condition.inward, part, -1);
        else
            recordInward(part);
    }
}

/// The tests that must hold for the condition to be true. Clears `exact` if they are not all of it.
std::vector<Deduction::Test> Deduction::testsOf(const Condition& condition, bool& exact) {
    std::vector<Test> tests;
    // After an outer join, IS NULL is also true where the table's rows were left out.
    if (condition.kind == Kind::Test &&
        !(condition.comparison == Comparison::IsNull && condition.column.nullExtended)) {
        tests.push_back({condition.column, {condition.column.column.column, condition.comparison}});
        for (const Operand& operand : condition.operands)
            tests[0].predicate.operands.push_back(operandIndex(operand));
        exact &= condition.exact;
    } else if (condition.kind == Kind::All) {
        for (const Condition& part : condition.parts)
            std::ranges::move(testsOf(part, exact), std::back_inserter(tests));
    } else {
        exact = false;
    }
    return tests;
}

void Deduction::recordAny(int region, const Condition& any, int conjunct) {
    if (any.parts.empty())
        return;
    bool exact = true;
    std::vector<std::vector<Test>> branches;
    branches.reserve(any.parts.size());
    for (const Condition& part : any.parts)
        branches.push_back(testsOf(part, exact));
    const bool single = std::ranges::all_of(branches, [](const auto& tests) { return tests.size() == 1; });
    bool saidAll = false;
    // A column that every branch pins to some values is in the list of them all; a test in every branch just holds.
    for (const Test& first : branches[0]) {
        Fact shared{.kind = Fact::Kind::Test, .predicate = first.predicate};
        const bool list = first.predicate.comparison == Comparison::Equal;
        for (const std::vector<Test>& tests : branches) {
            const auto found = std::ranges::find_if(tests, [&](const Test& test) {
                return test.origin.column == first.origin.column &&
                       (list ? test.predicate.comparison == Comparison::Equal
                             : samePredicate(test.predicate, first.predicate));
            });
            if (found == tests.end())
                break;
            shared.origins.push_back(found->origin);
            if (list)
                std::ranges::copy(found->predicate.operands, std::back_inserter(shared.predicate.operands));
        }
        if (shared.origins.size() < branches.size())
            continue;
        sortUnique(shared.predicate.operands);
        saidAll = single;
        shared.conjunct = exact && single ? conjunct : -1;
        regions_[region].facts.push_back(std::move(shared));
    }
    if (!saidAll)
        recordAlternatives(region, branches, exact ? conjunct : -1);
    recordSharedJoins(region, any);
}

void Deduction::recordAlternatives(int region, const std::vector<std::vector<Test>>& branches, int conjunct) {
    std::set<int> uses;
    for (const Test& test : branches[0])
        uses.insert(test.origin.column.use);
    for (const int use : uses) {
        Fact fact{.kind = Fact::Kind::Alternatives, .conjunct = conjunct};
        for (const std::vector<Test>& tests : branches) {
            std::vector<Predicate>& predicates = fact.alternatives.emplace_back();
            for (const Test& test : tests) {
                if (test.origin.column.use == use) {
                    predicates.push_back(test.predicate);
                    fact.origins.push_back(test.origin);
                } else {
                    fact.conjunct = -1;
                }
            }
        }
        if (std::ranges::none_of(fact.alternatives, &std::vector<Predicate>::empty))
            regions_[region].facts.push_back(std::move(fact));
    }
}

void Deduction::recordSharedJoins(int region, const Condition& any) {
    for (const Condition& join : any.parts[0].parts) {
        const auto same = [&](const Condition& part) {
            return part.kind == Kind::Join && std::minmax(part.column.column, part.other.column) ==
                                                  std::minmax(join.column.column, join.other.column);
        };
        const auto holds = [&](const Condition& branch) {
            return branch.kind == Kind::All && std::ranges::any_of(branch.parts, same);
        };
        if (join.kind == Kind::Join && std::ranges::all_of(any.parts, holds))
            record(region, join, -1);
    }
}

std::vector<const Deduction::Fact*> Deduction::factsFor(int use) const {
    const auto seals = [&](const Origin& origin) { return origin.sealedFrom <= use && use < origin.sealedTo; };
    std::vector<const Fact*> facts;
    std::vector<bool> seen(regions_.size());
    std::vector<int> waiting{regionOfUse_[use]};
    while (!waiting.empty()) {
        const int region = waiting.back();
        waiting.pop_back();
        if (seen[region])
            continue;
        seen[region] = true;
        std::ranges::copy(regions_[region].implied, std::back_inserter(waiting));
        for (const Fact& fact : regions_[region].facts) {
            if (std::ranges::any_of(fact.origins, seals))
                continue;
            if (fact.kind != Fact::Kind::Matched)
                facts.push_back(&fact);
            for (const Origin& origin : fact.origins)
                waiting.push_back(regionOfUse_[origin.column.use]);
        }
    }
    return facts;
}

void Deduction::concludeUse(const Schema& schema, BoundStatement& statement, int use) {
    const auto columnAt = [&](ColumnRef at) -> const Column& {
        return schema.tables[statement.uses[at.use].table].column(at.column);
    };
    const auto markDescribed = [&](const Fact& fact) {
        if (fact.conjunct >= 0)
            conjuncts_[fact.conjunct].described = true;
    };
    TableUse& result = statement.uses[use];
    const std::vector<const Fact*> facts = factsFor(use);
    Classes classes;
    for (const Fact* fact : facts) {
        if (fact->kind != Fact::Kind::Join)
            continue;
        classes.unite(fact->origins[0].column, fact->origins[1].column);
        if ((fact->origins[0].column.use == use) != (fact->origins[1].column.use == use))
            markDescribed(*fact);
    }
    for (const Fact* fact : facts) {
        const ColumnRef tested = fact->origins[0].column;
        if (fact->kind == Fact::Kind::Alternatives && tested.use == use && result.alternatives.empty()) {
            result.alternatives = fact->alternatives;
            markDescribed(*fact);
        }
        if (fact->kind != Fact::Kind::Test)
            continue;
        if (tested.use == use)
            markDescribed(*fact);
        for (const ColumnRef equal : classes.equalTo(tested)) {
            if (equal.use == use &&
                (equal == tested || carriesOver(fact->predicate.comparison, columnAt(tested), columnAt(equal))))
                addOnce(result.predicates, {equal.column, fact->predicate.comparison, fact->predicate.operands});
        }
    }
    std::ranges::move(classes.linksTo(use), std::back_inserter(statement.links));
}

void Deduction::concludeRest(BoundStatement& statement) const {
    statement.fullyDescribed = described_;
    for (const Conjunct& conjunct : conjuncts_) {
        statement.fullyDescribed &= conjunct.described;
        if (conjunct.described || conjunct.reads.empty())
            continue;
        // A condition on several uses is counted once, and not for the side that an outer join keeps whole.
        const auto thinned = std::ranges::find_if(
            conjunct.reads, [&](ColumnRef read) { return regionOfUse_[read.use] >= conjunct.region; });
        if (thinned != conjunct.reads.end())
            statement.uses[thinned->use].otherShares.push_back(conjunct.selectivity);
        for (const ColumnRef read : conjunct.reads)
            statement.uses[read.use].conditionColumns.push_back(read.column);
    }
    for (TableUse& use : statement.uses) {
        sortUnique(use.conditionColumns);
        std::ranges::copy(use.conditionColumns, std::back_inserter(use.columns));
        for (const Predicate& predicate : use.predicates)
            use.columns.push_back(predicate.column);
        sortUnique(use.columns);
    }
}

void Deduction::conclude(const Schema& schema, BoundStatement& statement) {
    for (int use = 0; use < std::ssize(statement.uses); ++use)
        concludeUse(schema, statement, use);
    concludeRest(statement);
    statement.operands = std::move(operands_);
}

} // namespace rowsmith::query
