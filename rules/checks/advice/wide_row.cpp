#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/wide_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr double wideRowBytes = 10 * mebibyte;
constexpr double secondsPerDay = 86400;
constexpr double horizonDays = 5 * 365;
/// A parent with this many times the mean number of children keeps drawing them, even as new parents arrive.
constexpr double lastingSkew = 100;

bool keyBoundsChildren(const Layout& layout, NodeRef ref) {
    const std::vector<int> fields = ownFields(layout, ref);
    return std::ranges::all_of(fields, [&](int field) {
        const Type& type = layout.node(ref).field(field).codec.column->type;
        return type.kind == TypeKind::Boolean || !type.labels.empty();
    });
}

bool expires(const Layout& layout, NodeRef ref) {
    return std::ranges::all_of(layout.node(ref).cells, [&](const CellLayout& cell) {
        return layout.htables[ref.htable].families[cell.family].settings.ttlSeconds > 0;
    });
}

/// The bytes that the fullest row gains in a day, or 0 if something bounds it.
double dailyGrowth(Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    const NodeSize& size = inspection.analysis.sizes[ref.htable].nodes[ref.node];
    const TableTraffic& child = inspection.traffic().tables[node.table];
    const double added = child.inserts - child.deletes;
    if (added <= 0 || size.instances <= 0 || node.kind == MemberKind::Pivot || keyBoundsChildren(layout, ref) ||
        expires(layout, ref))
        return 0;
    const double childBytes = fullestBytes(inspection.analysis, ref) / size.mostPerRow;
    const double newParents = inspection.traffic().tables[layout.node({ref.htable, node.parent}).table].inserts;
    if (newParents > 0 && added / newParents * childBytes < wideRowBytes &&
        size.mostPerRow < lastingSkew * std::max(1.0, size.perParent))
        return 0;
    // The skew of new rows can be declared even while there are too few rows to show it.
    const double declared = node.linkColumns.size() == 1
                                ? layout.table(node).column(node.linkColumns.front()).facts.topShare.value_or(0)
                                : 0;
    return added * secondsPerDay * std::clamp(size.mostPerRow / size.instances, declared, 1.0) * childBytes;
}

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const NodeRef ref : inspection.nodes()) {
        if (!isNestedChild(layout, ref))
            continue;
        const NodeSize& size = inspection.analysis.sizes[ref.htable].nodes[ref.node];
        const double bytes = size.instances > 0 ? fullestBytes(inspection.analysis, ref) : 0;
        const double growth = dailyGrowth(inspection, ref);
        if (bytes <= wideRowBytes && growth <= 0)
            continue;
        std::string message = fmt::format("The fullest row of {} holds {} of {} ({}), where the mean is {}.",
                                          layout.htables[ref.htable].name, counted(std::round(size.mostPerRow), "row"),
                                          layout.node(ref).alias, bytesText(bytes), countText(size.perParent));
        message += growth > 0
                       ? fmt::format(" Nothing bounds it: it gains {} a day, and a row cannot be split across regions.",
                                     bytesText(growth))
                       : " A row cannot be split across regions, and is read whole into the server's memory.";
        Finding& finding =
            inspection.raise(bytes + growth * horizonDays > wideRowBytes ? Severity::Warning : Severity::Note,
                             inspection.aboutNode(ref), std::move(message));
        finding.effect = inspection.traffic().share(inspection.traffic().htables[ref.htable].ms);
        finding.remedies = [ref](const Analysis& analysis) { return narrowingRow(analysis, ref); };
    }
}

} // namespace

Rule wideRowRule() {
    return {
        {.id = "wide-row",
         .severity = Severity::Warning,
         .title = "Rows that grow too wide",
         .explanation = "A row is never split between regions, and a read of it is built whole in the server's memory. "
                        "Children nested in their parent's row are cheap while they are few, but the fullest row "
                        "decides, not the average one.",
         .when = "When the fullest row holds over 10 MiB of one child, or when the workload adds children with nothing "
                 "to bound them and that size is less than five years away; further off it is a note. Quiet where "
                 "deletes, a TTL or the child's key bound the row, or where parents are added in step with children.",
         .remedy = "Give each child a row of its own, under its parent's key."},
        check};
}

} // namespace rowsmith
