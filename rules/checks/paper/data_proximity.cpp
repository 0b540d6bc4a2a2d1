#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/tailoring.h"
#include "rules/checks/support/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace rowsmith {
namespace {

/// A query with less of the workload's time is not worth an edit, so none is tried out for it.
constexpr double weightyShare = 0.05;

std::vector<Remedy> remedies(const Analysis& analysis, int statement) {
    std::vector<Remedy> found = mergesFor(analysis, statement);
    for (const Access& access : analysis.plans[statement].read.accesses) {
        const std::vector<int> families = familiesRead(analysis.layout, access);
        if (families.size() < 2)
            continue;
        const HTableLayout& htable = analysis.layout.htables[access.htable];
        std::vector<std::string> names;
        names.reserve(families.size());
        for (const int family : families)
            names.push_back(htable.families[family].name);
        found.push_back({fmt::format("Merge families {} of {}", listed(names), htable.name),
                         [families, index = access.htable](Design& design) { foldFamilies(design, index, families); }});
    }
    return found;
}

bool joinsInClient(const BoundStatement& query, const ReadPlan& plan) {
    const auto together = [&](const Link& link) {
        return std::ranges::any_of(plan.accesses, [&](const Access& access) {
            return std::ranges::count(access.feeds, link.from, &Feed::use) > 0 &&
                   std::ranges::count(access.feeds, link.to, &Feed::use) > 0;
        });
    };
    return !std::ranges::all_of(query.links, together);
}

/// Empty if all that the query reads lies together.
std::string distanceText(const Layout& layout, const Plan& plan) {
    if (joinsInClient(*plan.statement, plan.read)) {
        std::vector<std::string> names;
        for (const Access& access : plan.read.accesses) {
            if (std::ranges::count(names, layout.htables[access.htable].name) == 0)
                names.push_back(layout.htables[access.htable].name);
        }
        return fmt::format("reads {}{} and joins the rows in the client, with {}", listed(names),
                           names.size() == 1 ? " more than once" : "",
                           counted(std::round(plan.cost.rpcs), "round trip"));
    }
    for (const Access& access : plan.read.accesses) {
        if (layout.htables[access.htable].families.size() < 2)
            continue;
        if (const size_t families = familiesRead(layout, access).size(); families > 1)
            return fmt::format("reads {} families of {}, each a store with its own files", families,
                               layout.htables[access.htable].name);
    }
    return {};
}

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    for (int index = 0; index < std::ssize(traffic.statements); ++index) {
        const Plan& plan = inspection.analysis.plans[index];
        // A join with the SQL side, or after a search, is what the design asks for.
        if (plan.write || plan.read.accesses.empty() || !std::ranges::all_of(plan.read.accesses, &Access::readsHTable))
            continue;
        const std::string distance = distanceText(inspection.layout, plan);
        if (distance.empty())
            continue;
        const double share = traffic.share(traffic.statements[index].ms);
        const std::optional<Trial> trial =
            share >= weightyShare ? bestTrial(inspection, remedies(inspection.analysis, index)) : std::nullopt;
        const bool pays = trial && trial->pays() && traffic.share(trial->saving()) >= weightyShare;
        std::string message =
            fmt::format("{} {}. It takes {}, which is {} of the workload's time.", inspection.statements()[index].name,
                        distance, durationText(plan.cost.ms), percentText(share));
        if (trial && pays == trial->pays())
            message += " " + verdictText(inspection, *trial);
        Finding& finding =
            inspection.raise(pays ? Severity::Warning : Severity::Note,
                             inspection.aboutStatement(index, plan.read.accesses.front().htable), std::move(message));
        finding.effect = pays ? traffic.share(trial->saving()) : share;
        finding.remedies = [index](const Analysis& analysis) {
            std::vector<Remedy> all = remedies(analysis, index);
            std::ranges::move(keysFor(analysis, *analysis.plans[index].statement), std::back_inserter(all));
            return all;
        };
    }
}

} // namespace

Rule dataProximityRule() {
    return {{.id = "data-proximity",
             .paperNumber = "1.1",
             .severity = Severity::Warning,
             .title = "Data that is read together lies apart",
             .explanation = "HBase has no joins. A statement that needs two HTables makes the client read one, then "
                            "the other, and match the rows itself; one that needs two families opens two sets of "
                            "files. What is read together is cheapest in one family, or in neighbouring rows.",
             .when = "For each query that joins HTables in the client or reads several families. A warning if the "
                     "estimate shows that storing them together pays once the extra writes are counted; otherwise a "
                     "note, which says so if the design is better as it is.",
             .remedy = "Copy what the query needs into the HTable that it reads first, or merge the families."},
            check};
}

} // namespace rowsmith
