#pragma once

#include "tests/hbase/script.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace rowsmith::lsm {

/// How the engine's answers to a script stand against HBase's.
struct Comparison {
    struct Tally {
        int steps = 0;
        int sameCells = 0;
        int costed = 0;
        int sameRowCounters = 0; ///< Rows scanned and filtered, regions and result bytes.
        int sameBlockBytes = 0;
        int sameRpcs = 0;
    };

    /// Runs a prepared script on a new store.
    Comparison(const Script& script, const std::filesystem::path& answersOfHBase);

    /// In Markdown.
    std::string table() const;

    std::map<std::string, Tally> groups;
    std::vector<std::string> differences; ///< Within the bounds of docs/accuracy.md.
    std::vector<std::string> failures;    ///< Beyond them.

private:
    void judge(const Script::Step& step, const Answer& ours, const Answer& theirs);
};

} // namespace rowsmith::lsm
