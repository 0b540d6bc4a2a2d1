#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace rowsmith {

/// The limit for a file that is read whole. Scripts, logs and CSV files are streamed and have none.
constexpr size_t mostFileBytes = size_t{256} << 20;

/// Throws InputError if the file cannot be read or is beyond `mostFileBytes`.
std::string readFileBytes(const std::filesystem::path& file);

/// UTF-8 without a byte-order mark, from UTF-8, or from UTF-16 or UTF-32 with one. Line ends stay as they are.
/// Throws InputError, naming `place` and the line, for other bytes.
std::string decodeText(std::string_view bytes, const std::string& place);

/// With LF in place of CRLF and CR.
std::string withPlainLineEnds(std::string_view text);

bool isUtf8(std::string_view bytes);

/// With the replacement character for each byte that is not UTF-8.
std::string asUtf8(std::string_view bytes);

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// The start of some text on one line, as valid UTF-8, to quote in a message.
std::string excerpt(std::string_view text, size_t mostBytes = 60);

} // namespace rowsmith
