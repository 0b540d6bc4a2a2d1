#pragma once

#include "rules/query/syntax/respelling.h"

#include <initializer_list>
#include <string_view>
#include <vector>

namespace rowsmith::query {

using Words = std::initializer_list<std::string_view>;

/// A statement's pieces while they are rewritten. A position past either end holds a piece that is nothing.
class Pieces {
public:
    Pieces(const std::vector<sql::Token>& tokens, Dialect dialect);

    Dialect dialect() const { return dialect_; }
    size_t size() const { return pieces_.size(); }
    const Piece& operator[](size_t at) const;
    Piece& edit(size_t at) { return pieces_.at(at); }

    bool isAny(size_t at, Words words) const;
    /// Whether these words follow each other from `at` on.
    bool reads(size_t at, Words words) const;
    /// The first of these words from `at` on that is in no further brackets, or else the end of the present brackets.
    size_t find(size_t at, Words words) const;
    /// The position after the piece, or after its closing bracket if it opens one.
    size_t after(size_t at) const;

    void insert(size_t at, Words words);
    void erase(size_t from, size_t to);
    /// Moves the pieces from `middle` up to `to` in front of those from `from` on.
    void swapRuns(size_t from, size_t middle, size_t to);
    void copy(size_t from, size_t to);

    [[noreturn]] void refuse(size_t at, const std::string& cause) const;

    std::vector<Piece> take() { return std::move(pieces_); }

private:
    std::vector<Piece> pieces_;
    Dialect dialect_;
};

/// Rewrites the words and symbols that PostgreSQL lacks or reads otherwise.
void respellWords(Pieces& pieces);

/// Brings the INSERT, UPDATE and DELETE of any dialect into PostgreSQL's shape.
void respellWrite(Pieces& pieces);

} // namespace rowsmith::query
