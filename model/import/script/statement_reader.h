#pragma once

#include "model/import/script/cursor.h"
#include "model/import/text_stream.h"
#include "model/sql/tokenizer.h"

#include <string>
#include <vector>

namespace rowsmith::script {

/// Cuts a script of any size into statements, and an INSERT into its rows. Tokens last until the next call.
class StatementReader {
public:
    enum class Kind {
        Sql,
        Insert,  ///< The tokens stop before VALUES. Call nextRow until it gives false.
        Command, ///< A line for the database's client, such as \connect or PROMPT, as one token.
        Unclosed ///< A quote that never ends, as the last token. Reading goes on at the next line.
    };

    /// The rules may change between statements.
    StatementReader(TextStream& stream, const sql::LexicalRules& rules) : stream_(stream), rules_(rules) {}

    bool next();
    /// Moves to the next row. Its tokens, without the parentheses, are kept only if they are `wanted`.
    bool nextRow(bool wanted);

    Kind kind() const { return kind_; }
    Cursor tokens() const { return Cursor(tokens_); }
    /// Where the statement or row starts.
    int line() const { return stream_.lineAt(start_); }

private:
    /// How far a reading got.
    struct Reach {
        size_t used = 0;
        size_t seen = 0;
    };

    /// Repeats the reading with a longer window until it is clear of the window's end.
    template <typename Reading>
    void readWhole(const Reading& reading);
    Reach readStatement(std::string_view text);
    Reach readLine(std::string_view text, sql::Token first, Kind kind);
    std::optional<size_t> delimiterIn(std::string_view text, const sql::Token& token) const;
    bool isCommand(std::string_view text, const sql::Token& token) const;
    void keep(const sql::Token& token);

    TextStream& stream_;
    const sql::LexicalRules& rules_;
    std::string delimiter_; ///< Empty for the semicolon.
    Kind kind_ = Kind::Sql;
    std::vector<sql::Token> tokens_;
    const char* start_ = nullptr;
    int unclosed_ = 0;
};

} // namespace rowsmith::script
