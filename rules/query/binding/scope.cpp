#include "rules/query/binding/scope.h"

#include "rules/query/query_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

std::vector<std::string> columnNames(const Relation& relation) {
    std::vector<std::string> names;
    names.reserve(relation.width());
    for (int i = 0; i < relation.width(); ++i)
        names.push_back(relation.columnName(i));
    return names;
}

} // namespace

int Relation::width() const {
    return static_cast<int>(table ? table->columns.size() : query->outputs.size());
}

const std::string& Relation::columnName(int column) const {
    if (column < std::ssize(renamed))
        return renamed[column];
    return table ? table->column(column).name : query->outputs[column].name;
}

Term Relation::term(int column) const {
    Term result;
    if (table) {
        const Column& source = table->column(column);
        result.sql = fmt::format("u{}.c{}", use, column);
        result.type = source.type;
        result.origin = Origin{{use, column}};
        result.oracleTimestamp = sameName(std::string_view(source.sourceType).substr(0, 9), "timestamp");
        if (result.isText()) {
            result.collation = source.collation;
            result.collation.name.clear();
            result.collationRank = Term::CollationRank::Column;
        }
    } else {
        result = outputOf(*query, column, alias);
    }
    if (result.origin)
        result.origin->nullExtended |= nullExtended;
    return result;
}

Term Scope::term(const Field& field) const {
    return field.value ? *field.value : relations[field.relation].term(field.column);
}

const std::string& Scope::nameOf(const Field& field) const {
    return relations[field.relation].columnName(field.column);
}

const Relation* Scope::findRelation(std::string_view name) const {
    const auto found = std::find_if(relations.begin() + firstRelation, relations.end(),
                                    [&](const Relation& relation) { return sameName(relation.name, name); });
    return found == relations.end() ? nullptr : &*found;
}

bool Scope::readsOutside(const Term& term) const {
    const auto isRead = [&](const Relation& relation) {
        return term.sql.find((relation.table ? fmt::format("u{}", relation.use) : relation.alias) + ".") !=
               std::string::npos;
    };
    return outer && (std::ranges::any_of(outer->relations, isRead) || outer->readsOutside(term));
}

std::optional<size_t> Scope::findField(std::string_view name, size_t first, size_t last, size_t offset) const {
    std::optional<size_t> found;
    for (size_t i = first; i < last; ++i) {
        if (!sameName(nameOf(fields[i]), name))
            continue;
        // One table may have names that differ only in case.
        if (found && (fields[*found].relation != fields[i].relation || nameOf(fields[*found]) == nameOf(fields[i])))
            throw Refusal{offset,
                          fmt::format("The column {0} is ambiguous. Write {1}.{0} or {2}.{0}.", name,
                                      relations[fields[*found].relation].name, relations[fields[i].relation].name)};
        if (!found || nameOf(fields[i]) == name)
            found = i;
    }
    return found;
}

std::optional<Term> Scope::findColumn(const Expr& column) const {
    if (column.qualifier.empty()) {
        const auto found = findField(column.text, firstField, fields.size(), column.offset);
        return found ? std::optional(term(fields[*found])) : std::nullopt;
    }
    const Relation* relation = findRelation(column.qualifier);
    if (!relation)
        return std::nullopt;
    std::optional<int> found;
    for (int i = 0; i < relation->width(); ++i) {
        if (found ? relation->columnName(i) == column.text : sameName(relation->columnName(i), column.text))
            found = i;
    }
    if (!found)
        throw Refusal{column.offset, fmt::format("{} has no column {}.{}", relation->name, column.text,
                                                 didYouMean(column.text, columnNames(*relation)))};
    return relation->term(*found);
}

void Scope::refuseUnknown(const Expr& column) const {
    const bool bare = column.qualifier.empty();
    std::vector<std::string> names;
    for (const Scope* scope = this; scope; scope = scope->outer) {
        for (const Relation& relation : std::span(scope->relations).subspan(scope->firstRelation)) {
            if (bare)
                std::ranges::move(columnNames(relation), std::back_inserter(names));
            else if (relation.table && sameName(relation.table->name, column.qualifier))
                throw Refusal{column.offset,
                              fmt::format("The table {} is called {} here.", column.qualifier, relation.name)};
            else
                names.push_back(relation.name);
        }
    }
    const std::string& name = bare ? column.text : column.qualifier;
    throw Refusal{column.offset,
                  fmt::format("There is no {} {} here.{}", bare ? "column" : "table", name, didYouMean(name, names))};
}

} // namespace rowsmith::query
