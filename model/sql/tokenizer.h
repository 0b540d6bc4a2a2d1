#pragma once

#include "model/schema.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::sql {

enum class TokenKind : unsigned char {
    End,
    Word,       ///< A keyword or a bare name. Also @@variable and $(variable).
    QuotedName, ///< "a", `a` or [a].
    String,     ///< Any spelling: 'a', N'a', E'a\n', U&'a', $$a$$, q'[a]', _utf8'a', and MySQL's "a".
    Number,     ///< Without a sign: 1, 1.5, .5, 1e-3. Also b'101' and SQLite's 0x1F.
    Blob,       ///< x'00ff', 0x00ff or _binary 'a'.
    Parameter,  ///< :name, :1, ?, ?1, $1, @name, or SQLite's $name.
    Symbol,     ///< Punctuation or an operator, such as ( , ; . :: <= <> || ->>
    Comment,    ///< Only where LexicalRules::comments is set.
    Unclosed    ///< A string, name or comment that the text ends in the middle of.
};

struct Token {
    TokenKind kind = TokenKind::End;
    bool backslashes = false; ///< Whether a backslash in it is MySQL's escape.
    std::string_view text;    ///< As written, quotes and prefix included. It points into the tokenizer's input.
    size_t offset = 0;        ///< In bytes from the start of the input.

    size_t end() const { return offset + text.size(); }
    bool isName() const { return kind == TokenKind::Word || kind == TokenKind::QuotedName; }
    bool isLiteral() const { return kind >= TokenKind::String && kind <= TokenKind::Blob; }
    bool is(char symbol) const { return kind == TokenKind::Symbol && text.size() == 1 && text[0] == symbol; }
    /// Whether it is this symbol, or this bare word in any letter case.
    bool is(std::string_view word) const {
        return text.size() == word.size() && (kind == TokenKind::Word || kind == TokenKind::Symbol) &&
               sameName(text, word);
    }
    bool isOneOf(std::initializer_list<std::string_view> words) const {
        return std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
    }

    /// What it stands for: a name or a string without quotes and escapes, a blob's bytes, a number in decimal
    /// notation, a parameter without its mark (empty for ?), or a comment without its marks.
    std::string value() const;
    void appendValue(std::string& out) const;
};

/// What differs between dialects, and between a server's modes.
struct LexicalRules {
    Dialect dialect = Dialect::Generic;
    bool backslashes = dialect == Dialect::MySql;         ///< A backslash escapes in plain strings.
    bool doubleQuotedStrings = dialect == Dialect::MySql; ///< Off under ANSI_QUOTES.
    bool comments = false;                                ///< Give comments as tokens.
};

/// Splits SQL into tokens. It never fails: what it does not know is a Symbol of one byte. The contents of MySQL's
/// /*! ... */ are read as code. The text must outlive the tokens.
class Tokenizer {
public:
    Tokenizer(std::string_view text, LexicalRules rules, size_t start = 0);

    /// After the last token it gives End for ever.
    Token next();

    /// Where the next search for a token starts.
    size_t position() const { return at_; }
    void seek(size_t position) { at_ = position; }

private:
    char peek(size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    bool in(Dialect dialect) const { return rules_.dialect == dialect; }
    TokenKind scan(bool& backslashes);
    TokenKind quoted(char closer, bool backslashes, TokenKind kind);
    TokenKind until(std::string_view closer, TokenKind kind);
    TokenKind word(bool& backslashes);
    TokenKind prefixedString(std::string_view prefix, bool& backslashes);
    TokenKind number();
    TokenKind dollar();
    TokenKind blockComment();
    TokenKind lineComment();
    TokenKind symbol();
    bool bracketOpensName() const;
    void skipWord();
    void skipDigits();

    std::string_view text_;
    LexicalRules rules_;
    size_t at_;
};

/// All the tokens, without the End.
std::vector<Token> tokenize(std::string_view text, LexicalRules rules);

/// Undoes PostgreSQL's backslash escapes, as in E'...' and the text format of COPY.
void appendUnescaped(std::string& out, std::string_view escaped);

} // namespace rowsmith::sql
