#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

struct JsonAttribute {
    std::string_view name;  ///< As it stands between its quotes.
    std::string_view value; ///< JSON text.
};

/// A JSON object taken apart so that its exact text can be put together again.
struct PivotedJson {
    /// The text with each name replaced by its position in `attributes` and each value by a dot: `{1: ., 0: .}`.
    /// For anything but an object with distinct names, "=" and then the whole text.
    std::string outline;
    std::vector<JsonAttribute> attributes; ///< In byte order of their names. They point into the text.
};

PivotedJson pivotJson(std::string_view text);

/// Throws InputError if the outline names an attribute that is not there.
std::string unpivotJson(std::string_view outline, std::span<const JsonAttribute> attributes);

} // namespace rowsmith
