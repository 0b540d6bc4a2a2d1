#include "app/window/designing/place_model.h"

#include "app/window/designing/preview_lines.h"
#include "app/window/designing/selection_actions.h"
#include "app/window/session/qt_text.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr size_t mostHTables = 40;

std::vector<int> htablesFor(const Layout& layout, const Cargo& cargo, const QString& filter) {
    std::vector<int> htables;
    if (filter.isEmpty()) {
        // Its own HTables come first for a column, which is mostly wanted in their keys.
        for (const NodeRef place : layout.placements[cargo.tables[0]])
            htables.push_back(place.htable);
        const std::vector<int> nearby = nearbyHTables(layout, cargo);
        htables.insert(cargo.column >= 0 ? htables.end() : htables.begin(), nearby.begin(), nearby.end());
    }
    for (int htable = 0; !filter.isEmpty() && htable < std::ssize(layout.htables); ++htable) {
        if (qt(layout.htables[htable].name).contains(filter, Qt::CaseInsensitive))
            htables.push_back(htable);
    }
    std::set<int> seen;
    std::erase_if(htables, [&](int htable) { return seen.size() >= mostHTables || !seen.insert(htable).second; });
    return htables;
}

} // namespace

void PlaceModel::refresh() {
    const Layout& layout = document().layout();
    const auto cargo = cargoOf(selection(), layout);
    name_ = cargo ? qt(cargoName(document().design(), document().schema(), *cargo)) : QString();
    ways_.clear();
    refusal_ = filter_.isEmpty() ? "No HTable is nearby." : "No HTable has such a name.";
    QList<QVariantMap> rows;
    const auto add = [&](const Target& target, const QString& icon, const std::string& where) {
        Placements placements = placementsFor(document().design(), layout, *cargo, target);
        if (target.kind == Target::Kind::NewFamily && !placements.refusal.empty())
            refusal_ = qt(placements.refusal);
        for (Placement& way : placements.ways) {
            rows.append({{"title", qt(way.title)}, {"where", qt(where)}, {"icon", icon}});
            ways_.emplace_back(std::move(way), target);
        }
    };
    if (cargo && filter_.isEmpty())
        add({Target::Kind::Canvas}, "add", "new HTable");
    if (cargo && filter_.isEmpty() && showsOutside(*session())) {
        add({Target::Kind::Relational}, "database", "stays in SQL");
        add({Target::Kind::SearchIndex}, "search", "search index");
    }
    for (const int index : cargo ? htablesFor(layout, *cargo, filter_) : std::vector<int>()) {
        const HTableLayout& htable = layout.htables[index];
        add({Target::Kind::Key, index, 0}, "key", htable.name + " › row key");
        for (int family = 0; family < std::ssize(htable.families); ++family)
            add({Target::Kind::Family, index, family}, "family", htable.name + " › " + htable.families[family].name);
        add({Target::Kind::NewFamily, index}, "family", htable.name + " › new family");
    }
    rows_.assign(rows);
    setCurrent(current_);
    emit listed();
}

void PlaceModel::setFilter(const QString& filter) {
    filter_ = filter.trimmed();
    current_ = 0;
    if (session())
        refresh();
}

void PlaceModel::setCurrent(int current) {
    current_ = std::max(0, std::min(current, rows_.count() - 1));
    preview_.clear();
    description_.clear();
    previewer_.abandon();
    if (!ways_.empty()) {
        description_ = qt(ways_[current_].first.description);
        previewPlacement(previewer_, document(), ways_[current_].first, [this](const QVariantList& lines) {
            preview_ = lines;
            emit changed();
        });
    }
    emit changed();
}

void PlaceModel::apply() {
    if (ways_.empty())
        return;
    // Copies, as the edit makes the list anew.
    const auto [placement, target] = ways_[current_];
    place(document(), selection(), placement, target);
}

} // namespace rowsmith::ui
