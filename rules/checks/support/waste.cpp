#include "rules/checks/support/waste.h"

#include "model/wording.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/tailoring.h"
#include "rules/patterns/outside_edits.h"
#include "rules/patterns/search_ideas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace rowsmith {
namespace {

constexpr double wastefulRatio = 2;
constexpr double graveRatio = 10;
constexpr double graveRows = 200;
constexpr double graveMs = 10;
constexpr double graveShare = 0.01;

Waste wasteOf(const Analysis& analysis, const Reading& reading) {
    const Access& access = *reading.access;
    const Node& node = analysis.layout.node(reading.node());
    const std::vector<NodeSize>& sizes = analysis.sizes[access.htable].nodes;
    // A scan passes over every child that is nested in the rows it reads.
    const double perRow = sizes[reading.node().node].instances / std::max(1.0, sizes[node.rowNode].instances);
    double kept = 0;
    for (const Feed& feed : access.feeds)
        kept = std::max(kept, feed.rows);
    const double scanned = access.cost.rowsScanned * (access.kind == AccessKind::FullScan ? std::max(1.0, perRow) : 1);
    return {reading, std::max(scanned, kept), std::max(1.0, std::min(kept, reading.plan->rows))};
}

bool isWasteful(const Waste& waste) {
    // Each bucket of a salt gives a page of rows, and salt-fan-out speaks of those.
    const double pages = waste.reading.access->paged ? waste.reading.access->buckets : 1;
    return waste.scanned >= wastefulRatio * waste.needed * pages;
}

/// A write may waste rows in several of its lookups, and then needs a key for each.
std::vector<Remedy> remedies(const Analysis& analysis, const Reading& worst) {
    std::vector<Remedy> found = keysFor(analysis, *worst.query);
    std::set<const BoundStatement*> served{worst.query};
    std::optional<Remedy> all;
    for (const Reading& reading : readingsOf(analysis, worst.statement)) {
        if (found.empty() || !isWasteful(wasteOf(analysis, reading)) || !served.insert(reading.query).second)
            continue;
        if (const std::vector<Remedy> more = keysFor(analysis, *reading.query); !more.empty())
            all = followedBy(all.value_or(found.front()), more.front());
    }
    if (all)
        found.push_back(*all);
    // A search engine is one more server to run, so it is offered only where keys cannot do the job.
    const TableUse& use = worst.query->uses[worst.access->feeds.front().use];
    const std::vector<int> columns = searchColumnsFor(analysis.schema(), use);
    if (!columns.empty() && (found.empty() || seeksKeywords(use))) {
        found.push_back({fmt::format("Put {} into a search index",
                                     listed(analysis.schema().tables[use.table].columnNames(columns))),
                         [&analysis, table = use.table, columns](Design& design) {
                             addSearchColumns(design, analysis.layout, -1, table, columns);
                         }});
    }
    return found;
}

} // namespace

std::string Waste::text(const Layout& layout) const {
    return fmt::format("reads {} of {} to use {}{}", counted(scanned, "row"),
                       layout.htables[reading.access->htable].name, countText(std::round(needed)),
                       reading.lookup ? " while finding where to write" : "");
}

std::optional<Waste> worstWaste(Inspection& inspection, int statement, Scans scans) {
    std::optional<Waste> worst;
    for (const Reading& reading : inspection.traffic().statements[statement].reads) {
        if ((reading.access->kind == AccessKind::FullScan) != (scans == Scans::Full))
            continue;
        const Waste waste = wasteOf(inspection.analysis, reading);
        if (isWasteful(waste) && (!worst || reading.ms() > worst->reading.ms()))
            worst = waste;
    }
    return worst;
}

bool isGrave(Inspection& inspection, const Waste& waste) {
    const double ms = waste.reading.ms();
    return waste.scanned >= graveRows && waste.scanned >= graveRatio * waste.needed &&
           (ms >= graveMs || inspection.traffic().share(ms) >= graveShare);
}

void raiseWaste(Inspection& inspection, const Waste& waste, Severity severity, std::string message) {
    const Reading& reading = waste.reading;
    Finding& finding = inspection.raise(severity, inspection.aboutStatement(reading.statement, reading.access->htable),
                                        std::move(message));
    finding.effect = inspection.traffic().share(reading.ms());
    finding.remedies = [reading](const Analysis& analysis) { return remedies(analysis, reading); };
}

} // namespace rowsmith
