#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr double largeBytes = 4096;
constexpr double crowdingShare = 0.9;

void checkCrowding(Inspection& inspection, NodeRef ref, int index, double bytes) {
    const Layout& layout = inspection.layout;
    const CellLayout& cell = layout.node(ref).cells[index];
    const HTableSize& size = inspection.analysis.sizes[ref.htable];
    const double share =
        size.nodes[ref.node].instances * size.nodes[ref.node].cellBytes[index] / size.families[cell.family].bytes;
    double with = 0;
    double without = 0;
    const Reading* worst = nullptr;
    for (const Reading& reading : inspection.traffic().htables[ref.htable].reads) {
        if (std::ranges::count(reading.access->cells, CellRef{ref.node, index}) > 0) {
            with += reading.rate;
        } else if (std::ranges::count(familiesRead(layout, *reading.access), cell.family) > 0) {
            without += reading.rate;
            worst = !worst || reading.ms() > worst->ms() ? &reading : worst;
        }
    }
    if (share < crowdingShare || without <= with)
        return;
    const std::string& column = cell.codec.column->name;
    const std::string message =
        fmt::format("{} is about {} a value, and makes up {} of family {} of {}. {} does not want it, but shares its "
                    "blocks and its room in the cache.",
                    column, bytesText(bytes), percentText(share), layout.htables[ref.htable].families[cell.family].name,
                    layout.htables[ref.htable].name, inspection.statements()[worst->statement].name);
    Finding& finding = inspection.raise(Severity::Warning, inspection.aboutCell(ref, cell), message);
    finding.effect = inspection.traffic().share(worst->ms());
    finding.remedies = [=, moved = cell.column](const Analysis& analysis) {
        return std::vector<Remedy>{
            {fmt::format("Move {} to a family of its own", column),
             [=, &analysis](Design& design) { moveColumns(design, analysis.layout, ref, {moved}, -1); }}};
    };
}

void checkMob(Inspection& inspection, NodeRef ref, const CellLayout& cell, double bytes) {
    const HTableLayout& htable = inspection.layout.htables[ref.htable];
    const FamilySettings& settings = htable.families[cell.family].settings;
    if (settings.mob || bytes < settings.mobThreshold)
        return;
    const std::string message = fmt::format("{} is about {} a value in {}, and every compaction copies all of it. A "
                                            "MOB family keeps such values in files apart.",
                                            cell.codec.column->name, bytesText(bytes), htable.name);
    inspection.raise(Severity::Note, inspection.aboutCell(ref, cell), message, "mob").remedies =
        [ref, family = cell.family](const Analysis&) {
            return std::vector{changingFamily("Make it a MOB family", ref.htable, family,
                                              [](FamilySettings& changed) { changed.mob = true; })};
        };
}

void check(Inspection& inspection) {
    for (const NodeRef ref : inspection.nodes()) {
        const Node& node = inspection.layout.node(ref);
        const NodeSize& size = inspection.analysis.sizes[ref.htable].nodes[ref.node];
        for (int index = 0; index < std::ssize(node.cells) && size.valueBytes >= largeBytes / 10; ++index) {
            const CellLayout& cell = node.cells[index];
            const double bytes = cell.column < 0 ? 0 : inspection.statistics(node.table, cell.column).width;
            if (bytes >= largeBytes && cell.pivotPrefix.empty() && size.instances > 0) {
                checkCrowding(inspection, ref, index, bytes);
                checkMob(inspection, ref, cell, bytes);
            }
        }
    }
}

} // namespace

Rule largeValueRule() {
    return {{.id = "large-value",
             .severity = Severity::Warning,
             .title = "Large values in the way",
             .explanation =
                 "A family's cells lie side by side in blocks. Large values between small ones crowd the small ones "
                 "out of the cache and make scans walk past them, and compactions copy them again and again.",
             .when = "A warning when values of 4 KiB or more make up nine tenths of a family that is mostly read "
                     "without them. A note for values of 100 KiB or more in a family that is not a MOB family.",
             .remedy = "Give the large column a family of its own; from 100 KiB, make that a MOB family."},
            check};
}

} // namespace rowsmith
