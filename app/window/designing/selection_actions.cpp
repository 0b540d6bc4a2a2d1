#include "app/window/designing/selection_actions.h"

#include "app/window/designing/preview_lines.h"
#include "app/window/session/qt_text.h"
#include "rules/patterns/edits.h"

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

} // namespace

void addSelectionActions(FormLines& lines, Session& session) {
    const Kind kind = session.selection()->kind();
    const Subject subject = session.selection()->subject();
    const auto openPlaces = [&session] { session.openDialog("PlaceDialog"); };
    if (kind == Kind::Table || kind == Kind::Column) {
        lines.button("arrow-right", "Add to the design…", openPlaces);
        lines.with("keys", "Enter");
    }
    if (kind == Kind::Table) {
        lines.button("add",
                     session.selection()->tables().size() == 1 ? "Make an HTable of it" : "Make an HTable of each",
                     [&session] {
                         Document& document = *session.document();
                         const Target canvas{Target::Kind::Canvas};
                         const Cargo cargo{.tables = session.selection()->tables()};
                         place(document, *session.selection(),
                               placementsFor(document.design(), document.layout(), cargo, canvas).ways.at(0), canvas);
                     });
    }
    if (kind == Kind::HTable || kind == Kind::Member) {
        lines.button("arrow-right", kind == Kind::HTable ? "Merge into another HTable…" : "Move or copy to a family…",
                     openPlaces);
        lines.with("keys", "Enter");
    }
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
    session.document()->editDesign("remove " + qt(what), [&](Design& design, const Layout& layout) {
        if (kind == Kind::HTable)
            design.htables.erase(design.htables.begin() + subject.htable);
        else if (kind == Kind::Family)
            removeFamily(design, layout, subject.htable, subject.family);
        else
            removeNode(design, layout, {subject.htable, subject.node});
    });
}

void SelectionActions::followSelection() {
    FormLines lines;
    addSelectionActions(lines, *session());
    actions_.show(std::move(lines));
}

} // namespace rowsmith::ui
