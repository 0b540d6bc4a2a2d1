#pragma once

#include "model/import/import.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The readers of diagram formats; docs/diagrams.md says what each takes. What a reader does not understand goes to
// Schema::skipped. It throws InputError, naming `place`, only for a damaged file or one beyond a limit. None of them
// opens, fetches or runs anything.

namespace rowsmith {

/// Reads the file if its extension, or else its start, shows it to be a diagram. Gives nothing for any other file,
/// and never takes a .sql file.
std::optional<Imported> readDiagramFile(const std::filesystem::path& file);
/// The same for pasted text.
std::optional<Imported> readDiagramText(std::string_view text, const std::string& place);

// These take UTF-8 without a byte-order mark. The start of a file is enough to recognise it.

bool looksLikeDbml(std::string_view text);
Imported readDbml(std::string_view text, const std::string& place);

bool looksLikePrisma(std::string_view text);
Imported readPrisma(std::string_view text, const std::string& place);

bool looksLikeMermaid(std::string_view text);
Imported readMermaid(std::string_view text, const std::string& place);

bool looksLikePlantUml(std::string_view text);
Imported readPlantUml(std::string_view text, const std::string& place);

bool looksLikeDrawIo(std::string_view text);
Imported readDrawIo(std::string_view text, const std::string& place);

bool looksLikePgModeler(std::string_view text);
Imported readPgModeler(std::string_view text, const std::string& place);

/// The XML inside a .mwb file.
bool looksLikeWorkbenchXml(std::string_view text);
Imported readWorkbenchXml(std::string_view text, const std::string& place);

// These take the file's bytes.

bool looksLikeWorkbench(std::string_view bytes);
Imported readWorkbench(std::string_view bytes, const std::string& place);

} // namespace rowsmith
