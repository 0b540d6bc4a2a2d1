#pragma once

#include "app/window/session/form.h"
#include "app/window/session/session.h"

#include <string>
#include <vector>

// What the inspector and the editor of the source share.

namespace rowsmith::ui {

/// Makes an edit of the source one step of undo, and tells the user what no longer fits.
void applySourceEdit(Session& session, const QString& label, const Project& edited);

/// `names` has commas between. Throws InputError for one that the table does not have.
std::vector<int> columnsNamed(const Table& table, const std::string& names);

/// Lines that change one foreign key of a table.
void addForeignKeyEditor(FormLines& lines, Session& session, int table, int index);

} // namespace rowsmith::ui
