#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/families.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/trial.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr size_t mostFamilies = 3;
constexpr double bulkyRowBytes = 2048;

struct Regrouping {
    std::vector<int> ordinary;
    std::vector<int> bulky;
    std::vector<int> sparse;
};

Regrouping regroupingOf(const Analysis& analysis, int htable) {
    const std::vector<FamilySize>& sizes = analysis.sizes[htable].families;
    const std::vector<CellLayout>& rootCells = analysis.layout.htables[htable].nodes.front().cells;
    const double mostRows = std::ranges::max(sizes, {}, &FamilySize::rows).rows;
    Regrouping groups;
    for (int family = 0; family < std::ssize(sizes); ++family) {
        const bool holdsRoot = std::ranges::count(rootCells, family, &CellLayout::family) > 0;
        if (!holdsRoot && sizes[family].rows > 0 && sizes[family].rows * unlikeFactor <= mostRows)
            groups.sparse.push_back(family);
        else
            (bytesPerRow(sizes[family]) >= bulkyRowBytes ? groups.bulky : groups.ordinary).push_back(family);
    }
    return groups;
}

void regroup(Design& design, const Analysis& analysis, int htable, const Regrouping& groups) {
    const std::vector<Node>& nodes = analysis.layout.htables[htable].nodes;
    std::vector<Family>& families = design.htables[htable].families;
    std::vector<Family> regrouped;
    for (const std::vector<int>* group : {&groups.ordinary, &groups.bulky}) {
        if (group->empty())
            continue;
        Design folded{.htables = {{.families = families}}};
        foldFamilies(folded, 0, *group);
        regrouped.push_back(std::move(folded.htables.front().families[group->front()]));
    }
    families = std::move(regrouped);
    for (int node = 1; node < std::ssize(nodes); ++node) {
        const auto leaves = [&](const CellLayout& cell) { return std::ranges::count(groups.sparse, cell.family) > 0; };
        if (std::ranges::any_of(nodes[node].cells, leaves))
            rehouse(design, analysis, {htable, node});
    }
}

std::vector<Remedy> remedies(const Analysis& analysis, int htable) {
    const Regrouping groups = regroupingOf(analysis, htable);
    const auto named = [&](const std::vector<int>& families) {
        std::vector<std::string> names;
        names.reserve(families.size());
        for (const int family : families)
            names.push_back(familyText(analysis.layout, htable, family));
        return listed(names, 3);
    };
    std::vector<Remedy> found;
    if (!groups.ordinary.empty() && !(groups.bulky.empty() && groups.sparse.empty())) {
        std::vector<std::string> steps{"Put the small columns in one family"};
        if (!groups.bulky.empty())
            steps.push_back(fmt::format("keep {} apart", named(groups.bulky)));
        if (!groups.sparse.empty())
            steps.push_back(fmt::format("give {} an HTable of its own", named(groups.sparse)));
        found.push_back({listed(steps), [=, &analysis](Design& design) { regroup(design, analysis, htable, groups); }});
    }
    found.push_back(foldingAllFamilies(analysis, htable));
    return found;
}

void check(Inspection& inspection) {
    for (const int index : inspection.htables()) {
        const HTableLayout& htable = inspection.layout.htables[index];
        if (htable.families.size() <= mostFamilies)
            continue;
        const HTableTraffic& traffic = inspection.traffic().htables[index];
        std::string message = fmt::format("{} has {} column families, where three is the most that is advised.",
                                          htable.name, htable.families.size());
        const auto stores = [&](const Reading& reading) {
            return familiesRead(inspection.layout, *reading.access).size();
        };
        if (const auto widest = std::ranges::max_element(traffic.reads, {}, stores);
            widest != traffic.reads.end() && stores(*widest) > 1)
            message += fmt::format(" {} opens {} stores, one for each family that it reads.",
                                   inspection.statements()[widest->statement].name, stores(*widest));
        const std::optional<Trial> trial =
            traffic.any() ? bestTrial(inspection, remedies(inspection.analysis, index), index) : std::nullopt;
        if (trial && (trial->pays() || trial->harms()))
            message += " " + verdictText(inspection, *trial);
        Finding& finding = inspection.raise(trial && trial->harms() ? Severity::Note : Severity::Warning,
                                            inspection.aboutHTable(index), std::move(message));
        finding.effect = trial ? inspection.traffic().share(trial->saving()) : 0;
        finding.remedies = [index](const Analysis& analysis) { return remedies(analysis, index); };
    }
}

} // namespace

Rule familyCountRule() {
    return {{.id = "family-count",
             .paperNumber = "2.1",
             .severity = Severity::Warning,
             .title = "Too many column families",
             .explanation =
                 "Each family is a store of its own, with its own files, and a read pays for each one that it opens. "
                 "The families of a region also share its memory and its split points. The paper's reason, that one "
                 "flush flushes them all, no longer holds: HBase 2 flushes only the large ones.",
             .when = "When an HTable has more than three families. A note instead if the estimate shows that the "
                     "workload is faster with them than with fewer.",
             .remedy = "Keep in one family what is read together, large values in a second, and rare rows in an HTable "
                       "of their own."},
            check};
}

} // namespace rowsmith
