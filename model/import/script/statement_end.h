#pragma once

#include "model/sql/tokenizer.h"

#include <span>
#include <string_view>

namespace rowsmith::script {

/// Watches one statement's tokens go by and says where it ends: at a semicolon outside a routine's body, at a GO or
/// slash line, or before the next statement where the semicolon is missing.
class StatementEnd {
public:
    enum class Verdict {
        Inside,
        Terminator, ///< The token ends the statement and belongs to none.
        Next,       ///< The token starts the next statement.
        Rows        ///< The token is the VALUES of an INSERT.
    };

    /// `delimited` says that a DELIMITER line is in force, so that no semicolon ends a routine.
    StatementEnd(std::string_view text, const sql::LexicalRules& rules, bool delimited)
        : text_(text), rules_(rules), delimited_(delimited) {}

    /// `before` holds the statement's earlier tokens.
    Verdict judge(std::span<const sql::Token> before, const sql::Token& token);

private:
    bool in(Dialect dialect) const { return rules_.dialect == dialect; }
    bool startsLine(const sql::Token& token) const;
    bool endsBatch(const sql::Token& token, bool first) const;
    sql::Token after(const sql::Token& token) const;
    void classify(std::span<const sql::Token> before, const sql::Token& token);
    Verdict judgeInRoutine(std::span<const sql::Token> before, const sql::Token& token);
    bool startsAnother(std::span<const sql::Token> before, const sql::Token& token) const;
    bool startsAnotherInTransactSql(std::span<const sql::Token> before, const sql::Token& token);

    std::string_view text_;
    sql::LexicalRules rules_;
    bool delimited_;
    bool classified_ = false;
    bool routine_ = false;
    bool insert_ = false;
    bool granting_ = false; ///< Within the privileges of a GRANT, which are named as statements are.
    int depth_ = 0;
    int blocks_ = 0; ///< Open BEGINs and CASEs.
};

} // namespace rowsmith::script
