#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

class QRegularExpression;

namespace rowsmith::diagram {

/// Longer lines of Mermaid, PlantUML and draw.io text are skipped, which bounds the work of matching one.
constexpr size_t longestLine = 4000;

/// A regular expression over UTF-8 that ignores letter case.
class Pattern {
public:
    explicit Pattern(const std::string& expression);
    ~Pattern();

    /// The first match and then each group, with "" for those that took no part.
    std::optional<std::vector<std::string>> match(std::string_view text) const;
    /// `replacement` may hold \1, \2 and so on.
    std::string replace(std::string_view text, const char* replacement) const;
    /// Replaces every match with a space, and says whether there was one.
    bool takeOut(std::string& text) const;
    /// Whether it matches any one line, with the space around that trimmed.
    bool matchesALine(std::string_view text) const;

private:
    std::unique_ptr<QRegularExpression> expression_;
};

/// Takes LF, CRLF and CR as ends. The lines are trimmed.
std::vector<std::string_view> trimmedLines(std::string_view text);

/// Text that was copied from a web page has no-break spaces.
std::string withPlainSpaces(std::string_view text);

/// Without one pair of double quotes or backticks around it.
std::string unquoted(std::string_view text);

} // namespace rowsmith::diagram
