#pragma once

#include "app/export/java/methods.h"

#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

struct JavaClass {
    std::string source;
    std::vector<javagen::Method> methods; ///< One for each statement of the workload.
};

/// A data-access class for the stock HBase client. Throws InputError for a design whose bytes it cannot write.
JavaClass javaClass(const Analysis& analysis, const std::string& className);

/// The methods that the class has, or would have, one statement at a time. The analysis must outlive it.
class JavaMethods {
public:
    explicit JavaMethods(const Analysis& analysis);

    /// Where there is no method, its gap says why.
    javagen::Method methodFor(const Statement& statement, const Plan& plan);

private:
    const Analysis& analysis_;
    javagen::Names members_;
    std::optional<javagen::Declarations> declarations_;
    std::string refusal_; ///< Why there are no declarations.
};

} // namespace rowsmith
