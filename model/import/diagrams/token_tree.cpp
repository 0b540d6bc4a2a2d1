#include "model/import/diagrams/token_tree.h"

#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::diagram {
namespace {

constexpr size_t deepest = 100;
constexpr size_t mostTokens = 10'000'000;

bool isWordByte(char c) {
    return c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80 || (c >= '0' && c <= '9') ||
           (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

char closerOf(char opener) {
    return opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : '\0';
}

class Scanner {
public:
    Scanner(std::string_view text, const std::string& place, std::vector<Skipped>& skipped)
        : rest_(text), place_(place), skipped_(skipped) {}

    /// Up to and including `closer`, or to the end.
    std::vector<Token> readUntil(char closer, size_t depth, int openedAt) {
        if (depth > deepest)
            throw InputError(here(), fmt::format("brackets are nested more than {} deep", deepest));
        std::vector<Token> tokens;
        while (true) {
            Token token = skipSpace();
            // A brace also closes what was left open inside it, so that one slip costs one table at most.
            if (rest_.empty() || (rest_[0] == '}' && closer != '}' && closer != '\0')) {
                if (closer != '\0')
                    note(openedAt, fmt::format("A bracket is never closed: {} is missing", closer));
                return tokens;
            }
            if (closer != '\0' && rest_[0] == closer) {
                advance(1);
                return tokens;
            }
            if (++count_ > mostTokens)
                throw InputError(place_, fmt::format("it has more than {} words, which is the limit", mostTokens));
            readToken(token, depth);
            tokens.push_back(std::move(token));
        }
    }

private:
    std::string here() const { return fmt::format("{}, line {}", place_, line_); }

    void note(int line, std::string reason) {
        if (skipped_.size() < 100)
            skipped_.push_back({line, std::move(reason)});
    }

    void advance(size_t count) {
        count = std::min(count, rest_.size());
        for (size_t i = 0; i < count; ++i)
            line_ += rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i).starts_with("\r\n")) ? 1 : 0;
        rest_.remove_prefix(count);
    }

    size_t spaceLength() const {
        return static_cast<unsigned char>(rest_[0]) <= ' ' ? 1 : rest_.starts_with("\u00a0") ? 2 : 0;
    }

    Token skipSpace() {
        Token token;
        const int firstLine = line_;
        while (!rest_.empty()) {
            if (const size_t length = spaceLength()) {
                advance(length);
            } else if (rest_.starts_with("//")) {
                const std::string_view comment = rest_.substr(0, rest_.find_first_of("\r\n"));
                if (comment.starts_with("///") && (line_ > firstLine || count_ == 0))
                    token.docLines = {token.docLines.empty() ? comment.begin() : token.docLines.begin(), comment.end()};
                advance(comment.size());
            } else if (rest_.starts_with("/*")) {
                const size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos)
                    note(line_, "A comment is never closed");
                advance(std::min(end, rest_.size()) + 2);
            } else {
                break;
            }
        }
        token.startsLine = line_ > firstLine;
        token.line = line_;
        return token;
    }

    void readToken(Token& token, size_t depth) {
        const auto start = rest_.begin();
        const char first = rest_[0];
        if (first == '"' || first == '\'' || first == '`') {
            token.kind = Token::Kind::String;
            skipString();
        } else if (isWordByte(first)) {
            token.kind = Token::Kind::Word;
            while (!rest_.empty() && isWordByte(rest_[0]) && spaceLength() == 0)
                rest_.remove_prefix(1);
        } else {
            rest_.remove_prefix(1);
            token.kind = closerOf(first) ? Token::Kind::Group : Token::Kind::Symbol;
            if (token.kind == Token::Kind::Group)
                token.inside = readUntil(closerOf(first), depth + 1, line_);
        }
        token.text = {start, rest_.begin()};
    }

    void skipString() {
        const std::string_view quote = rest_.substr(0, rest_.starts_with("'''") ? 3 : 1);
        const bool oneLine = quote == "'" || quote == "\"";
        size_t end = quote.size();
        for (; end < rest_.size() && !(oneLine && (rest_[end] == '\n' || rest_[end] == '\r')); ++end) {
            if (rest_[end] == '\\' && quote != "`")
                ++end;
            else if (rest_[end] == quote[0] && rest_.substr(end).starts_with(quote))
                return advance(end + quote.size());
        }
        note(line_, "A quote is never closed");
        advance(end);
    }

    std::string_view rest_;
    const std::string& place_;
    std::vector<Skipped>& skipped_;
    int line_ = 1;
    size_t count_ = 0;
};

} // namespace

std::string Token::value() const {
    if (kind != Kind::String)
        return std::string(text);
    const std::string_view quote = text.substr(0, text.starts_with("'''") ? 3 : 1);
    std::string_view body = text.substr(quote.size());
    if (body.ends_with(quote))
        body.remove_suffix(quote.size());
    if (quote.size() == 3)
        body = trimmed(body);
    std::string plain;
    for (size_t i = 0; i < body.size(); ++i) {
        if (body[i] == '\\' && quote != "`" && i + 1 < body.size()) {
            const char escaped = body[++i];
            plain += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped;
        } else if (body[i] != '\r') {
            plain += body[i];
        }
    }
    return plain;
}

std::vector<Token> readTokens(std::string_view text, const std::string& place, std::vector<Skipped>& skipped) {
    return Scanner(text, place, skipped).readUntil('\0', 0, 0);
}

const Token& Tokens::peek(size_t ahead) const {
    static const Token end;
    return ahead < rest_.size() ? rest_[ahead] : end;
}

const Token& Tokens::take() {
    const Token& token = peek();
    rest_ = rest_.subspan(rest_.empty() ? 0 : 1);
    return token;
}

std::string_view Tokens::text() const {
    return empty() ? std::string_view() : std::string_view(rest_.front().text.begin(), rest_.back().text.end());
}

std::vector<Tokens> Tokens::lines() const {
    std::vector<Tokens> lines;
    size_t start = 0;
    for (size_t i = 1; i <= rest_.size(); ++i) {
        const bool runsOn = rest_[i - 1].is(':') || peek(i).is('{') || peek(i).is('[');
        if (i == rest_.size() || rest_[i - 1].is('{') || (rest_[i].startsLine && !runsOn)) {
            lines.emplace_back(rest_.subspan(start, i - start));
            start = i;
        }
    }
    return lines;
}

std::vector<Tokens> Tokens::splitAtCommas() const {
    std::vector<Tokens> parts;
    size_t start = 0;
    for (size_t i = 0; i <= rest_.size(); ++i) {
        if (i < rest_.size() && !rest_[i].is(','))
            continue;
        if (i > start)
            parts.emplace_back(rest_.subspan(start, i - start));
        start = i + 1;
    }
    return parts;
}

void skipLine(SchemaBuilder& builder, Tokens line) {
    builder.skip(line.peek().line, "Not understood: " + excerpt(line.text()));
}

} // namespace rowsmith::diagram
