#pragma once

#include "app/export/java/expression_code.h"
#include "app/export/java/read_code.h"

#include <string>
#include <vector>

namespace rowsmith::javagen {

struct SelectCode {
    std::vector<std::string> lines; ///< Java statements that tell the Query how to join, filter, group, sort and limit.
    std::vector<Type> results;
};

/// Throws Unsupported for more than one SELECT over tables in inner and left joins.
SelectCode selectCode(const Schema& schema, const BoundStatement& statement, const ReadCode& read,
                      const ExpressionCode& expressions);

} // namespace rowsmith::javagen
