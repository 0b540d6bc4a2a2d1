#pragma once

#include "tests/support/random_database.h"

#include <string>
#include <vector>

namespace rowsmith::testing {

/// A statement and the comment lines under it.
struct Case {
    int line = 0;
    std::string sql;
    Row parameters;       ///< From "--? 1 | a".
    std::string expected; ///< The other lines: "--> a row", "--! an error" or "--= what the planner is told".
};

/// A file in cases/, whose name starts with its dialect. Blank lines part it: first comes a script that makes the
/// tables and their rows, and then the cases.
struct CaseFile {
    std::string script;
    Database database;
    std::vector<Case> cases;
};

CaseFile readCaseFile(const std::string& name);

/// The rows as "-->" lines.
std::string rowLines(const std::vector<Row>& rows);

} // namespace rowsmith::testing
