#include "engine/sample/terms.h"

#include "engine/comparing.h"

#include <algorithm>

namespace rowsmith {
namespace {

bool compares(const Value& value, Comparison comparison, const Value& operand, const Column& column) {
    if (comparison == Comparison::StartsWith) {
        // A parameter that is a whole pattern is drawn with its wildcard.
        const std::string pattern = displayText(operand);
        const Value start = pattern.substr(0, pattern.find('%'));
        return satisfies(value, comparison, comparandsOf(comparison, start, column), column);
    }
    if (comparison == Comparison::Contains)
        return satisfies(value, comparison, comparandsOf(comparison, operand, column), column);
    return satisfies(value, comparison, {&operand, 1}, column);
}

std::optional<Comparison> comparisonFor(Parameter::Role role) {
    switch (role) {
    case Parameter::Role::Other:
    case Parameter::Role::Equal:
        return Comparison::Equal;
    case Parameter::Role::Lower: // A bound that is drawn as strict suits both kinds.
        return Comparison::Greater;
    case Parameter::Role::Upper:
        return Comparison::Less;
    case Parameter::Role::Pattern:
        return Comparison::StartsWith;
    case Parameter::Role::Keyword:
        return Comparison::Contains;
    default:
        return std::nullopt;
    }
}

} // namespace

bool Term::passes(const Value& value, const Column& target, const Drawn& drawn) const {
    if (isNull(value) || comparison == Comparison::IsNull)
        return isNull(value) && comparison == Comparison::IsNull;
    const auto holdsForConstant = [&](const Value& operand) { return compares(value, comparison, operand, target); };
    const auto holdsForParameter = [&](int parameter) {
        if (!drawn[parameter])
            return true;
        const auto fitted =
            comparison == Comparison::StartsWith ? drawn[parameter] : fitValue(*drawn[parameter], target.type);
        return fitted ? holdsForConstant(*fitted) : comparison != Comparison::Equal;
    };
    if (comparison == Comparison::Equal)
        return std::ranges::any_of(constants, holdsForConstant) || std::ranges::any_of(parameters, holdsForParameter);
    return std::ranges::all_of(constants, holdsForConstant) && std::ranges::all_of(parameters, holdsForParameter);
}

std::vector<std::vector<Term>> termsOf(const Schema& schema, const BoundStatement& statement) {
    std::vector<std::vector<Term>> terms(statement.uses.size());
    std::vector<bool> placed(statement.parameters.size());
    const auto add = [&](size_t use, const Predicate& predicate, int alternative) {
        const Column& column = schema.tables[statement.uses[use].table].column(predicate.column);
        Term term{.column = predicate.column, .comparison = predicate.comparison, .alternative = alternative};
        for (const int index : predicate.operands) {
            const Operand& operand = statement.operands[index];
            // A whole pattern is drawn by its role, as a start.
            if (operand.parameter && predicate.comparison != Comparison::Contains) {
                term.parameters.push_back(*operand.parameter);
                placed[*operand.parameter] = true;
            } else if (auto value = operand.constant ? fitValue(*operand.constant, column.type) : std::nullopt;
                       value && !isNull(*value)) {
                term.constants.push_back(std::move(*value));
            }
        }
        if (predicate.operands.empty() || !term.constants.empty() || !term.parameters.empty())
            terms[use].push_back(std::move(term));
    };
    for (size_t use = 0; use < terms.size(); ++use) {
        for (const Predicate& predicate : statement.uses[use].predicates)
            add(use, predicate, -1);
        const auto& alternatives = statement.uses[use].alternatives;
        for (int alternative = 0; alternative < std::ssize(alternatives); ++alternative) {
            for (const Predicate& predicate : alternatives[alternative])
                add(use, predicate, alternative);
        }
    }
    for (int index = 0; index < std::ssize(placed); ++index) {
        const Parameter& parameter = statement.parameters[index];
        const auto comparison = comparisonFor(parameter.role);
        if (placed[index] || !comparison || !parameter.column || parameter.column->use < 0)
            continue;
        std::vector<Term>& own = terms.at(parameter.column->use);
        // Several values for one column are a list, though the planner could make no use of it.
        const auto list = std::ranges::find_if(own, [&](const Term& term) {
            return *comparison == Comparison::Equal && term.comparison == Comparison::Equal &&
                   term.column == parameter.column->column && !term.parameters.empty() &&
                   !placed[term.parameters.front()];
        });
        if (list != own.end())
            list->parameters.push_back(index);
        else
            own.push_back({.column = parameter.column->column, .comparison = *comparison, .parameters = {index}});
    }
    return terms;
}

} // namespace rowsmith
