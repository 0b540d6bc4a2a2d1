#pragma once

#include "model/progress.h"
#include "rules/query/bound_statement.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace rowsmith {

/// Runs a bound statement's SQL in SQLite, with the source's decimals, collations and functions, on the rows that it
/// is given. The schema and the statement must outlive it.
class Evaluator {
public:
    Evaluator(const Schema& schema, const BoundStatement& statement, const Progress& progress = {});
    Evaluator(Evaluator&&) noexcept;
    ~Evaluator();

    /// One for each of the statement's parameters. Throws InputError for a value that its place cannot take.
    /// `now` is the present time in microseconds since 1970, and also seeds random values: two evaluators that get the
    /// same agree on them. Without it the clock is read.
    void setParameters(std::span<const Value> parameters, std::optional<int64_t> now = {});

    /// The value of each of the statement's operands. The present time stays the same until the parameters are set
    /// again.
    std::vector<Value> operands();

    /// Takes the use's columns from a whole Row of its table.
    void add(int use, const Row& row);

    /// Forgets the rows.
    void clear();

    /// The answer on the rows added so far, fitted to the result types. Throws InputError where the source would fail,
    /// as on a division by zero.
    std::vector<Row> result();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rowsmith
