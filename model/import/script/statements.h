#pragma once

#include "model/import/script/cursor.h"
#include "model/import/script/state.h"

// The statements that shape a schema. Each function takes the cursor just after the words in its name, and throws
// NotUnderstood for what it cannot note itself.

namespace rowsmith::script {

/// Any statement that holds no rows.
void runStatement(State& state, Cursor statement);
/// A line meant for the database's client.
void runCommand(State& state, const Cursor& command);

void createTable(State& state, Cursor& cursor, bool temporary, bool replace);
void alterTable(State& state, Cursor& cursor);
void setOption(State& state, Cursor& cursor);

/// Reads "CHARACTER SET x" and "COLLATE y" from among other options. Empty if neither is there.
std::string collationAmong(State& state, Cursor options);

/// An entry of CREATE TABLE's list: a column, a constraint or an index.
void readTableElement(State& state, DraftTable& table, Cursor& cursor);
/// Whether the entry is a constraint or an index, and so not a column.
bool startsConstraint(const State& state, Cursor cursor);
/// Reads a constraint if one is next. `column` is the one that it stands in, or empty.
bool readConstraint(State& state, DraftTable& table, const std::string& column, Cursor& cursor);
/// Reads one of the many words after a constraint that do not change its meaning.
bool skipConstraintOption(Cursor& cursor);
/// Reads the "(a, b DESC)" of an index and what follows it. `whole` is the source's text for it.
DraftIndex readIndexParts(State& state, Cursor& cursor, const Cursor& whole);

/// Sets the column's type if one is next.
void readType(State& state, DraftTable& table, Column& column, Cursor& cursor);
void readDefault(Column& column, Cursor& cursor);
/// Reads all that may follow a column's type. With no column, only constraints.
void readOptions(State& state, DraftTable& table, Column* column, Cursor& cursor);

} // namespace rowsmith::script
