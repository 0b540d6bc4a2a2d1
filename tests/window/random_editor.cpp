#include "tests/window/random_editor.h"

#include "app/window/designing/preview_lines.h"
#include "app/window/designing/selection_actions.h"

namespace rowsmith::ui {
namespace {

constexpr size_t mostHTables = 10;
constexpr size_t mostNodes = 8;

/// Some input that a line of the inspector can take.
QVariant anyInput(const QVariantMap& line, std::mt19937& random) {
    const auto below = [&](qsizetype count) { return static_cast<int>(random() % count); };
    if (line["file"] == "ChoiceLine")
        return below(line["choices"].toStringList().size());
    if (line["file"] == "KeyLine") {
        const qsizetype parts = line["value"].toList().size();
        return QVariantMap{{"do", QStringList{"move", "turn", "remove"}[below(3)]},
                           {"part", below(parts)},
                           {"before", below(parts + 1)}};
    }
    if (line["file"] == "TextLine")
        return QStringList{"", "x", "4", "2048", "a b", "<b>é</b>"}[below(6)];
    return below(2) == 0;
}

} // namespace

RandomEditor::RandomEditor(Session& session, unsigned seed)
    : session_(session), document_(*session.document()), random_(seed) {
    inspector_.setSession(&session);
    designs_.setSession(&session);
}

void RandomEditor::step() {
    const std::vector<HTableLayout>& htables = document_.layout().htables;
    const auto large =
        std::ranges::find_if(htables, [](const HTableLayout& each) { return each.nodes.size() > mostNodes; });
    if (htables.size() > mostHTables || large != htables.end()) {
        session_.selection()->select(
            {.htable = large == htables.end() ? below(htables.size()) : static_cast<int>(large - htables.begin())});
        removeSelection(session_);
    } else if (const int move = below(50); move < 20) {
        dropSomething();
    } else if (move < 27) {
        selectSomething();
    } else if (move < 47) {
        fillInSomething();
    } else if (move < 49) {
        removeSelection(session_);
    } else {
        changeDesigns();
    }
}

Cargo RandomEditor::anyCargo() {
    const Layout& layout = document_.layout();
    const int table = below(document_.schema().tables.size());
    const int kind = below(6);
    if (const auto selected = cargoOf(*session_.selection(), layout); selected && kind == 0)
        return *selected;
    if (kind == 1 && !layout.searchIndexes.empty()) {
        const int index = below(layout.searchIndexes.size());
        const SearchIndexLayout& picked = layout.searchIndexes[index];
        return {
            .tables = {picked.table}, .column = picked.columns.at(below(picked.columns.size())), .searchIndex = index};
    }
    if (kind < 4)
        return {.tables = {table}, .fromSql = layout.relational.contains(table)};
    return {.tables = {table}, .column = below(document_.schema().tables[table].columns.size())};
}

void RandomEditor::dropSomething() {
    const Layout& layout = document_.layout();
    Target target{static_cast<Target::Kind>(1 + below(6))};
    if (target.kind >= Target::Kind::Key && target.kind <= Target::Kind::NewFamily) {
        if (layout.htables.empty())
            return;
        target.htable = below(layout.htables.size());
        target.index = below(layout.htables[target.htable].families.size());
    }
    const std::vector<Placement> ways = placementsFor(document_.design(), layout, anyCargo(), target).ways;
    if (!ways.empty())
        place(document_, *session_.selection(), ways[below(ways.size())], target);
}

void RandomEditor::selectSomething() {
    const Layout& layout = document_.layout();
    Selection& selection = *session_.selection();
    const int table = below(document_.schema().tables.size());
    const Table& source = document_.schema().tables[table];
    if (const int kind = below(10); kind == 0 && !source.foreignKeys.empty()) {
        selection.selectRelationship(table, below(source.foreignKeys.size()));
    } else if (kind == 1) {
        selection.select({.searchIndex = below(layout.searchIndexes.size() + 1) - 1, .relational = true});
    } else if (kind == 2 || layout.htables.empty()) {
        selection.select({.table = table, .column = below(source.columns.size() + 1) - 1});
    } else {
        const int index = below(layout.htables.size());
        selection.select({.htable = index,
                          .family = below(layout.htables[index].families.size() + 1) - 1,
                          .node = below(layout.htables[index].nodes.size() + 1) - 1});
    }
    selection.reveal();
}

void RandomEditor::fillInSomething() {
    Form& form = *inspector_.form();
    const int line = below(form.count());
    const QVariantMap row = form.rows()[line];
    if (row["file"] == "KeyLine" && row["value"].toList().isEmpty())
        return;
    // These open a dialog or a page, and edit nothing.
    if (!row["label"].toString().endsWith("…") && row["icon"] != "code")
        form.submit(line, anyInput(row, random_));
}

void RandomEditor::changeDesigns() {
    const size_t count = document_.project().designs.size();
    if (const int move = below(3); move == 0 && count < 4)
        designs_.duplicate();
    else if (move == 1)
        designs_.remove();
    else
        designs_.choose(below(count));
}

} // namespace rowsmith::ui
