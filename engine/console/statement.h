#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::console {

/// A literal of the little Ruby that HBase's shell is mostly used with. The accessors throw InputError for another
/// kind, naming the value as `what`.
struct Literal {
    enum class Kind { Text, Number, Flag, List, Options };

    Kind kind = Kind::Text;
    std::string text;              ///< Also how a number or a flag was spelled.
    std::vector<Literal> items;    ///< Of a list, or the values of options.
    std::vector<std::string> keys; ///< Of options, in capitals.

    const std::string& asBytes(std::string_view what) const;
    /// The shell takes numbers and flags in quotes too.
    std::int64_t asNumber(std::string_view what, std::int64_t lowest = 0, std::int64_t highest = INT64_MAX) const;
    bool asFlag(std::string_view what) const;
    /// A single value is a list of one.
    std::vector<Literal> asList() const;
};

struct Statement {
    std::string command;
    std::vector<Literal> arguments; ///< `KEY => value` pairs without braces count as one set of options.
};

/// The statements of some lines. Empty if the last is unfinished, so that another line is needed. Throws InputError.
std::optional<std::vector<Statement>> parseStatements(std::string_view text);

/// The reverse of printableBytes, which the shell applies to split keys.
std::string fromPrintable(std::string_view text);

} // namespace rowsmith::console
