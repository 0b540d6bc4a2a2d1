#pragma once

#include "model/import/schema_builder.h"
#include "model/import/script/cursor.h"
#include "model/import/written_dates.h"

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace rowsmith::script {

/// What a script says of a table beyond its DraftTable.
struct TableState {
    DraftTable* partitionOf = nullptr;
    std::vector<DraftTable*> heirs; ///< Tables that get the columns that are added to this one.
    bool temporary = false;
    bool hasRows = false;
    int64_t firstId = 1;
    int64_t idStep = 1;
    std::string collation;
    /// Each column's old and new name, in order. A dropped column's new name is empty.
    std::vector<std::pair<std::string, std::string>> renames;
};

/// The database and the session, as the statements so far have left them.
struct State {
    explicit State(Dialect dialect) : builder(dialect), rules{dialect} {}

    SchemaBuilder builder;
    sql::LexicalRules rules;
    std::string currentSchema;
    std::string collation; ///< The database's; empty for the dialect's.
    std::string encoding;  ///< Of strings; empty for UTF-8.
    DateOrder dateOrder = DateOrder::MonthFirst;
    bool mySql8 = false;
    bool zeroIsAnId = false;                 ///< MySQL's NO_AUTO_VALUE_ON_ZERO.
    std::map<std::string, Column> userTypes; ///< By lower-case name, as are the next.
    std::set<std::string> viewsAndSequences;
    std::set<std::string> virtualTables;
    /// The line of a token in the statement at hand.
    std::function<int(const sql::Token&)> lineOf;

    Dialect dialect() const { return rules.dialect; }
    bool in(Dialect other) const { return rules.dialect == other; }

    TableState& about(const DraftTable& table);
    /// The table that this one is a partition of, at any depth, or else itself.
    const DraftTable& wholeOf(const DraftTable& table);
    DraftTable* find(const TableName& name) { return builder.findTable(name, currentSchema); }
    /// Like find, but notes a name that is neither a table's nor a view's.
    DraftTable* findOrNote(const TableName& name, const Cursor& at);

    void note(const Cursor& at, std::string reason) { builder.skip(lineOf(at.peek()), std::move(reason)); }
    void noteOnce(const Cursor& at, const std::string& reason);
    /// Runs `read` on the cursor, and makes a note of `what` if that is not understood.
    void attempt(Cursor cursor, std::string_view what, const std::function<void(Cursor&)>& read);

    /// Ends the script. Partitions and temporary tables are left out.
    Imported finish();

private:
    std::deque<TableState> tables_;
    std::set<std::string> noted_;
};

} // namespace rowsmith::script
