#pragma once

#include "model/value.h"

#include <string>

namespace rowsmith {

/// Like fitValue, but quick for a value that is already in its form, and strict about signs, labels and UTF-8.
/// A value that does not fit is left as it is.
bool fitInPlace(Value& value, const Type& type);

/// The narrowest type that holds the value and all that `type` holds.
Type widerType(const Type& type, const Value& value);

/// The kind for a value of which nothing else is known.
TypeKind ownKind(const Value& value);

/// Why a column went from one type to the other, to follow "since".
std::string misfitCause(const Type& declared, const Type& widened);

} // namespace rowsmith
