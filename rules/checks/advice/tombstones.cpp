#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr double secondsPerDay = 86400;

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    for (const int htable : inspection.htables()) {
        const std::vector<Reading>& reads = traffic.htables[htable].reads;
        const auto head = std::ranges::find_if(reads, [&](const Reading& reading) {
            const TableTraffic& table = traffic.tables[inspection.layout.node(reading.node()).table];
            return reading.access->paged && table.inserts > 0 && 2 * table.deletes >= table.inserts;
        });
        if (head == reads.end())
            continue;
        const double deletes = traffic.tables[inspection.layout.node(head->node()).table].deletes;
        const std::string message =
            fmt::format("{} is used like a queue: {} are deleted a day, and stay in its files until a major "
                        "compaction. {} must step over those in its range, which its estimate does not count.",
                        inspection.layout.htables[htable].name, counted(deletes * secondsPerDay, "row"),
                        inspection.statements()[head->statement].name);
        inspection.raise(Severity::Note, inspection.aboutHTable(htable), message).effect = traffic.share(head->ms());
    }
}

} // namespace

Rule tombstonesRule() {
    return {{.id = "tombstones",
             .severity = Severity::Note,
             .title = "Scans over deleted rows",
             .explanation = "A delete removes nothing at first: it writes a marker, and the row and its marker stay "
                            "until a major compaction, by default once a week. A scan steps over all of them, so a "
                            "table that is used as a queue gets slower by the hour.",
             .when = "When the workload deletes at least half as many rows as it inserts, and scans the same HTable "
                     "for its first few rows.",
             .remedy = "Start each scan after the last row that was taken, or compact the HTable more often."},
            check};
}

} // namespace rowsmith
