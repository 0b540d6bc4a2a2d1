#pragma once

#include "app/cli/invocation.h"
#include "model/value.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::cli {

using TextRows = std::vector<std::vector<std::string>>;

/// Aligned columns, with those that hold only numbers set to the right. With no header there is no rule either.
/// Each cell is kept to one line.
std::string textTable(const std::vector<std::string>& header, const TextRows& rows, int indent = 0);

/// The text broken into lines at spaces, each indented and ended.
std::string paragraph(std::string_view text, int indent);

/// The text with control characters other than new lines and tabs spelled out, so that it cannot steer a terminal.
std::string terminalText(std::string_view text);

/// NULL is null, decimals and integers beyond 2^53 are strings, timestamps are ISO 8601 in UTC, and a blob is
/// {"hex": "00ff"}. Booleans are 0 and 1, as in SQL results.
Json valueJson(const Value& value, const std::optional<Type>& type = std::nullopt);

/// A whole number without its ".0", and null for none.
Json numberJson(std::optional<double> number);

} // namespace rowsmith::cli
