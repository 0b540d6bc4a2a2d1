#include "rules/query/syntax/pieces.h"

#include "rules/query/syntax/tree.h"

#include <algorithm>
#include <cctype>

namespace rowsmith::query {

Pieces::Pieces(const std::vector<sql::Token>& tokens, Dialect dialect) : dialect_(dialect) {
    pieces_.reserve(tokens.size() + 8);
    for (const sql::Token& token : tokens)
        pieces_.push_back({token});
}

const Piece& Pieces::operator[](size_t at) const {
    static const Piece nothing;
    return at < size() ? pieces_[at] : nothing;
}

bool Pieces::isAny(size_t at, Words words) const {
    const Piece& piece = (*this)[at];
    return std::ranges::any_of(words, [&](std::string_view word) { return piece.is(word); });
}

bool Pieces::reads(size_t at, Words words) const {
    return std::ranges::all_of(words, [&](std::string_view word) { return (*this)[at++].is(word); });
}

size_t Pieces::find(size_t at, Words words) const {
    for (int depth = 0; at < size(); ++at) {
        if (depth == 0 && (pieces_[at].is(")") || isAny(at, words)))
            return at;
        depth += int{pieces_[at].is("(")} - int{pieces_[at].is(")")};
    }
    return size();
}

size_t Pieces::after(size_t at) const {
    return std::min(size(), ((*this)[at].is("(") ? find(at + 1, {}) : at) + 1);
}

void Pieces::insert(size_t at, Words words) {
    const sql::Token cause = pieces_[std::min(at, size() - 1)].token;
    for (const std::string_view word : words) {
        const auto kind = std::isalpha(word[0]) ? sql::TokenKind::Word : sql::TokenKind::Symbol;
        const sql::Token place{.kind = kind, .text = cause.text, .offset = cause.offset};
        pieces_.insert(pieces_.begin() + std::min(at++, size()), {place, word});
    }
}

void Pieces::erase(size_t from, size_t to) {
    pieces_.erase(pieces_.begin() + from, pieces_.begin() + std::min(to, size()));
}

void Pieces::swapRuns(size_t from, size_t middle, size_t to) {
    std::rotate(pieces_.begin() + from, pieces_.begin() + middle, pieces_.begin() + to);
}

void Pieces::copy(size_t from, size_t to) {
    const Piece piece = (*this)[from];
    pieces_.insert(pieces_.begin() + to, piece);
}

void Pieces::refuse(size_t at, const std::string& cause) const {
    throw Refusal{pieces_[std::min(at, size() - 1)].token.offset, cause};
}

} // namespace rowsmith::query
