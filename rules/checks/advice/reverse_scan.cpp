#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/tailoring.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace rowsmith {
namespace {

constexpr double costlyShare = 0.1;

std::vector<Remedy> remedies(const Analysis& analysis, const Reading& reading) {
    const Layout& layout = analysis.layout;
    const NodeRef ref = reading.node();
    const Node& node = layout.node(ref);
    const EarlyStop& stop = *reading.query->earlyStop;
    std::vector<int> fields;
    for (int field = reading.access->orderField;
         field < std::ssize(node.key.fields) && fields.size() < stop.order.size(); ++field) {
        if (!node.field(field).isConstant())
            fields.push_back(field);
    }
    std::vector<Remedy> found;
    if (!fields.empty()) {
        const Codec& first = node.field(fields.front()).codec;
        found.push_back({fmt::format("Make {} {} in the key of {}", first.column->name,
                                     first.descending ? "ascending" : "descending", layout.htables[ref.htable].name),
                         [=, &layout](Design& design) {
                             for (const int field : fields)
                                 editablePart(design, layout, ref, field).descending ^= true;
                         }});
    }
    std::ranges::move(keysFor(analysis, *reading.query), std::back_inserter(found));
    return found;
}

double forwardRows(const HTableTraffic& traffic, const Reading& backward) {
    double rows = 0;
    for (const Reading& reading : traffic.reads) {
        const Access& access = *reading.access;
        if (access.paged && !access.reverse && access.orderField == backward.access->orderField)
            rows += reading.rate * access.cost.rowsScanned;
    }
    return rows;
}

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    const HardwareProfile& hardware = inspection.analysis.scenario->hardware;
    for (const StatementTraffic& statement : traffic.statements) {
        const auto reading =
            std::ranges::find_if(statement.reads, [](const Reading& each) { return each.access->reverse; });
        if (reading == statement.reads.end())
            continue;
        const Cost& cost = reading->access->cost;
        const double extraMs = cost.rowsReversed * (hardware.reverseFactor - 1) * hardware.rowScanMs;
        const bool outweighed =
            forwardRows(traffic.htables[reading->access->htable], *reading) >= reading->rate * cost.rowsReversed;
        const std::string message = fmt::format(
            "{} scans {} of {} backwards, against the order of the key {}. That adds {} to a scan of {}.{}",
            inspection.statements()[reading->statement].name, counted(cost.rowsReversed, "row"),
            inspection.layout.htables[reading->access->htable].name, keyText(inspection.layout, reading->node()),
            durationText(extraMs), durationText(cost.ms - extraMs),
            outweighed ? " Other statements read more in the key's own order." : "");
        Finding& finding =
            inspection.raise(extraMs >= costlyShare * cost.ms && !outweighed ? Severity::Warning : Severity::Note,
                             inspection.aboutStatement(reading->statement, reading->access->htable), message);
        finding.effect = traffic.share(reading->rate * extraMs);
        finding.remedies = [reading = *reading](const Analysis& analysis) { return remedies(analysis, reading); };
    }
}

} // namespace

Rule reverseScanRule() {
    return {{.id = "reverse-scan",
             .severity = Severity::Warning,
             .title = "Scans that run backwards",
             .explanation = "HBase's files are made to be read forwards. A reverse scan seeks anew for every row, and "
                            "costs about twenty times as much a row.",
             .when = "When a statement's order is the opposite of the key's. A warning if that takes a tenth of the "
                     "scan's time and more is scanned backwards than forwards; otherwise a note.",
             .remedy = "Make the key part descending."},
            check};
}

} // namespace rowsmith
