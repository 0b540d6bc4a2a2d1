#include "rules/query/syntax/respelling.h"

#include "model/wording.h"
#include "rules/query/syntax/pieces.h"
#include "rules/query/syntax/tree.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using sql::TokenKind;

constexpr size_t mostTokens = 200'000;
constexpr size_t mostChainLinks = 2'000;

void appendPiece(std::string& text, const Piece& piece) {
    const TokenKind kind = piece.token.kind;
    if (piece.quoted || (piece.as.empty() && kind == TokenKind::QuotedName)) {
        text += inQuotes(piece.as.empty() ? piece.token.value() : std::string(piece.as), '"');
    } else if (!piece.as.empty()) {
        text += piece.as;
    } else if (kind == TokenKind::String || kind == TokenKind::Blob) {
        text += "''";
    } else if (kind == TokenKind::Parameter) {
        text += "$1";
    } else if (kind == TokenKind::Number) {
        text += piece.token.value();
    } else {
        text += piece.token.text;
    }
}

void checkTokens(const std::vector<sql::Token>& tokens) {
    if (tokens.empty())
        throw Refusal{0, "There is no statement."};
    if (tokens.size() > mostTokens)
        throw Refusal{tokens[mostTokens].offset, fmt::format("A statement may have up to {} tokens.", mostTokens)};
    for (const sql::Token& token : tokens) {
        if (token.kind == TokenKind::Unclosed)
            throw Refusal{token.offset, "This quote or comment is never closed."};
        if (token.kind != TokenKind::String && token.kind != TokenKind::Blob &&
            token.text.find('\0') != std::string::npos)
            throw Refusal{token.offset, "The text holds a NUL byte."};
    }
}

/// The parser recurses once for each link in a chain of operators, joins or unions, and has no limit of its own.
void checkDepth(const std::vector<sql::Token>& tokens) {
    struct Level {
        size_t operators = 0; ///< Since the latest comma, AND or OR.
        size_t clauses = 0;
    };
    std::vector<Level> levels(1);
    for (const sql::Token& token : tokens) {
        if (token.is('('))
            levels.push_back({0, levels.back().operators + levels.back().clauses + 10});
        else if (token.is(')') && levels.size() > 1)
            levels.pop_back();
        else if (token.is(',') || token.is("and") || token.is("or") || token.is("when"))
            levels.back().operators = 0;
        else if (token.is("select") || token.is("values") || token.is("join"))
            ++levels.back().clauses;
        else if (!token.isLiteral())
            ++levels.back().operators;
        if (levels.back().operators + levels.back().clauses > mostChainLinks)
            throw Refusal{token.offset, "The statement is nested too deeply."};
    }
}

} // namespace

const Piece& Respelling::pieceAt(size_t location) const {
    return pieces[std::ranges::upper_bound(starts, location) - starts.begin() - 1];
}

void Respelling::write() {
    starts.clear();
    text.clear();
    for (const Piece& piece : pieces) {
        starts.push_back(text.size());
        appendPiece(text, piece);
        text += ' ';
    }
}

void Respelling::nameSubquery(size_t location) {
    auto piece = pieces.begin() + (&pieceAt(location) - pieces.data());
    const sql::Token opener = piece->token;
    for (int depth = 1; depth > 0 && ++piece != pieces.end();)
        depth += int{piece->is("(")} - int{piece->is(")")};
    pieces.insert(piece == pieces.end() ? piece : piece + 1, {opener, unnamedMarker, true});
    write();
}

Respelling respell(std::string_view sql, Dialect dialect) {
    Respelling result{.tokens = sql::tokenize(sql, {dialect})};
    while (!result.tokens.empty() && result.tokens.back().is(';'))
        result.tokens.pop_back();
    checkTokens(result.tokens);
    checkDepth(result.tokens);
    Pieces pieces(result.tokens, dialect);
    if (!pieces.isAny(0, {"select", "with", "values", "(", "insert", "update", "delete"}))
        pieces.refuse(0,
                      fmt::format("{} cannot be run. A statement starts with SELECT, INSERT, UPDATE, DELETE or WITH.",
                                  result.tokens[0].text.substr(0, 40)));
    respellWords(pieces);
    respellWrite(pieces);
    result.pieces = pieces.take();
    result.write();
    return result;
}

} // namespace rowsmith::query
