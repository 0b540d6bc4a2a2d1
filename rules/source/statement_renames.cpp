#include "rules/source/statement_renames.h"

#include "model/error.h"
#include "model/sql/tokenizer.h"
#include "model/wording.h"
#include "rules/query/bound_statement.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

// Which mentions of an old name mean the renamed thing, and which mean a namesake or an alias? A bound statement has
// no names in it, so this tries ways to respell until one binds to the same.

namespace rowsmith {
namespace {

constexpr size_t mostMentions = 10;

using Renames = std::map<std::string, std::string>; ///< By the old name in lower case.

std::optional<std::string> meaningOf(const Schema& schema, const std::string& sql) {
    try {
        const BoundStatement bound = bindStatement(schema, sql);
        std::string meaning = bound.sql;
        for (const TableUse& use : bound.uses)
            meaning += " " + std::to_string(use.table);
        if (bound.write) {
            meaning += " writes " + std::to_string(bound.write->table);
            for (const Assignment& assignment : bound.write->assignments)
                meaning += " " + std::to_string(assignment.column);
        }
        return meaning;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string quoted(const std::string& name, Dialect dialect) {
    return inQuotes(name, dialect == Dialect::MySql ? '`' : '"');
}

std::string respelled(const std::string& sql, const Renames& renames, const Schema& before, const Schema& after) {
    std::vector<sql::Token> mentions = sql::tokenize(sql, {before.dialect});
    std::erase_if(mentions, [&](const sql::Token& token) {
        return !token.isName() || !renames.contains(asciiLower(token.value()));
    });
    const auto meaning = mentions.empty() ? std::nullopt : meaningOf(before, sql);
    if (!meaning || meaningOf(after, sql) == meaning)
        return sql;

    // Each bit leaves one mention as it is. The fewest are left first.
    std::vector<unsigned> ways(size_t{1} << std::min(mentions.size(), mostMentions));
    std::iota(ways.begin(), ways.end(), 0);
    std::ranges::stable_sort(ways, {}, [](unsigned way) { return std::popcount(way); });
    for (const unsigned way : ways) {
        for (const bool quote : {false, true}) {
            std::string text = sql;
            for (size_t i = mentions.size(); i-- > 0;) {
                const std::string& name = renames.at(asciiLower(mentions[i].value()));
                if (i >= mostMentions || (way >> i & 1) == 0)
                    text.replace(mentions[i].offset, mentions[i].text.size(),
                                 quote || mentions[i].kind == sql::TokenKind::QuotedName ? quoted(name, before.dialect)
                                                                                         : name);
            }
            if (meaningOf(after, text) == meaning)
                return text;
        }
    }
    return sql;
}

} // namespace

Workload followRenames(Workload workload, const Schema& before, const Schema& after) {
    Renames renames;
    const auto compare = [&](const std::string& old, const std::string& name) {
        if (old != name)
            renames[asciiLower(old)] = name;
    };
    for (size_t table = 0; table < before.tables.size(); ++table) {
        compare(before.tables[table].name, after.tables[table].name);
        for (size_t column = 0; column < before.tables[table].columns.size(); ++column)
            compare(before.tables[table].columns[column].name, after.tables[table].columns[column].name);
    }
    for (Statement& statement : workload.statements)
        statement.sql = respelled(statement.sql, renames, before, after);
    return workload;
}

} // namespace rowsmith
