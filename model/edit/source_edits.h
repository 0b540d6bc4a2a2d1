#pragma once

#include "model/project.h"

#include <optional>
#include <string>
#include <vector>

// Editing the source schema by hand. Each edit gives a new project, or throws InputError to say why it cannot be
// made. Renames follow into designs, positions and rows. A removal leaves designs as they are, and their layouts then
// list what no longer fits. Pass the result through settleSourceEdit (app/actions/source_changes.h).

namespace rowsmith {

/// The column with a type as the dialect spells it, such as "varchar(40)". Throws InputError for an unknown type.
Column withType(Column column, const std::string& typeText, Dialect dialect);

/// Only its name, columns, primary key, comment and row count are taken. With no position, a free one is found.
Project addTable(Project project, const Table& table, std::optional<Position> position = {});
Project renameTable(Project project, int table, const std::string& name);
/// Foreign keys that refer to it go too.
Project removeTable(Project project, int table);
Project setRowCount(Project project, int table, std::optional<double> rows);

Project addColumn(Project project, int table, Column column);
/// Changes anything about it: its name, its type, its facts.
Project changeColumn(Project project, int table, int column, Column changed);
/// Keys, indexes and foreign keys that hold it go too, since what is left of them would not be true.
Project removeColumn(Project project, int table, int column);

/// Makes the columns NOT NULL. None removes the key.
Project setPrimaryKey(Project project, int table, const std::vector<int>& columns);
Project addIndex(Project project, int table, Index index);
Project removeIndex(Project project, int table, int index);

/// Empty `references` mean the parent's primary key. It takes the place of a line to that table that has no columns.
Project addForeignKey(Project project, int table, ForeignKey key);
/// The same for many, each with its table, at the cost of one.
Project addForeignKeys(Project project, const std::vector<std::pair<int, ForeignKey>>& keys);
Project changeForeignKey(Project project, int table, int key, ForeignKey changed);
Project removeForeignKey(Project project, int table, int key);

/// Gives the child new columns for the parent's primary key, and a foreign key on them.
Project addReferringColumns(Project project, int child, int parent);
/// Replaces a many-to-many line with a junction table, which comes last. The default name joins those of the two.
Project makeJunction(Project project, int table, int key, const std::string& name = {});

} // namespace rowsmith
