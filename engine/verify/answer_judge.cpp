#include "engine/verify/answer_judge.h"

#include "model/decimal.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <map>

namespace rowsmith {
namespace {

std::string shown(const Row& row) {
    std::vector<std::string> values;
    values.reserve(row.size());
    for (const Value& value : row)
        values.push_back(displayText(value));
    return fmt::format("({:.200})", joined(values));
}

} // namespace

AnswerJudge::AnswerJudge(const Schema& schema, const BoundStatement& statement, const RowSource& rows,
                         const Progress& progress)
    : schema_(schema), rows_(rows), progress_(progress), plain_{statement}, unlimited_{{{statement}, {statement}}} {
    for (size_t way = 0; way < unlimited_.size(); ++way) {
        std::vector<std::string> ties;
        for (size_t column = 1; column <= statement.results.size(); ++column)
            ties.push_back(fmt::format("{} COLLATE BINARY {}", column, way == 0 ? "ASC" : "DESC"));
        unlimited_[way].statement.sql = statement.unlimitedSql + joined(ties);
    }
}

std::vector<Row> AnswerJudge::evaluate(Variant& variant, const Row& parameters, int64_t now) {
    if (!variant.evaluator) {
        Evaluator& evaluator = variant.evaluator.emplace(schema_, variant.statement, progress_);
        for (int use = 0; use < std::ssize(variant.statement.uses); ++use)
            rows_.forEachRow(variant.statement.uses[use].table, [&](const Row& row) { evaluator.add(use, row); });
    }
    variant.evaluator->setParameters(parameters, now);
    return variant.evaluator->result();
}

std::vector<Row> AnswerJudge::expected(const Row& parameters, int64_t now) {
    return evaluate(plain_, parameters, now);
}

std::string AnswerJudge::rowKey(const Row& row) const {
    std::string key;
    for (size_t column = 0; column < row.size(); ++column) {
        const ResultColumn& result = plain_.statement.results[column];
        const auto* text = std::get_if<std::string>(&row[column]);
        // A sum of doubles depends in its last digits on the order of adding.
        if (const auto* real = std::get_if<double>(&row[column]))
            key += fmt::format("{:.11g};", *real);
        else if (const auto number = text && result.type && result.type->kind == TypeKind::Decimal
                                         ? Decimal::parse(*text)
                                         : std::nullopt)
            key += number->text() + ';';
        else
            appendMatchKey(key, row[column], result.collation);
    }
    return key;
}

std::optional<std::string> AnswerJudge::judge(const std::vector<Row>& answer, const std::vector<Row>& expected,
                                              const Row& parameters, int64_t now) {
    if (answer.size() != expected.size())
        return fmt::format("it gives {} where the source gives {}", counted(static_cast<double>(answer.size()), "row"),
                           expected.size());
    const auto key = [&](const Row& row) { return rowKey(row); };
    if (answer == expected || std::ranges::equal(answer, expected, {}, key, key))
        return std::nullopt;

    // A run of ties ends wherever the two orders have seen the same rows.
    const std::vector<Row> one = evaluate(unlimited_[0], parameters, now);
    const std::vector<Row> other = evaluate(unlimited_[1], parameters, now);
    const auto& offset = plain_.statement.offset;
    const Value skippedValue =
        offset ? fitValue(plain_.evaluator->operands()[*offset], {TypeKind::BigInt}).value_or(Value{}) : Value{};
    const auto skipped =
        static_cast<size_t>(isNull(skippedValue) ? 0 : std::max<int64_t>(0, std::get<int64_t>(skippedValue)));
    std::map<std::string, int> tied;
    std::map<Row, int> unmatched;
    size_t next = 0;
    for (size_t position = 0; position < std::min(one.size(), other.size()) && next < answer.size(); ++position) {
        ++tied[key(one[position])];
        for (const auto& [row, change] : {std::pair(one[position], 1), std::pair(other[position], -1)}) {
            const int balance = unmatched[row] += change;
            if (balance == 0)
                unmatched.erase(row);
        }
        if (!unmatched.empty())
            continue;
        while (next < answer.size() && skipped + next <= position && tied[key(answer[next])]-- > 0)
            ++next;
        if (next < answer.size() && skipped + next <= position)
            break;
        tied.clear();
    }
    if (next == answer.size())
        return std::nullopt;
    return fmt::format("row {} is {} where the source has {}", next + 1, shown(answer[next]), shown(expected[next]));
}

} // namespace rowsmith
