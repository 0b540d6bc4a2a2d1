#pragma once

#include "model/design.h"
#include "model/schema.h"
#include "model/value.h"

#include <string>
#include <string_view>

namespace rowsmith {

/// How one column's fitted values are spelled in a cell or in a part of a key. docs/byte-layout.md has the bytes.
///
/// Appending throws InputError for a value that the encoding cannot hold, and reading for bytes that it never writes.
struct Codec {
    const Column* column = nullptr;
    Encoding encoding = Encoding::Ordered; ///< Never Default.
    int width = 0;                         ///< As in KeyPart. For a Java integer, 8 makes it a counter.
    bool descending = false;
    bool keepNulls = true;  ///< If not, a key holds an empty text or a zero in place of NULL.
    bool flagsNull = false; ///< A key part starts with 0 for NULL or 1, as its encoding has no NULL of its own.
    bool bare = false;      ///< A key part that has no terminator, and so runs to the end of its input.

    /// Only Ordered has a spelling for NULL; the others give no bytes.
    void appendCell(std::string& out, const Value& value) const;
    Value readCell(std::string_view bytes) const;

    void appendPart(std::string& out, const Value& value) const;
    /// Removes the part from the front of the key.
    Value takePart(std::string_view& key) const;
    /// What the parts of all texts that start with `prefix` start with. Needs keepsPrefixes.
    void appendPartPrefix(std::string& out, std::string_view prefix) const;

    /// Reading gives back what was written, so a key part needs no cell beside it.
    bool reversible() const;
    /// Values that SQL calls equal have the same bytes.
    bool keepsEquality() const;
    /// Values that SQL tells apart have different bytes.
    bool keepsDifference() const;
    /// Bytes sort as SQL sorts the values, or exactly backwards if descending.
    bool keepsOrder() const;
    bool keepsPrefixes() const;

    /// The bytes of a cell, and of a key part, for a value of this width (ColumnStatistics::width).
    double cellBytes(double valueWidth) const;
    double partBytes(double valueWidth) const;

    /// Such as "OrderedBytes int64, descending".
    std::string description() const;
};

/// Why the encoding cannot serve the column, or nothing if it can.
std::string encodingProblem(const Column& column, Encoding encoding, int width);

/// The bytes of the integer that stands for a value of this kind, or 0 if none does.
int integerWidth(TypeKind kind);

/// The least key after all that start with `prefix`; empty if there is none.
std::string prefixEnd(std::string prefix);

} // namespace rowsmith
