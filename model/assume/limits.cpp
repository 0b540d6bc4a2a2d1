#include "model/assume/limits.h"

#include "model/sql/tokenizer.h"
#include "model/temporal.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

namespace rowsmith {
namespace {

using sql::Token;
using Tokens = std::span<const Token>;

// Doubles hold every whole number of this many digits, so ranges and steps stay exact.
constexpr int exactDigits = 15;

Limits limitsOfType(const Column& column) {
    const Type& type = column.type;
    Limits limits{.length = type.length, .nullable = column.nullable};
    const auto symmetric = [&](double size) {
        limits.lowest = type.isUnsigned ? 0 : -size;
        limits.highest = size;
    };
    if (type.kind == TypeKind::Boolean) {
        limits.highest = 1;
    } else if (type.isInteger()) {
        symmetric(type.kind == TypeKind::SmallInt ? INT16_MAX : type.kind == TypeKind::Integer ? INT32_MAX : 9e15);
        if (sameName(std::string_view(column.sourceType).substr(0, 7), "tinyint"))
            symmetric(type.isUnsigned ? UINT8_MAX : INT8_MAX);
    } else if (type.isNumber()) {
        const int scale = type.kind == TypeKind::Decimal && type.scale >= 0 ? type.scale : 6;
        const int whole = type.kind == TypeKind::Decimal && type.precision > 0 ? type.precision - scale : exactDigits;
        const int places = std::min(scale, 6 + std::max(0, -whole));
        limits.step = std::pow(10.0, -places);
        symmetric(std::pow(10.0, std::min(whole, exactDigits - places)) - limits.step);
    } else if (type.isTemporal()) {
        limits.step = type.kind == TypeKind::Date ? microsPerDay : 1000;
        limits.lowest = type.kind == TypeKind::Time ? 0 : -354'000.0 * microsPerDay; // About the year 1000.
        limits.highest = type.kind == TypeKind::Time ? microsPerDay - limits.step : 2'932'000.0 * microsPerDay;
    }
    limits.choices.assign(type.labels.begin(), type.labels.end());
    return limits;
}

int depthChange(const Token& token) {
    return token.is('(') ? 1 : token.is(')') ? -1 : 0;
}

Tokens unwrapped(Tokens tokens) {
    while (tokens.size() > 2 && tokens.front().is('(')) {
        size_t end = 1;
        for (int depth = 1; end < tokens.size() && depth > 0; ++end)
            depth += depthChange(tokens[end]);
        if (end < tokens.size())
            break;
        tokens = tokens.subspan(1, tokens.size() - 2);
    }
    return tokens;
}

std::vector<Tokens> splitAt(Tokens tokens, std::string_view word) {
    std::vector<Tokens> parts;
    size_t start = 0;
    int depth = 0;
    bool between = false;
    for (size_t i = 0; i < tokens.size(); ++i) {
        depth += depthChange(tokens[i]);
        if (depth == 0 && tokens[i].is("between")) {
            between = true;
        } else if (depth == 0 && between && tokens[i].is("and")) {
            between = false;
        } else if (depth == 0 && tokens[i].is(word)) {
            parts.push_back(tokens.subspan(start, i - start));
            start = i + 1;
        }
    }
    parts.push_back(tokens.subspan(start));
    return parts;
}

/// One comparison with a column on one side and constants on the other.
struct Condition {
    int column = -1;
    bool ofLength = false;
    std::string test; ///< Its words and symbols run together, in lower case: ">=", "betweenand", "=any".
    std::vector<std::string> constants;
};

Condition readCondition(const Table& table, Tokens tokens) {
    Condition condition;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Token next = i + 1 < tokens.size() ? tokens[i + 1] : Token{};
        if (token.is("::")) {
            for (++i; i + 1 < tokens.size() &&
                      tokens[i + 1].isOneOf({"varying", "precision", "with", "without", "time", "zone"});)
                ++i;
        } else if (token.isLiteral() || (token.is('-') && next.isLiteral())) {
            condition.constants.push_back(token.is('-') ? "-" + tokens[++i].value() : token.value());
        } else if (next.is('(') &&
                   token.isOneOf({"length", "char_length", "character_length", "octet_length", "len"})) {
            condition.ofLength = true;
        } else if (token.isOneOf({"(", ")", "[", "]", ",", "array"}) ||
                   (next.is('(') && token.isOneOf({"upper", "lower"})) ||
                   (next.isLiteral() && token.isOneOf({"date", "timestamp"}))) {
            continue;
        } else if (const auto column =
                       token.isName() && condition.column < 0 ? table.findColumn(token.value()) : std::nullopt) {
            condition.column = *column;
            // 0 < price reads as price > 0.
            for (char& c : condition.test)
                c = c == '<' ? '>' : c == '>' ? '<' : c;
        } else {
            condition.test += asciiLower(token.text);
        }
    }
    return condition;
}

bool listsValues(const Condition& condition) {
    return !condition.ofLength && (condition.test == "=" || condition.test == "in" || condition.test == "=any");
}

void narrowLength(Limits& limits, const Condition& condition) {
    const std::string& text = condition.constants.back();
    int most = 0;
    std::from_chars(text.data(), text.data() + text.size(), most);
    most -= condition.test == "<" ? 1 : 0;
    const bool bounds =
        condition.test == "<" || condition.test == "<=" || condition.test == "=" || condition.test == "betweenand";
    if (bounds && most > 0)
        limits.length = limits.length > 0 ? std::min(limits.length, most) : most;
}

void narrow(Limits& limits, const Type& type, const Condition& condition) {
    const std::string& test = condition.test;
    if (condition.constants.empty()) {
        limits.nullable &= test != "isnotnull";
    } else if (condition.ofLength) {
        narrowLength(limits, condition);
    } else if (listsValues(condition)) {
        std::vector<Value> choices;
        for (const std::string& constant : condition.constants) {
            const auto value = fitValue(constant, type);
            if (value && (limits.choices.empty() || std::ranges::count(limits.choices, *value) > 0))
                choices.push_back(*value);
        }
        if (!choices.empty())
            limits.choices = std::move(choices);
    } else {
        const auto bound = [&](const std::string& constant) {
            const auto number = numberOf(constant, type);
            return number ? std::optional(*number / limits.step) : std::nullopt;
        };
        constexpr double slack = 1e-4; // For the division's rounding.
        const bool both = test == "betweenand" && condition.constants.size() == 2;
        const bool one = condition.constants.size() == 1;
        if (const auto low = bound(condition.constants.front());
            low && (both || (one && (test == ">" || test == ">="))))
            limits.lowest = std::max(
                limits.lowest, (test == ">" ? std::floor(*low + slack) + 1 : std::ceil(*low - slack)) * limits.step);
        if (const auto high = bound(condition.constants.back());
            high && (both || (one && (test == "<" || test == "<="))))
            limits.highest = std::min(
                limits.highest, (test == "<" ? std::ceil(*high - slack) - 1 : std::floor(*high + slack)) * limits.step);
    }
}

void applyCheck(const Table& table, Tokens tokens, std::vector<Limits>& limits, int depth) {
    constexpr int deepest = 50;
    if (depth > deepest)
        return;
    tokens = unwrapped(tokens);
    std::vector<Tokens> branches = splitAt(tokens, "or");
    if (const auto parts = splitAt(tokens, "and"); branches.size() == 1 && parts.size() > 1) {
        for (const Tokens part : parts)
            applyCheck(table, part, limits, depth + 1);
        return;
    }
    // A check passes on NULL anyway, so "OR x IS NULL" adds nothing.
    const bool alone = branches.size() == 1;
    std::erase_if(branches, [&](Tokens branch) { return readCondition(table, branch).test == "isnull"; });
    if (branches.empty())
        return;
    Condition condition = readCondition(table, branches.front());
    if (!alone && condition.test == "isnotnull")
        return;
    if (!alone && branches.size() == 1)
        return applyCheck(table, branches.front(), limits, depth + 1);
    for (const Tokens branch : std::span(branches).subspan(1)) {
        const Condition other = readCondition(table, branch);
        if (other.column != condition.column || !listsValues(other) || !listsValues(condition))
            return;
        condition.constants.insert(condition.constants.end(), other.constants.begin(), other.constants.end());
    }
    if (condition.column >= 0)
        narrow(limits[condition.column], table.column(condition.column).type, condition);
}

} // namespace

