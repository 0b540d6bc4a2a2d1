#include "model/import/script/script.h"

#include "model/import/script/row_reader.h"
#include "model/import/script/statement_reader.h"
#include "model/import/script/statements.h"
#include "model/import/text.h"

#include <algorithm>
#include <set>

namespace rowsmith::script {
namespace {

/// One run through a script. It always builds the schema, and reads the rows where it is given a RowReader.
class Run {
public:
    Run(TextStream& stream, State& state, RowReader* rows)
        : stream_(stream), state_(state), rows_(rows), reader_(stream, state.rules) {
        state.lineOf = [this](const sql::Token& token) {
            return recoded_ || token.text.empty() ? reader_.line() : stream_.lineAt(token.text.begin());
        };
    }

    void toEnd() {
        while (reader_.next()) {
            const Cursor tokens = reader_.tokens();
            if (reader_.kind() == StatementReader::Kind::Insert)
                insert(tokens);
            else if (reader_.kind() == StatementReader::Kind::Command)
                runCommand(state_, tokens);
            else if (reader_.kind() == StatementReader::Kind::Unclosed)
                state_.builder.skip(reader_.line(),
                                    "A quote or comment is opened here and never closed, so its statement is left out");
            else if (tokens.peek().is("copy") && tokens.has("from stdin"))
                copy(tokens);
            else
                define(tokens);
        }
    }

private:
    /// Notes the table that gets the rows, and says whether it is SQLite's catalog.
    bool announce(const Cursor& head) {
        const std::string_view text = head.view();
        if (text == lastHead_)
            return intoCatalog_;
        lastHead_ = text;
        intoCatalog_ = false;
        state_.attempt(head, "A statement", [&](Cursor& cursor) {
            const TableName name = RowHead::read(cursor).table;
            intoCatalog_ = name.name == "sqlite_master" || name.name == "sqlite_schema";
            if (const DraftTable* table = state_.findOrNote(name, head))
                state_.about(*table).hasRows = true;
        });
        return intoCatalog_;
    }

    void insert(const Cursor& head) {
        if (announce(head)) {
            // This is how SQLite's dumps make virtual tables.
            while (reader_.nextRow(true)) {
                if (const auto values = reader_.tokens().rest(); !values.empty())
                    runText(values.back().value());
            }
        } else if (rows_) {
            rows_->readInsert(reader_);
        } else {
            while (reader_.nextRow(false)) {
            }
        }
    }

    void copy(const Cursor& statement) {
        announce(statement);
        rows_ ? rows_->readCopy(statement, stream_) : skipCopy(stream_);
    }

    void define(const Cursor& statement) {
        // What ends an INSERT changes no table.
        if (!statement.peek().isOneOf({"on", "commit"})) {
            lastHead_.clear();
            if (rows_)
                rows_->forgetTarget();
        }
        const std::string text = statement.text();
        if (isUtf8(text))
            return runStatement(state_, statement);
        auto decoded = state_.encoding.empty() ? std::nullopt : recode(text, state_.encoding);
        if (!decoded && std::ranges::any_of(statement.rest(), [](auto& token) { return !isUtf8(token.text); }))
            state_.noteOnce(statement, "Some names or comments are not UTF-8, and have lost letters. Import the file "
                                       "again and name its encoding");
        runText(decoded.value_or(text));
    }

    void runText(std::string_view bytes) {
        const std::string text = asUtf8(bytes);
        const std::vector<sql::Token> tokens = sql::tokenize(text, state_.rules);
        recoded_ = true;
        if (!tokens.empty())
            runStatement(state_, Cursor(tokens));
        recoded_ = false;
    }

    TextStream& stream_;
    State& state_;
    RowReader* rows_;
    StatementReader reader_;
    std::string lastHead_;
    bool intoCatalog_ = false;
    bool recoded_ = false; ///< The tokens at hand do not lie in the stream.
};

} // namespace

Script::Script(Input input, Dialect dialect, Progress progress)
    : input_(std::move(input)), progress_(std::move(progress)), state_(std::make_unique<State>(dialect)) {
    TextStream stream(input_, progress_, "Reading the schema");
    Run(stream, *state_, nullptr).toEnd();
    imported_ = state_->finish();
}

Script::~Script() = default;

size_t Script::tablesWithRows() const {
    std::set<int> filled;
    for (const DraftTable& table : state_->builder.tables()) {
        if (const auto position = state_->builder.positionOf(state_->wholeOf(table).id);
            position && state_->about(table).hasRows)
            filled.insert(*position);
    }
    return filled.size();
}

void Script::readRows(RowLoader& loader, bool ownSchema) const {
    TextStream stream(input_, progress_, "Reading rows");
    State running(state_->dialect());
    RowReader rows(loader, *state_, running, ownSchema);
    Run(stream, running, &rows).toEnd();
}

Imported readDefinitions(const std::vector<std::string>& statements, Dialect dialect) {
    State state(dialect);
    state.lineOf = [](const sql::Token&) { return 0; };
    for (const std::string& statement : statements) {
        const std::string text = asUtf8(statement);
        if (const std::vector<sql::Token> tokens = sql::tokenize(text, state.rules); !tokens.empty())
            runStatement(state, Cursor(tokens));
    }
    return state.finish();
}

} // namespace rowsmith::script
