#pragma once

#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

enum class Aspect { Tables, PrimaryKeys, ForeignKeys, Constraints, Others };

template <>
struct EnumNames<Aspect> {
    static constexpr std::array values{"tables", "primary keys", "foreign keys", "constraints", "others"};
};

/// Missing is what the design neither stores nor leaves behind on purpose, and comes with an error.
enum class Fate { Kept, Replaced, Application, LeftBehind, Missing };

template <>
struct EnumNames<Fate> {
    static constexpr std::array values{"kept", "replaced", "application", "left behind", "missing"};
};

/// What becomes of one thing in the source. The texts are plain.
struct ReportEntry {
    Aspect aspect = Aspect::Tables;
    std::string kind; ///< "table", "column", "primary key", "foreign key", "unique", "check", "index", "view", ...
    std::string name;
    int table = -1;
    Fate fate = Fate::Kept;
    std::string detail; ///< What keeps or replaces it, or what the application must now do.
};

struct ConversionReport {
    std::vector<ReportEntry> entries; ///< By aspect, and within one in the source's order.

    int count(Aspect aspect, Fate fate) const;
};

/// Accounts for everything in the source.
ConversionReport reportConversion(const Analysis& analysis);

/// "4 kept, 2 replaced, 11 now the application's job"
std::string aspectSummary(const ConversionReport& report, Aspect aspect);

} // namespace rowsmith
