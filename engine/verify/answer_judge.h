#pragma once

#include "engine/sql/evaluator.h"
#include "model/row_source.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// Holds a read's answers against those of its SQL on all the source's rows. What it is given must outlive it.
class AnswerJudge {
public:
    AnswerJudge(const Schema& schema, const BoundStatement& statement, const RowSource& rows, const Progress& progress);

    /// The source's answer. Throws InputError where the source fails.
    std::vector<Row> expected(const Row& parameters, int64_t now);

    /// How the answer is wrong, or nothing if SQL allows it: rows that tie may come in any order, and a LIMIT may keep
    /// any of them.
    std::optional<std::string> judge(const std::vector<Row>& answer, const std::vector<Row>& expected,
                                     const Row& parameters, int64_t now);

private:
    struct Variant {
        BoundStatement statement;
        std::optional<Evaluator> evaluator;
    };

    std::vector<Row> evaluate(Variant& variant, const Row& parameters, int64_t now);
    std::string rowKey(const Row& row) const;

    const Schema& schema_;
    const RowSource& rows_;
    const Progress& progress_;
    Variant plain_;
    std::array<Variant, 2> unlimited_; ///< With ties broken one way, and then the other.
};

} // namespace rowsmith
