#include "app/window/designing/selection_actions.h"

#include "app/window/designing/outside_placements.h"
#include "app/window/designing/preview_lines.h"
#include "app/window/designing/sound_edit.h"
#include "app/window/session/qt_text.h"
#include "rules/patterns/edits.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

using Kind = Selection::Kind;

void duplicateHTable(Session& session, int index) {
    const QString name = qt(session.document()->design().htables[index].name);
    session.document()->editDesign("duplicate " + name, [index](Design& design, const Layout&) {
        HTable copy = design.htables[index];
        copy.name = freeHTableName(design, copy.name);
        design.htables.insert(design.htables.begin() + index + 1, std::move(copy));
    });
    session.selection()->select({.htable = index + 1});
    session.selection()->reveal();
}

/// "the HTable orders", "the family d" or "customers from orders"; empty if the selection cannot be removed.
std::string removable(Session& session) {
    const Subject& subject = session.selection()->subject();
    if (session.selection()->kind() == Kind::SearchIndex)
        return "the search index";
    if (subject.htable < 0)
        return {};
    const HTableLayout& htable = session.document()->layout().htables[subject.htable];
    switch (session.selection()->kind()) {
    case Kind::HTable:
        return "the HTable " + htable.name;
    case Kind::Family:
        return htable.families.size() > 1 ? "the family " + htable.families[subject.family].name : "";
    default:
        return subject.node > 0 && !htable.nodes[subject.node].origins.empty()
                   ? htable.nodes[subject.node].alias + " from " + htable.name
                   : "";
    }
}

/// Takes the first way for the cargo, or says why there is none.
void send(Session& session, const std::optional<Cargo>& cargo, const Target& target) {
    Document& document = *session.document();
    const Placements placements = cargo ? placementsFor(document.design(), document.layout(), *cargo, target)
                                        : refuse("Select a table or a column first.");
    if (placements.ways.empty())
        session.notify(qt(placements.refusal));
    else
        place(document, *session.selection(), placements.ways[0], target);
}

void addOutsideActions(FormLines& lines, Session& session) {
    const Layout& layout = session.document()->layout();
    const auto cargo = cargoOf(*session.selection(), layout);
    if (!cargo || !showsOutside(session))
        return;
    const auto offer = [&](const char* icon, const QString& label, const Cargo& carried, const Target& target) {
        if (!placementsFor(session.document()->design(), layout, carried, target).ways.empty())
            lines.button(icon, label, [&session, carried, target] { send(session, carried, target); });
    };
    offer("database", "Keep in SQL", *cargo, {Target::Kind::Relational});
    if (cargo->column < 0)
        return;
    offer("search", "Add to a search index", *cargo, {Target::Kind::SearchIndex});
    for (const int index : session.selection()->relatedSearchIndexes()) {
        Cargo indexed = *cargo;
        indexed.searchIndex = index;
        offer("close", "Take it out of " + qt(layout.searchIndexes[index].name), indexed, {Target::Kind::Canvas});
    }
}

} // namespace

std::optional<Cargo> cargoOf(const Selection& selection, const Layout& layout) {
    const Subject& subject = selection.subject();
    if (subject.htable < 0)
        return selection.tables().empty() ? std::nullopt : std::optional<Cargo>({selection.tables(), subject.column});
    const std::vector<Node>& nodes = layout.htables[subject.htable].nodes;
    if (nodes.empty() || selection.kind() == Kind::Family)
        return std::nullopt;
    const int node = selection.kind() == Kind::Member ? subject.node : -1;
    return Cargo{.tables = {nodes[std::max(node, 0)].table}, .htable = subject.htable, .node = node};
}

bool showsOutside(Session& session) {
    return session.outsideWanted() || reachesOutside(session.document()->design());
}

void addSelectionActions(FormLines& lines, Session& session) {
    const Kind kind = session.selection()->kind();
    const Subject subject = session.selection()->subject();
    const auto openPlaces = [&session] { session.openDialog("PlaceDialog"); };
    if (kind == Kind::Table || kind == Kind::Column) {
        lines.button("arrow-right", "Add to the design…", openPlaces);
        lines.with("keys", "Enter");
    }
    if (kind == Kind::Table) {
        const Cargo cargo{.tables = session.selection()->tables()};
        const bool inSql = !outOfSql(session.document()->layout(), cargo.tables).ways.empty();
        lines.button("add",
                     inSql                      ? "Move to HBase"
                     : cargo.tables.size() == 1 ? "Make an HTable of it"
                                                : "Make an HTable of each",
                     [&session, cargo] { send(session, cargo, {Target::Kind::Canvas}); });
    }
    if (kind == Kind::HTable || kind == Kind::Member) {
        lines.button("arrow-right", kind == Kind::HTable ? "Merge into another HTable…" : "Move or copy to a family…",
                     openPlaces);
        lines.with("keys", "Enter");
    }
    addOutsideActions(lines, session);
    if (kind == Kind::HTable)
        lines.button("copy", "Duplicate", [&session, subject] { duplicateHTable(session, subject.htable); });
    if (const std::string what = removable(session); !what.empty()) {
        lines.button("trash", "Remove " + qt(what), [&session] { removeSelection(session); });
        lines.with("keys", "Del");
    }
}

void removeSelection(Session& session) {
    const Kind kind = session.selection()->kind();
    const Subject subject = session.selection()->subject();
    const std::string what = removable(session);
    if (what.empty()) {
        if (subject.htable >= 0)
            session.notify("An HTable needs this. To remove the whole HTable, select its title.");
        return;
    }
    session.selection()->select({.htable = kind == Kind::HTable ? -1 : subject.htable});
    editSoundly(*session.document(), "remove " + qt(what), [&](Design& design, const Layout& layout) {
        if (kind == Kind::HTable)
            design.htables.erase(design.htables.begin() + subject.htable);
        else if (kind == Kind::SearchIndex)
            design.searchIndexes.erase(design.searchIndexes.begin() + subject.searchIndex);
        else if (kind == Kind::Family)
            removeFamily(design, layout, subject.htable, subject.family);
        else
            removeNode(design, layout, {subject.htable, subject.node});
    });
}

void SelectionActions::keepInSql() {
    std::optional<Cargo> cargo = cargoOf(selection(), document().layout());
    if (cargo)
        cargo->column = -1;
    send(*session(), cargo, {Target::Kind::Relational});
}

void SelectionActions::addToSearchIndex() {
    send(*session(), cargoOf(selection(), document().layout()), {Target::Kind::SearchIndex});
}

void SelectionActions::followSelection() {
    FormLines lines;
    addSelectionActions(lines, *session());
    actions_.show(std::move(lines));
}

} // namespace rowsmith::ui
