#include "engine/sample/witness_search.h"

#include "engine/sample/term_values.h"

#include <algorithm>
#include <tuple>

namespace rowsmith {
namespace {

/// A link seen from one of its ends.
struct LinkEnd {
    int other;
    const std::vector<int>& ownColumns;
    const std::vector<int>& otherColumns;
};

LinkEnd seenFrom(int use, const Link& link) {
    return link.to == use ? LinkEnd{link.from, link.toColumns, link.fromColumns}
                          : LinkEnd{link.to, link.fromColumns, link.toColumns};
}

std::vector<int> equalityColumns(const std::vector<Term>& terms) {
    std::vector<int> columns;
    for (const Term& term : terms) {
        if (term.comparison == Comparison::Equal && term.alternative < 0 && !term.parameters.empty())
            columns.push_back(term.column);
    }
    std::ranges::sort(columns);
    columns.erase(std::ranges::unique(columns).begin(), columns.end());
    return columns;
}

} // namespace

WitnessSearch::WitnessSearch(const Sample& sample, const BoundStatement& statement)
    : sample_(sample), statement_(statement), terms_(termsOf(sample.schema(), statement)) {
    std::vector<bool> visited(statement.uses.size());
    // Linked uses come first. A walk starts where the parameters say most, and follows the uses with conditions.
    const auto priority = [&](int use) {
        const bool linked = std::ranges::any_of(statement.links, [&](const Link& link) {
            return (link.from == use && visited[link.to]) || (link.to == use && visited[link.from]);
        });
        return std::tuple(linked, equalityColumns(terms_[use]).size(), !terms_[use].empty());
    };
    while (steps_.size() < visited.size()) {
        int next = -1;
        for (int use = 0; use < std::ssize(visited); ++use)
            next = !visited[use] && (next < 0 || priority(use) > priority(next)) ? use : next;
        addStep(next, visited);
        visited[next] = true;
    }
}

void WitnessSearch::addStep(int use, const std::vector<bool>& visited) {
    Step& step = steps_.emplace_back(Step{use});
    step.required = std::ranges::any_of(terms_[use], [](const Term& term) { return !term.parameters.empty(); });
    for (const Link& link : statement_.links) {
        if ((link.to == use && visited[link.from]) || (link.from == use && visited[link.to]))
            step.links.push_back(&link);
        step.required |= link.from == use && visited[link.to];
    }
    if (!step.links.empty())
        return;
    step.starts = &sample_.index(statement_.uses[use].table, equalityColumns(terms_[use]));
    if (std::ranges::all_of(terms_[use], [](const Term& term) { return !term.parameters.empty(); }))
        return;
    const Drawn nothing(statement_.parameters.size());
    for (uint32_t group = 0; group < step.starts->groupCount(); ++group) {
        if (std::ranges::any_of(step.starts->group(group),
                                [&](uint32_t row) { return passes(use, rowsOf(use)[row], nothing); }))
            step.openGroups.push_back(group);
    }
}

bool WitnessSearch::passes(int use, const Row& row, const Drawn& drawn) const {
    const auto branchHolds = [&](int alternative) {
        return std::ranges::all_of(terms_[use], [&](const Term& term) {
            return term.alternative != alternative ||
                   term.passes(row[term.column], tableOf(use).column(term.column), drawn);
        });
    };
    bool anyBranch = statement_.uses[use].alternatives.empty();
    for (int alternative = 0; !anyBranch && alternative < std::ssize(statement_.uses[use].alternatives); ++alternative)
        anyBranch = branchHolds(alternative);
    return anyBranch && branchHolds(-1);
}

bool WitnessSearch::joins(const Step& step, const Row& row, const JoinedRow& joined) const {
    for (const Link* link : step.links) {
        const LinkEnd end = seenFrom(step.use, *link);
        for (size_t i = 0; joined.rows[end.other] && i < end.ownColumns.size(); ++i) {
            const Column& column = tableOf(step.use).column(end.ownColumns[i]);
            const auto wanted = fitValue((*joined.rows[end.other])[end.otherColumns[i]], column.type);
            if (!wanted || isNull(*wanted) ||
                compareValues(row[end.ownColumns[i]], *wanted, column.type, column.collation) != 0)
                return false;
        }
    }
    return true;
}

RowIndex::Group WitnessSearch::candidates(const Step& step, const JoinedRow& joined, Random& random) const {
    std::vector<int> columns;
    Row values;
    const auto want = [&](int column, const Value& value) {
        if (std::ranges::count(columns, column) == 0) {
            columns.push_back(column);
            values.push_back(fitValue(value, tableOf(step.use).column(column).type).value_or(Value{}));
        }
    };
    for (const Link* link : step.links) {
        const LinkEnd end = seenFrom(step.use, *link);
        for (size_t i = 0; joined.rows[end.other] && i < end.ownColumns.size(); ++i)
            want(end.ownColumns[i], (*joined.rows[end.other])[end.otherColumns[i]]);
    }
    for (const Term& term : terms_[step.use]) {
        if (term.pins() && !term.parameters.empty() && joined.drawn[term.parameters.front()])
            want(term.column, *joined.drawn[term.parameters.front()]);
    }
    if (!columns.empty() || !step.starts || step.starts->groupCount() == 0)
        return sample_.index(statement_.uses[step.use].table, columns).find(values);
    return step.starts->group(step.openGroups.empty() ? random.below(step.starts->groupCount())
                                                      : random.pick(step.openGroups));
}

JoinedRow WitnessSearch::attempt(bool tight, Random& random) const {
    JoinedRow joined{Drawn(statement_.parameters.size()), std::vector<const Row*>(steps_.size())};
    const auto witness = [&](int use, const Row& row) {
        return Witness{sample_, statement_.uses[use].table, terms_[use], row};
    };
    for (const Step& step : steps_) {
        const RowIndex::Group group = candidates(step, joined, random);
        const Row*& found = joined.rows[step.use];
        // A large group is probed at random first, or rows that follow a long run of misses would be favoured.
        const size_t probes = std::min<size_t>(group.size(), 32);
        for (size_t i = 0, start = random.below(group.size()); !found && i < probes + group.size(); ++i) {
            const Row& row = rowsOf(step.use)[i < probes ? random.pick(group) : group[(start + i) % group.size()]];
            found = passes(step.use, row, joined.drawn) && joins(step, row, joined) ? &row : nullptr;
        }
        if (found)
            drawEqualities(witness(step.use, *found), joined.drawn, random);
        else if (step.required)
            ++joined.flaws;
    }
    for (const Step& step : steps_) {
        const Row* found = joined.rows[step.use];
        if (!found && rowsOf(step.use).empty())
            continue;
        const Row& row = found ? *found : random.pick(rowsOf(step.use));
        drawEqualities(witness(step.use, row), joined.drawn, random);
        drawRanges(witness(step.use, row), statement_.parameters, tight, joined.drawn, random);
        joined.flaws += found && !passes(step.use, row, joined.drawn) ? 1 : 0;
    }
    return joined;
}

JoinedRow WitnessSearch::find(Random& random) const {
    constexpr int fairTries = 24;
    constexpr int tries = 40;
    JoinedRow best = attempt(false, random);
    for (int i = 1; i < tries && best.flaws > 0; ++i) {
        if (JoinedRow next = attempt(i >= fairTries, random); next.flaws < best.flaws)
            best = std::move(next);
    }
    return best;
}

} // namespace rowsmith
