#include "tests/hbase/comparison.h"

#include "tests/lsm/support.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace rowsmith::lsm {
namespace {

constexpr std::string_view reverseGroup = "reverse scans";

std::string describe(const Answer& answer) {
    const Counters& cost = answer.counters;
    return fmt::format("cells {}, scanned {}, filtered {}, regions {}, result bytes {}, block bytes {}, RPCs {}",
                       answer.value, cost.rowsScanned, cost.rowsFiltered, cost.regions, cost.resultBytes,
                       cost.blockBytes, cost.rpcs);
}

} // namespace

Comparison::Comparison(const Script& script, const std::filesystem::path& answersOfHBase) {
    const ScratchFolder folder;
    Store store(folder.path(), {.durability = Durability::Scratch});
    std::ifstream answers(answersOfHBase);
    for (const Script::Step& step : script.steps()) {
        const Answer ours = step.run(store);
        if (step.group.empty())
            continue;
        std::string line;
        if (!std::getline(answers, line))
            throw std::runtime_error(answersOfHBase.string() + " has too few answers");
        judge(step, ours, Answer::parse(line));
    }
    for (const auto& [group, tally] : groups)
        if (group != reverseGroup && tally.sameBlockBytes * 100 < tally.costed * 95)
            failures.push_back(group + ": fewer than 95% have HBase's block bytes");
}

void Comparison::judge(const Script::Step& step, const Answer& ours, const Answer& theirs) {
    Tally& tally = groups[step.group];
    ++tally.steps;
    bool same = ours.value == theirs.value;
    bool close = same;
    tally.sameCells += same ? 1 : 0;
    if (step.comparesCost) {
        const Counters& a = ours.counters;
        const Counters& b = theirs.counters;
        const bool sameRows = a.rowsScanned == b.rowsScanned && a.rowsFiltered == b.rowsFiltered &&
                              a.regions == b.regions && a.resultBytes == b.resultBytes;
        const auto [fewer, more] = std::minmax(a.blockBytes, b.blockBytes);
        // A block runs over its nominal size by up to one cell.
        const bool closeBlocks = step.group == reverseGroup ? more * 4 <= fewer * 5
                                                            : more - fewer <= b.regions * step.blockPerStore * 11 / 10;
        close &= sameRows && closeBlocks && std::abs(a.rpcs - b.rpcs) <= std::max(b.regions, b.rpcs / 20);
        same &= sameRows && fewer == more && a.rpcs == b.rpcs;
        ++tally.costed;
        tally.sameRowCounters += sameRows ? 1 : 0;
        tally.sameBlockBytes += fewer == more ? 1 : 0;
        tally.sameRpcs += a.rpcs == b.rpcs ? 1 : 0;
    }
    if (!same)
        (close ? differences : failures)
            .push_back(fmt::format("{:.600}\n  engine: {}\n  HBase:  {}", step.line, describe(ours), describe(theirs)));
}

std::string Comparison::table() const {
    std::string text = "| | Answers | Same cells | Same rows, regions and result bytes | Same block bytes | Same RPCs "
                       "|\n|---|---|---|---|---|---|\n";
    for (const auto& [group, tally] : groups) {
        text += fmt::format("| {} | {} | {} |", group, tally.steps, tally.sameCells);
        for (const int count : {tally.sameRowCounters, tally.sameBlockBytes, tally.sameRpcs})
            text += tally.costed > 0 ? fmt::format(" {} |", count) : " |";
        text += '\n';
    }
    return text;
}

} // namespace rowsmith::lsm
