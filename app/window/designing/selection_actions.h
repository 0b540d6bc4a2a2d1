#pragma once

#include "app/window/designing/placements.h"
#include "app/window/session/form.h"
#include "app/window/session/view_model.h"

#include <optional>

namespace rowsmith::ui {

/// What a drag of the selection would carry, if anything.
std::optional<Cargo> cargoOf(const Selection& selection, const Layout& layout);

/// Search indexes and SQL tables are out of sight until the user asks for them or the design has one.
bool showsOutside(Session& session);

/// Adds a button for each thing that can be done with the selection.
void addSelectionActions(FormLines& lines, Session& session);

/// Takes the selected HTable, family, member or search index out of the design.
void removeSelection(Session& session);

/// The same actions, for a context menu.
class SelectionActions : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::Form* actions READ actions CONSTANT)

public:
    using ViewModel::ViewModel;

    Form* actions() { return &actions_; }
    /// Each does what a drop of the selection there would do, or says why it cannot.
    Q_INVOKABLE void keepInSql();
    Q_INVOKABLE void addToSearchIndex();

private:
    void refresh() override {}
    void followSelection() override;

    Form actions_;
};

} // namespace rowsmith::ui
