#pragma once

#include "model/import/text_stream.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

struct CsvField {
    std::string_view text; ///< Without its quotes.
    bool quoted = false;   ///< Tells an empty string from NULL.
};

/// Streams RFC 4180 records. A quote inside a field that does not start with one is an ordinary character.
class CsvReader {
public:
    /// With no separator given, it takes that of Excel's "sep=" line, or the one of , ; tab and | that splits the
    /// first lines most evenly.
    explicit CsvReader(TextStream& stream, char separator = '\0');

    /// Moves to the next record; false at the end. Throws InputError for a quote that is never closed.
    bool next();

    /// They last until the next record. An empty line has one empty field.
    std::span<const CsvField> fields() const { return fields_; }
    /// Whether every field is bare and holds only spaces.
    bool blank() const;
    char separator() const { return separator_; }
    int line() const { return stream_.lineAt(start_); }
    std::string place() const { return stream_.input().place(line()); }

private:
    /// The record's length, or nothing if the window ends within it.
    std::optional<size_t> split(std::string_view text);
    std::optional<size_t> takeQuoted(std::string_view text, size_t at);

    TextStream& stream_;
    char separator_;
    const char* start_;
    std::vector<CsvField> fields_;
    std::vector<size_t> escaped_; ///< The fields with doubled quotes.
    std::vector<std::string> unescaped_;
};

} // namespace rowsmith
