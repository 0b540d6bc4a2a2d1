#pragma once

#include "model/import/schema_builder.h"
#include "model/sql/tokenizer.h"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::script {

/// Abandons the clause or statement that is being read. Whoever catches it makes a note and goes on.
struct NotUnderstood {
    std::string expected; ///< Such as "a name".
};

using Words = std::initializer_list<std::string_view>;

/// A place in a run of tokens. Past its end it sees End tokens.
class Cursor {
public:
    Cursor() = default;
    explicit Cursor(std::span<const sql::Token> tokens) : rest_(tokens) {}

    bool atEnd() const { return rest_.empty(); }
    std::span<const sql::Token> rest() const { return rest_; }
    const sql::Token& peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : end; }
    const sql::Token& take();
    /// Passes a token, or a whole group in parentheses.
    void skip();
    void skipRest() { rest_ = {}; }
    /// Passes tokens and groups until one of the words is next; false if it reached the end.
    bool skipTo(Words words);

    bool accept(char symbol);
    /// Takes a word, or several that are parted by spaces, if all of them are next.
    bool accept(std::string_view phrase);
    bool acceptAny(Words phrases);
    /// Whether the phrase stands anywhere ahead, outside parentheses.
    bool has(std::string_view phrase) const;

    /// Takes "( ... )" and gives what is inside.
    Cursor group();
    /// The rest, parted at the commas that are outside parentheses and brackets.
    std::vector<Cursor> items() const;

    std::string name();
    /// The parts of a.b.c.
    std::vector<std::string> path();
    TableName tableName();
    /// The names in "(a, b)".
    std::vector<std::string> nameList();
    /// A whole number with its sign, if one is next.
    std::optional<int64_t> integer();

    /// The source's text for the tokens taken since this cursor stood at `start`.
    std::string textSince(const Cursor& start) const;
    /// The source's text for the rest.
    std::string_view view() const;
    std::string text() const { return std::string(view()); }
    /// The first few bare words, for a note. They hold no values.
    std::string summary(size_t mostWords = 3) const;

private:
    static constexpr sql::Token end{};

    std::span<const sql::Token> rest_;
};

} // namespace rowsmith::script