double Limits::capacity(const Type& type) const {
    constexpr double plenty = 1e18;
    if (!choices.empty())
        return static_cast<double>(choices.size());
    if (type.kind == TypeKind::Text || type.kind == TypeKind::Binary)
        return length > 0 && length < 11 ? std::pow(36.0, length) : plenty; // Letters of one case, and digits.
    return type.kind == TypeKind::Uuid || type.kind == TypeKind::Json ? plenty
                                                                      : std::round((highest - lowest) / step) + 1;
}

bool Limits::allows(const Value& value, const Type& type) const {
    if (!choices.empty())
        return std::ranges::find(choices, value) != choices.end();
    if (const auto number = numberOf(value, type))
        return *number > lowest - step / 2 && *number < highest + step / 2;
    if (const auto* blob = std::get_if<Blob>(&value))
        return length == 0 || std::ssize(blob->bytes) <= length;
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
    return length == 0 || std::ranges::count_if(std::get<std::string>(value), startsCharacter) <= length;
}

std::vector<Limits> limitsOf(const Table& table, Dialect dialect) {
    std::vector<Limits> limits;
    const int width = table.width();
    limits.reserve(width);
    for (int i = 0; i < width; ++i)
        limits.push_back(limitsOfType(table.column(i)));
    for (const int column : table.primaryKey)
        limits[column].nullable = false;
    for (const Check& check : table.checks)
        applyCheck(table, sql::tokenize(check.sql, {dialect}), limits, 0);
    for (int i = 0; i < width; ++i) {
        Limits& each = limits[i];
        const Column& column = table.column(i);
        each.lowest += 0.0; // Rounding up can leave -0.
        each.highest = std::max(each.highest, each.lowest);
        const auto order = [&](const Value& one, const Value& other) {
            return compareValues(one, other, column.type, column.collation);
        };
        std::ranges::sort(each.choices, [&](const Value& one, const Value& other) { return order(one, other) < 0; });
        const auto repeats = std::ranges::unique(
            each.choices, [&](const Value& one, const Value& other) { return order(one, other) == 0; });
        each.choices.erase(repeats.begin(), repeats.end());
        if (!each.choices.empty() && numberOf(each.choices.front(), column.type)) {
            each.lowest = *numberOf(each.choices.front(), column.type);
            each.highest = *numberOf(each.choices.back(), column.type);
        }
    }
    return limits;
}

std::optional<double> numberOf(const Value& value, const Type& type) {
    if (const auto* integer = std::get_if<int64_t>(&value))
        return static_cast<double>(*integer);
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    const auto* text = std::get_if<std::string>(&value);
    if (text && type.isTemporal())
        return parseTemporal(*text, type.kind);
    if (!text || !type.isNumber())
        return std::nullopt;
    double number = 0;
    const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
    return error == std::errc() && end == text->data() + text->size() ? std::optional(number) : std::nullopt;
}

} // namespace rowsmith
