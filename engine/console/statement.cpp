#include "engine/console/statement.h"

#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace rowsmith::console {
namespace {

using Kind = Literal::Kind;

struct Unfinished {};

bool isWordLetter(unsigned char letter) {
    return std::isalnum(letter) || letter == '_';
}

std::string capitals(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

/// Takes up to `most` digits off the front, if there are any.
std::optional<char> takeByte(std::string_view& text, int base, std::size_t most) {
    unsigned value = 0;
    const std::string_view digits = text.substr(0, most);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    text.remove_prefix(end - text.data());
    return error == std::errc() ? std::optional(static_cast<char>(value)) : std::nullopt;
}

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    std::vector<Statement> statements() {
        std::vector<Statement> all;
        for (skipSpace(true); !rest_.empty(); skipSpace(true)) {
            if (take(";"))
                continue;
            Statement& statement = all.emplace_back(Statement{word("a command")});
            skipSpace(false);
            if (take("("))
                statement.arguments = sequence(")", 0);
            else if (!atStatementEnd())
                statement.arguments = sequence("", 0);
            if (!atStatementEnd())
                fail("a comma or the end of the line");
        }
        return all;
    }

private:
    [[noreturn]] void fail(std::string_view expected) const {
        const std::string_view found = rest_.substr(0, std::min<std::size_t>(20, rest_.find_first_of("\r\n")));
        const bool curly = found.starts_with("\xE2\x80");
        throw InputError(fmt::format("expected {} at \"{}\"{}", expected, printableBytes(found),
                                     curly ? "; use plain quotes and dashes" : ""));
    }

    bool take(std::string_view token) {
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    void skipSpace(bool acrossLines) {
        for (;;) {
            if (rest_.starts_with('#'))
                rest_.remove_prefix(std::min(rest_.size(), rest_.find('\n')));
            if (take("\\\n")) {
                if (rest_.empty())
                    throw Unfinished();
            } else if (!take(" ") && !take("\t") && !take("\xC2\xA0") && !(acrossLines && take("\n"))) {
                return;
            }
        }
    }

    /// Goes to what must follow.
    void skipToMore() {
        skipSpace(true);
        if (rest_.empty())
            throw Unfinished();
    }

    bool atStatementEnd() {
        skipSpace(false);
        return rest_.empty() || rest_.front() == '\n' || rest_.front() == ';';
    }

    std::string word(std::string_view expected) {
        const std::size_t size = std::ranges::find_if_not(rest_, isWordLetter) - rest_.begin();
        if (size == 0)
            fail(expected);
        return std::string(std::exchange(rest_, rest_.substr(size)).substr(0, size));
    }

    char takeLetter() {
        if (rest_.empty())
            throw Unfinished();
        return std::exchange(rest_, rest_.substr(1)).front();
    }

    std::string singleQuoted() {
        std::string text;
        while (!take("'"))
            text += take("\\\\") ? '\\' : take("\\'") ? '\'' : takeLetter();
        return text;
    }

    char escaped() {
        if (take("x")) {
            const std::optional<char> byte = takeByte(rest_, 16, 2);
            if (!byte)
                fail("hexadecimal digits after \\x");
            return *byte;
        }
        if (const std::optional<char> byte = takeByte(rest_, 8, 3))
            return *byte;
        if (rest_.starts_with('u'))
            fail("the character itself, or its bytes as \\xNN,");
        const char letter = takeLetter();
        const std::size_t special = std::string_view("abefnrstv").find(letter);
        return special == std::string_view::npos ? letter : "\a\b\x1B\f\n\r \t\v"[special];
    }

    std::string doubleQuoted() {
        std::string text;
        while (!take("\"")) {
            if (rest_.starts_with("#{"))
                fail("plain text, since the console runs no Ruby,");
            text += take("\\") ? escaped() : takeLetter();
        }
        return text;
    }

    Literal value(int depth) {
        if (depth > 16)
            fail("fewer nested brackets");
        if (take("'"))
            return {Kind::Text, singleQuoted()};
        if (take("\""))
            return {Kind::Text, doubleQuoted()};
        if (take("["))
            return {.kind = Kind::List, .items = sequence("]", depth + 1)};
        if (take("{")) {
            std::vector<Literal> inside = sequence("}", depth + 1);
            if (inside.size() > 1 || (inside.size() == 1 && inside[0].kind != Kind::Options))
                throw InputError("braces hold pairs such as VERSIONS => 3");
            return inside.empty() ? Literal{Kind::Options} : std::move(inside[0]);
        }
        const std::string_view start = rest_;
        std::string text = take("-") ? "-" : "";
        text += word("a value");
        if (text.find_first_not_of("-0123456789_") == std::string::npos) {
            std::erase(text, '_');
            return {Kind::Number, text};
        }
        if (text == "true" || text == "false")
            return {Kind::Flag, text};
        skipSpace(false);
        if (!rest_.starts_with("=>")) {
            rest_ = start;
            fail("text in quotes");
        }
        return {Kind::Text, text};
    }

    /// Values up to `closer`, or with none up to the first that no comma follows.
    std::vector<Literal> sequence(std::string_view closer, int depth) {
        const bool bracketed = !closer.empty();
        std::vector<Literal> items;
        bool inPairs = false;
        do {
            skipToMore();
            if (bracketed && take(closer))
                return items;
            Literal item = value(depth);
            skipSpace(bracketed);
            if (take("=>")) {
                if (!std::exchange(inPairs, true))
                    items.push_back({Kind::Options});
                skipToMore();
                items.back().keys.push_back(capitals(item.asBytes("an option's name")));
                items.back().items.push_back(value(depth));
                skipSpace(bracketed);
            } else {
                inPairs = false;
                items.push_back(std::move(item));
            }
        } while (take(","));
        if (bracketed) {
            skipToMore();
            if (!take(closer))
                fail(fmt::format("a comma or {}", closer));
        }
        return items;
    }

    std::string_view rest_;
};

} // namespace

const std::string& Literal::asBytes(std::string_view what) const {
    if (kind == Kind::List || kind == Kind::Options)
        throw InputError(fmt::format("{} must be text in quotes", what));
    return text;
}

std::int64_t Literal::asNumber(std::string_view what, std::int64_t lowest, std::int64_t highest) const {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < lowest || number > highest)
        throw InputError(fmt::format("{} must be a whole number from {} to {}", what, lowest, highest));
    return number;
}

bool Literal::asFlag(std::string_view what) const {
    const std::string word = capitals(text);
    if (word != "TRUE" && word != "FALSE")
        throw InputError(fmt::format("{} must be true or false", what));
    return word == "TRUE";
}

std::vector<Literal> Literal::asList() const {
    return kind == Kind::List ? items : std::vector{*this};
}

std::optional<std::vector<Statement>> parseStatements(std::string_view text) {
    try {
        return Reader(text).statements();
    } catch (const Unfinished&) {
        return std::nullopt;
    }
}

std::string fromPrintable(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        std::string_view digits = text.starts_with("\\x") ? text.substr(2) : "";
        const std::optional<char> byte = takeByte(digits, 16, 2);
        const bool isEscape = byte && digits.size() + 4 == text.size();
        bytes += isEscape ? *byte : text.front();
        text.remove_prefix(isEscape ? 4 : 1);
    }
    return bytes;
}

} // namespace rowsmith::console
