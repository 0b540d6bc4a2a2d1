#include "rules/checks/support/families.h"

#include "model/wording.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/trial.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

std::vector<Remedy> remedies(const Analysis& analysis, int htable, int odd, int other) {
    const HTableLayout& layout = analysis.layout.htables[htable];
    // The root's first family is the HTable, so it is the other that leaves.
    const std::vector<MemberAddress>& origins = layout.nodes.front().origins;
    const int leaving = !origins.empty() && origins.front().family == odd ? other : odd;
    const std::vector<int> pair{std::min(odd, other), std::max(odd, other)};
    return {movingFamilyOut(analysis, htable, leaving),
            {fmt::format("Merge families {} and {}", layout.families[pair[0]].name, layout.families[pair[1]].name),
             [=](Design& design) { foldFamilies(design, htable, pair); }}};
}

} // namespace

std::vector<int> comparedFamilies(const Inspection& inspection, int index) {
    const HTableLayout& htable = inspection.layout.htables[index];
    std::vector<int> families;
    if (htable.families.size() < 2)
        return families;
    std::vector<bool> ordinary(htable.families.size());
    for (const Node& node : htable.nodes) {
        for (const CellLayout& cell : node.cells) {
            if (node.kind != MemberKind::Root || cell.column < 0 || !cell.codec.column->type.large)
                ordinary[cell.family] = true;
        }
    }
    for (int family = 0; family < std::ssize(ordinary); ++family) {
        if (ordinary[family] && inspection.analysis.sizes[index].families[family].rows > 0)
            families.push_back(family);
    }
    return families;
}

std::optional<std::pair<int, int>> unlikeFamilies(const Inspection& inspection, int htable,
                                                  const std::function<double(int family)>& measure) {
    const std::vector<int> families = comparedFamilies(inspection, htable);
    if (families.size() < 2)
        return std::nullopt;
    const auto [least, most] = std::ranges::minmax(families, {}, measure);
    if (measure(least) * unlikeFactor > measure(most))
        return std::nullopt;
    return std::pair(least, most);
}

std::string familyText(const Layout& layout, int index, int family) {
    const HTableLayout& htable = layout.htables[index];
    std::vector<std::string> held;
    for (const Node& node : htable.nodes) {
        const auto here = std::ranges::count(node.cells, family, &CellLayout::family);
        if (here == 0 || node.isHome)
            continue;
        if (here == std::ssize(node.cells)) {
            held.push_back(node.alias);
            continue;
        }
        for (const CellLayout& cell : node.cells) {
            if (cell.family == family && cell.column >= 0)
                held.push_back(cell.codec.column->name);
        }
    }
    const std::string& name = htable.families[family].name;
    return held.empty() || held == std::vector{name} ? "family " + name
                                                     : fmt::format("family {} ({})", name, listed(held, 2));
}

double bytesPerRow(const FamilySize& size) {
    return size.rows > 0 ? size.bytes / size.rows : 0;
}

void raiseUnlikeFamilies(Inspection& inspection, int htable, int odd, int other, const std::string& message) {
    const HTableTraffic& traffic = inspection.traffic().htables[htable];
    const std::optional<Trial> trial =
        traffic.any() ? bestTrial(inspection, remedies(inspection.analysis, htable, odd, other), htable) : std::nullopt;
    Finding& finding = inspection.raise(!trial || trial->pays() ? Severity::Warning : Severity::Note,
                                        inspection.aboutFamily(htable, odd),
                                        trial ? message + " " + verdictText(inspection, *trial) : message);

    finding.effect = trial ? inspection.traffic().share(trial->saving()) : 0;
    finding.remedies = [=](const Analysis& analysis) { return remedies(analysis, htable, odd, other); };
}

} // namespace rowsmith
