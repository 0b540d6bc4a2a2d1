#pragma once

#include "model/sql/tokenizer.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::query {

/// Names that stand for what PostgreSQL's grammar lacks. No bare name can spell them.
constexpr std::string_view topMarker = "top rows";           ///< The first select item: TOP n.
constexpr std::string_view tailMarker = "order and limit";   ///< In RETURNING: a write's ORDER BY and LIMIT.
constexpr std::string_view intervalMarker = "interval unit"; ///< INTERVAL n DAY.
constexpr std::string_view outerMarker = "outer side";       ///< A collation: Oracle's (+).
constexpr std::string_view unnamedMarker = "no alias";       ///< The alias of a subquery that has none.

/// A token on its way to PostgreSQL's parser.
struct Piece {
    sql::Token token;    ///< For an added piece, the user's token that gave rise to it.
    std::string_view as; ///< What the parser reads instead of the token, if anything.
    bool quoted = false; ///< A bare word that must be read as a name.

    bool is(std::string_view word) const { return as.empty() ? !quoted && token.is(word) : sameName(as, word); }
};

/// One statement of any dialect in PostgreSQL's spelling. Strings, blobs and parameters are blanked: the parse tree's
/// locations lead back to the user's tokens, which hold their values.
struct Respelling {
    std::vector<sql::Token> tokens; ///< As the user wrote them.
    std::vector<Piece> pieces;
    std::string text;
    std::vector<size_t> starts; ///< Of each piece in `text`.

    const Piece& pieceAt(size_t location) const;
    /// Makes `text` and `starts` from the pieces.
    void write();
    /// Gives an alias, which only PostgreSQL demands, to the subquery whose bracket opens there.
    void nameSubquery(size_t location);
};

/// Throws Refusal.
Respelling respell(std::string_view sql, Dialect dialect);

} // namespace rowsmith::query
