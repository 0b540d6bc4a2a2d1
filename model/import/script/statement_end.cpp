#include "model/import/script/statement_end.h"

namespace rowsmith::script {

using sql::Token;
using sql::TokenKind;

StatementEnd::Verdict StatementEnd::judge(std::span<const Token> before, const Token& token) {
    if (endsBatch(token, before.empty()))
        return Verdict::Terminator;
    if (token.kind == TokenKind::Symbol)
        depth_ += token.is('(') ? 1 : token.is(')') && depth_ > 0 ? -1 : 0;
    if (routine_)
        return judgeInRoutine(before, token);
    if (token.is(';'))
        return Verdict::Terminator;
    if (token.kind != TokenKind::Word || (!before.empty() && before.back().is('.')))
        return Verdict::Inside;
    if (insert_ && depth_ == 0 && before.size() > 1 && token.isOneOf({"values", "value"}) &&
        after(token).kind != TokenKind::End && !before.back().isOneOf({"default", "into", "system", "user", "="}))
        return Verdict::Rows;
    if (!before.empty() &&
        (in(Dialect::SqlServer) ? startsAnotherInTransactSql(before, token) : startsAnother(before, token)))
        return Verdict::Next;
    insert_ &= !token.is("select");
    if (!classified_)
        classify(before, token);
    return Verdict::Inside;
}

void StatementEnd::classify(std::span<const Token> before, const Token& token) {
    if (before.empty()) {
        // Each row of Oracle's INSERT ALL starts with INTO.
        insert_ = token.isOneOf({"insert", "replace", "into"});
        granting_ = token.isOneOf({"grant", "deny", "revoke"});
        routine_ = in(Dialect::Oracle) && token.isOneOf({"begin", "declare"});
        blocks_ = routine_ && token.is("begin") ? 1 : 0;
        classified_ = !token.is("create") && !(in(Dialect::SqlServer) && token.is("alter"));
        return;
    }
    routine_ = token.isOneOf({"procedure", "proc", "function", "trigger", "package", "event", "rule"}) ||
               (token.is("type") && after(token).is("body"));
    classified_ = routine_ || before.size() > 16 ||
                  token.isOneOf({"table", "view", "index", "sequence", "schema", "database", "domain", "type", "user",
                                 "role", "synonym", "as", "on"});
}

StatementEnd::Verdict StatementEnd::judgeInRoutine(std::span<const Token> before, const Token& token) {
    const bool batched = in(Dialect::SqlServer) || in(Dialect::Oracle);
    if (token.is(';'))
        return batched || delimited_ || blocks_ > 0 || depth_ > 0 ? Verdict::Inside : Verdict::Terminator;
    const Token& last = before.back();
    if (token.kind != TokenKind::Word || depth_ > 0 || last.is('.'))
        return Verdict::Inside;
    if (token.is("end"))
        blocks_ -= after(token).isOneOf({"loop", "repeat"}) ||
                           (!in(Dialect::SqlServer) && after(token).isOneOf({"if", "while", "for"}))
                       ? 0
                       : 1;
    else if (token.is("begin"))
        blocks_ += after(token).isOneOf({"tran", "transaction", "distributed"}) ? 0 : 1;
    else if (token.is("case"))
        blocks_ += last.is("end") && !in(Dialect::SqlServer) ? 0 : 1;
    // Some tools write routines with no GO or slash between them.
    const bool ended = last.is("end") || (last.is(';') && (in(Dialect::Oracle) || before[before.size() - 2].is("end")));
    return batched && blocks_ <= 0 && ended && token.is("create") && text_[token.offset - 1] == '\n' ? Verdict::Next
                                                                                                     : Verdict::Inside;
}

bool StatementEnd::startsAnother(std::span<const Token> before, const Token& token) const {
    if (!token.isOneOf({"create", "alter", "insert"}) || granting_ || !startsLine(token))
        return false;
    const Token second = after(token);
    if (token.is("insert"))
        return second.is("into") && !before[0].isOneOf({"with", "merge", "explain", "prepare"});
    return second.is("table") || (token.is("create") && second.isOneOf({"index", "unique", "view"}));
}

bool StatementEnd::startsAnotherInTransactSql(std::span<const Token> before, const Token& token) {
    const Token& first = before[0];
    const Token& last = before.back();
    if (granting_) {
        granting_ = !token.isOneOf({"to", "from"});
        return false;
    }
    if (depth_ > 0)
        return token.is("create") && after(token).is("table");
    if (token.is("case") || (blocks_ > 0 && token.isOneOf({"else", "end"}))) {
        blocks_ += token.is("case") ? 1 : token.is("end") ? -1 : 0;
        return false;
    }
    if (token.isOneOf({"insert", "update", "delete"}))
        return !last.isOneOf({"bulk", "then", "for"}) && !(last.is("on") && !first.is("set"));
    if (token.is("alter"))
        return !last.is("or") && !after(token).is("column");
    if (token.is("drop"))
        return !first.is("alter") || after(token).isOneOf({"table", "view", "database", "procedure", "proc"});
    if (token.is("set"))
        return !first.isOneOf({"update", "merge"}) && !last.isOneOf({"delete", "update"}) &&
               !(first.is("alter") && before.size() < 7 && !after(token).isOneOf({"identity_insert", "dateformat"}));
    if (token.is("if"))
        return !after(token).is("exists") || after(after(token)).is('(');
    if (token.is("select"))
        return before.size() > 2 && first.is("create") && before[1].is("table") && !last.is("as");
    return token.isOneOf({"create", "begin", "end", "else", "print", "exec", "execute", "use", "declare", "grant",
                          "bulk", "raiserror", "dbcc", "truncate", "while", "commit"});
}

bool StatementEnd::startsLine(const Token& token) const {
    const size_t before = token.offset == 0 ? std::string_view::npos : text_.find_last_not_of(" \t", token.offset - 1);
    return before == std::string_view::npos || text_[before] == '\n';
}

bool StatementEnd::endsBatch(const Token& token, bool first) const {
    const bool go = token.is("go") && (in(Dialect::SqlServer) || in(Dialect::Generic));
    if (!go && !(token.is('/') && in(Dialect::Oracle)))
        return false;
    const std::string_view line = text_.substr(token.end(), 200);
    const size_t next = line.find_first_not_of(go ? " \t\r;0123456789" : " \t\r");
    return (first || startsLine(token)) &&
           (next == std::string_view::npos || line[next] == '\n' || line.substr(next).starts_with("--"));
}

Token StatementEnd::after(const Token& token) const {
    return sql::Tokenizer(text_, rules_, token.end()).next();
}

} // namespace rowsmith::script
