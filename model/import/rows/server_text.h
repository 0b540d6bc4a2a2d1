#pragma once

#include "model/import/written_dates.h"
#include "model/schema.h"
#include "model/value.h"

#include <optional>
#include <string>

// Values as database servers write and accept them, in dumps and on the wire.

namespace rowsmith {

/// Where a value could be taken as it stands, but means something else.
enum class Quirk {
    None,
    Bytea,     ///< PostgreSQL's \x00ff and octal escapes.
    Bits,      ///< MySQL's BIT, as bytes.
    Label,     ///< MySQL's ENUM, by number or in another letter case.
    Character, ///< Text, which a script may give in hex.
};

Quirk quirkOf(const Column& column, Dialect dialect);
void undoQuirk(Value& value, Quirk quirk, const Column& column);

/// A RowLoader::Respell for dates, money, and text in a declared encoding.
std::optional<std::string> respellServerText(const std::string& text, const Column& column, DateOrder order,
                                             const std::string& encoding);

} // namespace rowsmith
