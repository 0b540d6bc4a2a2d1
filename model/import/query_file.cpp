#include "model/import/query_file.h"

#include "model/error.h"
#include "model/import/quantity.h"
#include "model/import/text.h"
#include "model/sql/tokenizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace rowsmith {
namespace {

using sql::Token;
using sql::TokenKind;

constexpr size_t mostStatements = 100'000;

/// A comment such as "-- rate: 5/s".
struct Directive {
    std::string key;
    std::string value;
    size_t offset = 0;
};

std::optional<Directive> directiveIn(const Token& comment) {
    const std::string text = comment.value();
    const size_t colon = text.find(':');
    std::string key = asciiLower(trimmed(std::string_view(text).substr(0, colon)));
    if (colon == std::string::npos || (key != "name" && key != "rate" && key != "transaction"))
        return std::nullopt;
    return Directive{std::move(key), std::string(trimmed(std::string_view(text).substr(colon + 1))), comment.offset};
}

class QueryReader {
public:
    QueryReader(std::string_view text, const std::string& place) : text_(text), place_(place) {}

    Workload read(Dialect dialect) {
        sql::LexicalRules rules{dialect};
        rules.comments = true;
        sql::Tokenizer tokenizer(text_, rules);
        for (Token token = tokenizer.next(); token.kind != TokenKind::End; token = tokenizer.next())
            take(token);
        if (first_)
            claimWaiting();
        close();
        if (!waiting_.empty())
            fail(waiting_[0].offset, "no statement follows this comment");
        nameTheRest();
        return std::move(workload_);
    }

private:
    [[noreturn]] void fail(size_t offset, const std::string& cause) const {
        throw InputError(fmt::format("{}, line {}", place_, std::ranges::count(text_.substr(0, offset), '\n') + 1),
                         cause);
    }

    bool startsLine(const Token& token) const {
        return lastEnd_ == 0 || text_.substr(lastEnd_, token.offset - lastEnd_).find('\n') != std::string_view::npos;
    }

    bool isBatchEnd(const Token& token) const {
        const size_t next = text_.find_first_not_of(" \t", token.end());
        return (token.is("go") || token.is('/')) && startsLine(token) && (next >= text_.size() || text_[next] == '\n');
    }

    void take(const Token& token) {
        if (token.kind == TokenKind::Unclosed)
            fail(token.offset, "a quote or comment is opened here and never closed");
        if (token.kind == TokenKind::Comment)
            return takeComment(token);
        if (token.is(';') || isBatchEnd(token)) {
            if (first_)
                claimWaiting();
            close();
        } else {
            // A comment of ours before a new verb ends a statement that lacks its semicolon.
            if (!waiting_.empty() && token.isOneOf({"select", "insert", "update", "delete", "with", "replace"}))
                close();
            if (!first_)
                first_ = token;
            claimWaiting();
            end_ = token.end();
        }
        lastEnd_ = token.end();
    }

    void takeComment(const Token& token) {
        auto directive = directiveIn(token);
        if (!directive)
            return;
        if (!startsLine(token) && first_)
            apply(*directive, current_);
        else if (!startsLine(token) && !workload_.statements.empty())
            apply(*directive, workload_.statements.back());
        else
            waiting_.push_back(std::move(*directive));
    }

    void claimWaiting() {
        std::unordered_set<std::string> keys;
        for (const Directive& directive : waiting_) {
            if (!keys.insert(directive.key).second)
                fail(directive.offset, fmt::format("this is a second {} for one statement", directive.key));
            apply(directive, current_);
        }
        waiting_.clear();
    }

    void apply(const Directive& directive, Statement& statement) {
        if (directive.key == "transaction") {
            statement.transaction = directive.value;
        } else if (directive.key == "name") {
            // sqlc writes "-- name: GetUser :one".
            statement.name = directive.value.substr(0, directive.value.find(" :"));
            if (!statement.name.empty() && !names_.insert(statement.name).second)
                fail(directive.offset, fmt::format("another statement is already called {}", statement.name));
        } else if (const auto rate = parseRate(directive.value)) {
            statement.rate = *rate;
        } else {
            fail(directive.offset, fmt::format("\"{}\" is not a rate. Write it as 1200/s, 0.5/s, 30/min, 4/h or 2/day",
                                               excerpt(directive.value)));
        }
    }

    void close() {
        if (!first_)
            return;
        const Token first = *std::exchange(first_, std::nullopt);
        Statement statement = std::exchange(current_, {});
        if (first.isOneOf({"begin", "start"})) {
            transaction_ = !statement.transaction.empty() ? statement.transaction
                           : !statement.name.empty()      ? statement.name
                                                          : fmt::format("transaction_{}", ++transactions_);
            current_.rate = rate_ = statement.rate;
            return;
        }
        if (first.isOneOf({"commit", "end", "rollback"})) {
            transaction_.clear();
            rate_ = 1;
            return;
        }
        if (workload_.statements.size() == mostStatements)
            fail(first.offset, fmt::format("there are more than {} statements, the limit", mostStatements));
        if (statement.transaction.empty())
            statement.transaction = transaction_;
        statement.sql = text_.substr(first.offset, end_ - first.offset);
        workload_.statements.push_back(std::move(statement));
        current_.rate = rate_;
    }

    void nameTheRest() {
        int number = 0;
        for (Statement& statement : workload_.statements) {
            ++number;
            if (statement.name.empty())
                statement.name =
                    freeName(fmt::format("q{}", number), [&](auto& name) { return !names_.insert(name).second; });
        }
    }

    std::string_view text_;
    const std::string& place_;
    Workload workload_;
    Statement current_;
    std::optional<Token> first_;
    size_t end_ = 0;     ///< Of the current statement.
    size_t lastEnd_ = 0; ///< Of the last token that is not a comment.
    std::vector<Directive> waiting_;
    std::unordered_set<std::string> names_;
    std::string transaction_; ///< Between BEGIN and COMMIT, as is the rate.
    double rate_ = 1;
    int transactions_ = 0;
};

} // namespace

Workload readQueryFile(const std::filesystem::path& file, Dialect dialect) {
    Workload workload = readQueryText(readFileBytes(file), dialect, file.string());
    if (workload.statements.empty())
        throw InputError(file.string(), "it holds no statement");
    return workload;
}

Workload readQueryText(std::string_view text, Dialect dialect, const std::string& place) {
    return QueryReader(withPlainLineEnds(decodeText(text, place)), place).read(dialect);
}

} // namespace rowsmith
