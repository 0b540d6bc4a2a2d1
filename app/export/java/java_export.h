#pragma once

#include "app/export/java/methods.h"

#include <string>
#include <vector>

namespace rowsmith {

struct JavaClass {
    std::string source;
    std::vector<javagen::Method> methods; ///< One for each statement of the workload.
};

/// A data-access class for the stock HBase client. Throws InputError for a design whose bytes it cannot write.
JavaClass javaClass(const Analysis& analysis, const std::string& className);

/// The method that the class has, or would have, for one statement. Where there is none, its gap says why.
javagen::Method javaMethod(const Analysis& analysis, const Statement& statement, const Plan& plan);

} // namespace rowsmith
