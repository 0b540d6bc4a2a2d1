#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

struct Statement {
    std::string name; ///< Unique in the workload.
    std::string sql;
    double rate = 1;                ///< Executions a second.
    std::string transaction;        ///< Statements with the same one are atomic together in the source.
    std::optional<double> sourceMs; ///< The mean time on the source, where a log gave it.

    bool operator==(const Statement&) const = default;
};

struct Workload {
    std::vector<Statement> statements;

    bool operator==(const Workload&) const = default;
};

} // namespace rowsmith
