#pragma once

#include "model/sql/tokenizer.h"

#include <span>
#include <string>
#include <vector>

namespace rowsmith::sql {

/// A statement without its values. Statements have one shape if they differ only in values, in the lengths of IN and
/// VALUES lists, in letter case, spacing or comments.
///
/// The only literals that stay are those that are part of the question: a LIMIT, the 1 of ORDER BY 1, a type's size,
/// an interval, a date format, a JSON attribute's name.
class Shape {
public:
    /// The tokens must last until the next call. One Shape is meant to read many statements.
    void read(std::span<const Token> tokens);

    /// Equal for statements of one shape.
    const std::string& key() const { return key_; }
    /// How many values it has, which tells how long its lists are.
    int values() const { return values_; }
    /// The statement on one line, with $1, $2 and so on for its values.
    std::string text() const;

private:
    enum class Role : unsigned char {
        Kept,
        Dropped,
        Value,
        Typed, ///< DATE '2024-01-31', whose first word is dropped.
        Infix, ///< A LIKE pattern that starts with a wildcard, and so cannot use an order.
    };

    /// What holds within a pair of parentheses.
    struct Level {
        size_t opener = 0;   ///< The token's position.
        size_t keyStart = 0; ///< Where its "(" stands in the key.
        int argument = 0;
        bool ordering = false; ///< Within ORDER BY or GROUP BY.
        bool rows = false;     ///< After VALUES.
        bool list = false;     ///< These are the parentheses of IN, or of one of a list's rows.
    };

    const Token& at(size_t index) const;
    Role roleOf(size_t index);
    bool staysNumber(size_t index) const;
    bool staysString(size_t index) const;
    bool isSign(size_t index) const;
    void open(size_t index);
    void close();
    void appendWord(const Token& token);

    std::span<const Token> tokens_;
    std::vector<Role> roles_;
    std::vector<Level> levels_;
    std::string key_;
    int values_ = 0;
};

} // namespace rowsmith::sql
