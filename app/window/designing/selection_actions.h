#pragma once

#include "app/window/session/form.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// Adds a button for each thing that can be done with the selection.
void addSelectionActions(FormLines& lines, Session& session);

/// Takes the selected HTable, family or member out of the design.
void removeSelection(Session& session);

/// The same actions, for a context menu.
class SelectionActions : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::Form* actions READ actions CONSTANT)

public:
    using ViewModel::ViewModel;

    Form* actions() { return &actions_; }

private:
    void refresh() override {}
    void followSelection() override;

    Form actions_;
};

} // namespace rowsmith::ui
