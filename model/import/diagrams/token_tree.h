#pragma once

#include "model/import/schema_builder.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// DBML and Prisma are both lines of words, strings and brackets, with C's comments.

namespace rowsmith::diagram {

struct Token {
    enum class Kind { End, Word, String, Symbol, Group };

    Kind kind = Kind::End;
    bool startsLine = false;
    int line = 0;
    std::string_view text;     ///< As written: with its quotes, or its brackets and all between them.
    std::string_view docLines; ///< The /// comments just before it.
    std::vector<Token> inside; ///< A group's tokens.

    /// Whether it is this symbol, or a group or string that opens with it.
    bool is(char first) const { return kind != Kind::Word && text.starts_with(first); }
    /// In any letter case.
    bool is(std::string_view word) const { return kind == Kind::Word && sameName(text, word); }
    bool isName() const { return kind == Kind::Word || is('"'); }
    /// A string without its quotes and escapes; anything else as written.
    std::string value() const;
};

/// The tokens point into `text`. An unclosed bracket or string is noted in `skipped`.
std::vector<Token> readTokens(std::string_view text, const std::string& place, std::vector<Skipped>& skipped);

/// A run of tokens that is read from the front. Past its end it gives End tokens.
class Tokens {
public:
    Tokens() = default;
    Tokens(std::span<const Token> tokens) : rest_(tokens) {}
    Tokens(const std::vector<Token>& tokens) : rest_(tokens) {}

    bool empty() const { return rest_.empty(); }
    const Token& peek(size_t ahead = 0) const;
    const Token& last() const { return peek(rest_.size() - 1); }
    const Token& take();
    template <typename Wanted>
    bool takeIf(const Wanted& wanted) {
        return peek().is(wanted) && (take(), true);
    }

    /// All that is left, as written.
    std::string_view text() const;
    /// A line runs on after a colon, and before an opening [ or {.
    std::vector<Tokens> lines() const;
    std::vector<Tokens> splitAtCommas() const;

private:
    std::span<const Token> rest_;
};

void skipLine(SchemaBuilder& builder, Tokens line);

} // namespace rowsmith::diagram
