#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

bool fansOut(const Reading& reading) {
    return reading.access->buckets > 1 && (reading.access->kind != AccessKind::FullScan || reading.access->paged);
}

std::vector<Remedy> remedies(const Analysis& analysis, int htable, int known) {
    const Node& root = analysis.layout.node({htable, 0});
    std::vector<Remedy> found;
    if (known > 0) {
        std::vector<std::string> names;
        names.reserve(known);
        for (int field = 0; field < known; ++field)
            names.push_back(fieldName(analysis.layout, analysis.layout.htables[htable], 0, root.field(field)));
        found.push_back({fmt::format("Compute the salt from {} alone", listed(names)),
                         [=, buckets = root.key.salt.buckets](Design& design) {
                             design.htables[htable].key.salt = {buckets, known};
                         }});
    }
    found.push_back(removingSalt(htable));
    return found;
}

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    for (const int htable : inspection.htables()) {
        const Node& root = inspection.layout.node({htable, 0});
        const Reading* worst = nullptr;
        std::vector<std::string> names;
        double ms = 0;
        int known = root.key.salt.parts;
        for (const Reading& reading : traffic.htables[htable].reads) {
            if (!fansOut(reading))
                continue;
            worst = !worst || reading.ms() > worst->ms() ? &reading : worst;
            ms += reading.ms();
            known = std::min(known, static_cast<int>(reading.access->matches.size()));
            if (const std::string& name = inspection.statements()[reading.statement].name;
                std::ranges::count(names, name) == 0)
                names.push_back(name);
        }
        if (!worst)
            continue;
        const HTableLoad& load = traffic.load.htables[htable];
        const bool earns = load.newRows > 0 && leadsWithRisingValue(inspection.analysis, {htable, 0});
        const std::string gain =
            earns ? fmt::format("In return, the busiest region takes {} of the {} a second, and not all of them.",
                                percentText(load.hottestInsertShare), counted(load.newRows, "new row"))
                  : "The workload has no hot region for this salt to cure.";
        const std::string message = fmt::format(
            "{} must read all {} buckets of {} and merge the rows, which takes {}{} and {}. {}", listed(names, 4),
            root.key.salt.buckets, inspection.layout.htables[htable].name,
            names.size() > 1 ? inspection.statements()[worst->statement].name + " " : "",
            counted(std::round(worst->access->cost.rpcs), "round trip"), durationText(worst->access->cost.ms), gain);
        Finding& finding =
            inspection.raise(earns ? Severity::Note : Severity::Warning, inspection.aboutKey({htable, 0}), message);
        finding.effect = traffic.share(ms);
        finding.remedies = [=](const Analysis& analysis) { return remedies(analysis, htable, known); };
    }
}

} // namespace

Rule saltFanOutRule() {
    return {{.id = "salt-fan-out",
             .severity = Severity::Warning,
             .title = "Reads that visit every bucket of a salt",
             .explanation = "A salt is a byte in front of the key that deals rows out to buckets. A read that knows "
                            "all the parts that the salt is computed from goes to one bucket. Any other must scan "
                            "every bucket and merge the results.",
             .when = "When a statement must read every bucket. A note, with what the salt gains, if it spreads the new "
                     "rows of a rising key; otherwise a warning. Quiet for a scan that reads everything anyway.",
             .remedy = "Compute the salt from only the parts that reads know, or remove it."},
            check};
}

} // namespace rowsmith
