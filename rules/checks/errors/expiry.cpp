#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/families.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

namespace rowsmith {
namespace {

std::string lifeText(int seconds) {
    constexpr double day = 86400;
    return seconds >= day ? counted(seconds / day, "day") : durationText(seconds * 1000.0);
}

int lifeOf(const Layout& layout, NodeRef ref, int column) {
    const Node& node = layout.node(ref);
    const auto secondsOf = [&](const CellLayout& cell) {
        const int seconds = layout.htables[ref.htable].families[cell.family].settings.ttlSeconds;
        return seconds > 0 ? seconds : INT_MAX;
    };
    if (node.places[column].kind == ColumnPlace::Kind::Cell)
        return secondsOf(node.cells[node.places[column].index]);
    int longest = node.cells.empty() ? INT_MAX : 0;
    for (const CellLayout& cell : node.cells)
        longest = std::max(longest, secondsOf(cell));
    return longest;
}

/// Another place that keeps something of this family for longer.
std::optional<NodeRef> longerCopy(const Layout& layout, int htable, int family) {
    const int life = layout.htables[htable].families[family].settings.ttlSeconds;
    for (int index = 0; index < std::ssize(layout.htables[htable].nodes); ++index) {
        const NodeRef ref{htable, index};
        const Node& node = layout.node(ref);
        if (std::ranges::count(node.cells, family, &CellLayout::family) == 0)
            continue;
        for (const NodeRef other : layout.placements[node.table]) {
            for (int column = 0; column < std::ssize(node.places) && other != ref; ++column) {
                if (node.has(column) && layout.node(other).has(column) && lifeOf(layout, ref, column) == life &&
                    lifeOf(layout, other, column) > life)
                    return other;
            }
        }
    }
    return std::nullopt;
}

std::string updateText(Inspection& inspection, int htable, int family) {
    for (const Writing& writing : inspection.traffic().htables[htable].writes) {
        const Node& node = inspection.layout.node(writing.upkeep->node);
        const auto renewed = [&](const CellLayout& cell) {
            return std::ranges::count(writing.effect->columns, cell.column) > 0;
        };
        const auto left = [&](const CellLayout& cell) { return cell.family == family && !renewed(cell); };
        if (writing.effect->kind == StatementKind::Update && std::ranges::any_of(node.cells, renewed) &&
            std::ranges::any_of(node.cells, left)) {
            return fmt::format(" {} renews only the cells that it sets, so a row can outlive some of its columns.",
                               inspection.statements()[writing.statement].name);
        }
    }
    return {};
}

std::vector<Remedy> remedies(const Analysis& analysis, int htable, int family) {
    const auto everywhere = [](Design& design) {
        for (HTable& each : design.htables) {
            for (Family& any : each.families)
                any.settings.ttlSeconds = 0;
        }
    };
    std::vector<Remedy> found{changingFamily("Keep the data until it is deleted", htable, family,
                                             [](FamilySettings& settings) { settings.ttlSeconds = 0; })};
    const auto& nodes = analysis.layout.htables[htable].nodes;
    if (std::ranges::any_of(nodes, [&](const Node& node) { return analysis.layout.placements[node.table].size() > 1; }))
        found.push_back({"Remove every TTL in the design", everywhere});
    return found;
}

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const int htable : inspection.htables()) {
        for (int family = 0; family < std::ssize(layout.htables[htable].families); ++family) {
            const int life = layout.htables[htable].families[family].settings.ttlSeconds;
            if (life <= 0 || life == INT_MAX)
                continue;
            const std::optional<NodeRef> copy = longerCopy(layout, htable, family);
            const auto& nodes = layout.htables[htable].nodes;
            const auto inSql = std::ranges::find_if(nodes, [&](const Node& node) {
                return layout.relational.contains(node.table) &&
                       std::ranges::count(node.cells, family, &CellLayout::family) > 0;
            });
            const bool differs = copy || inSql != nodes.end();
            std::string message =
                fmt::format("In {}, {} drops each cell {} after it is written", layout.htables[htable].name,
                            familyText(layout, htable, family), lifeText(life));
            message +=
                differs
                    ? fmt::format(
                          ", but {} keeps {} for longer. A query's answer would depend on which of the two it reads.",
                          copy ? layout.htables[copy->htable].name : "the SQL database",
                          layout.table(copy ? layout.node(*copy) : *inSql).name)
                    : ", where the source keeps it until it is deleted." + updateText(inspection, htable, family);
            inspection
                .raise(differs ? Severity::Error : Severity::Warning, inspection.aboutFamily(htable, family), message)
                .remedies = [=](const Analysis& analysis) { return remedies(analysis, htable, family); };
        }
    }
}

} // namespace

Rule expiryRule() {
    return {
        {.id = "expiry",
         .severity = Severity::Error,
         .title = "Data that expires",
         .explanation = "With a TTL, HBase drops each cell once it is that old, counted from when the cell was "
                        "written. SQL keeps rows until they are deleted. An UPDATE renews only the cells that it sets, "
                        "so an old row can expire in part.",
         .when =
             "A warning for each family with a TTL: accept it if the data is meant to go. An error if a column expires "
             "in one HTable sooner than in another, because the answer then depends on which of them a query reads.",
         .remedy = "Remove the TTL, or give every copy the same one."},
        check};
}

} // namespace rowsmith
