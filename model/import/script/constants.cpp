#include "model/import/script/constants.h"

#include "model/import/rows/row_loader.h"
#include "model/import/text.h"

#include <QDateTime>
#include <QUuid>

#include <algorithm>
#include <charconv>

namespace rowsmith::script {
namespace {

using sql::Token;
using sql::TokenKind;

constexpr int mostDepth = 50;
constexpr size_t mostComputedBytes = size_t{16} << 20;

bool among(std::string_view name, Words names) {
    return std::ranges::find(names, name) != names.end();
}

std::string bytesOf(const Value& value) {
    const auto* blob = std::get_if<Blob>(&value);
    return blob ? blob->bytes : displayText(value);
}

/// A script that asks for the time gets the time of the import, as a database would give it.
std::optional<Value> clockValue(std::string_view name) {
    static const QDateTime now = QDateTime::currentDateTimeUtc();
    if (among(name, {"now", "current_timestamp", "localtimestamp", "getdate", "getutcdate", "sysdate", "systimestamp",
                     "sysdatetime", "sysutcdatetime", "utc_timestamp", "clock_timestamp"}))
        return now.toString("yyyy-MM-dd HH:mm:ss").toStdString();
    if (among(name, {"current_date", "curdate"}))
        return now.toString("yyyy-MM-dd").toStdString();
    if (among(name, {"current_time", "curtime"}))
        return now.toString("HH:mm:ss").toStdString();
    return std::nullopt;
}

Value negated(const Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value); integer && *integer != INT64_MIN)
        return -*integer;
    if (const auto* real = std::get_if<double>(&value))
        return -*real;
    const std::string text = displayText(value);
    return isNull(value) ? value : Value(text.starts_with('-') ? text.substr(1) : "-" + text);
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
        (result += text.substr(0, at)) += to;
        text.remove_prefix(at + from.size());
        if (result.size() > mostComputedBytes)
            throw NotUnderstood{"a shorter result"};
    }
    return result += text;
}

/// Oracle's and SQLite's unistr: \00e9 and \u00e9.
std::string withCodePoints(const std::string& text) {
    std::string literal = "U&'";
    for (size_t i = 0; i < text.size(); ++i) {
        literal.append(text[i] == '\'' ? 2 : 1, text[i]);
        if (text[i] == '\\' && i + 1 < text.size() && (text[i + 1] == 'u' || text[i + 1] == '\\'))
            literal.append(text[++i] == 'u' ? 0 : 1, '\\');
    }
    return sql::Tokenizer(literal += '\'', {}).next().value();
}

} // namespace

Value Constants::evaluate(Cursor cursor) {
    Value value = expression(cursor, 0);
    if (!cursor.atEnd())
        throw NotUnderstood{"a constant"};
    return value;
}

void Constants::readLiteral(const Token& token, Value& value) const {
    if (token.kind == TokenKind::String) {
        std::string& text = emptyText(value);
        token.appendValue(text);
        if (text.empty() && dialect_ == Dialect::Oracle)
            value = {};
        return;
    }
    if (token.kind == TokenKind::Blob) {
        value = Blob{token.value()};
        return;
    }
    const auto parses = [](std::string_view text, auto& number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size();
    };
    int64_t integer = 0;
    double real = 0;
    if (parses(token.text, integer) || (token.text.size() > 2 && token.text[1] == '\'' && dialect_ == Dialect::MySql &&
                                        parses(token.value(), integer)))
        value = integer;
    else if (token.text.ends_with('\''))
        value = std::string(token.text.substr(2, token.text.size() - 3)); // PostgreSQL's bit strings are text to us.
    else if (dialect_ == Dialect::Sqlite && parses(token.text, real))
        value = real; // Its dumps write 0.99 as 0.98999999999999999111.
    else
        token.appendValue(emptyText(value));
}

Value Constants::expression(Cursor& cursor, int depth) {
    if (depth > mostDepth)
        throw NotUnderstood{"less nesting"};
    Value value = operand(cursor, depth);
    for (;;) {
        if (cursor.accept("::")) {
            while (cursor.peek().isName() || cursor.peek().isOneOf({"(", "[", "."}))
                cursor.skip();
        } else if (cursor.accept("||") || (dialect_ == Dialect::SqlServer &&
                                           std::holds_alternative<std::string>(value) && cursor.accept('+'))) {
            const Value other = operand(cursor, depth);
            if (dialect_ != Dialect::Oracle && (isNull(value) || isNull(other)))
                value = {};
            else if (auto* text = std::get_if<std::string>(&value))
                *text += isNull(other) ? "" : bytesOf(other);
            else
                value = apply("concat", {value, other});
        } else {
            return value;
        }
    }
}

Value Constants::operand(Cursor& cursor, int depth) {
    if (cursor.peek().is('(')) {
        Cursor inside = cursor.group();
        Value value = expression(inside, depth + 1);
        if (!inside.atEnd())
            throw NotUnderstood{"a constant"};
        return value;
    }
    const bool negative = cursor.accept('-');
    if (negative || cursor.accept('+') || cursor.accept('$')) {
        Value value = expression(cursor, depth + 1);
        return negative ? negated(value) : value;
    }
    // A type's or a character set's name may stand before a literal.
    if (cursor.peek().kind == TokenKind::Word && cursor.peek(1).isLiteral())
        cursor.take();
    if (cursor.peek().isLiteral()) {
        Value value;
        readLiteral(cursor.take(), value);
        return value;
    }
    if (dialect_ == Dialect::Sqlite && cursor.peek().text.starts_with('"'))
        return cursor.take().value();
    if (cursor.accept("null"))
        return {};
    if (cursor.peek().isOneOf({"true", "false"}))
        return int64_t{cursor.take().is("true") ? 1 : 0};
    const std::string name = asciiLower(cursor.path().back());
    const Cursor arguments = cursor.peek().is('(') ? cursor.group() : Cursor();
    if (auto now = clockValue(name))
        return std::move(*now);
    return call(name, arguments, depth + 1);
}

Value Constants::call(const std::string& name, const Cursor& arguments, int depth) {
    std::vector<Cursor> items = arguments.items();
    if (name == "convert" && dialect_ == Dialect::SqlServer && !items.empty())
        items.erase(items.begin());
    std::vector<Value> values;
    for (Cursor& item : items) {
        values.push_back(expression(item, depth));
        if (!item.atEnd() && !item.acceptAny({"as", "using"}))
            throw NotUnderstood{"a constant"};
    }
    return apply(name, values);
}

Value Constants::apply(const std::string& name, const std::vector<Value>& arguments) {
    if (among(name, {"gen_random_uuid", "uuid_generate_v4", "newid", "newsequentialid", "uuid"}))
        return QUuid::createUuidV5({}, QString::number(++uuids_)).toString(QUuid::WithoutBraces).toStdString();
    if (among(name, {"empty_blob", "empty_clob"}))
        return std::string();
    if (arguments.empty())
        throw NotUnderstood{"a constant"};
    if (name == "concat") {
        std::string text;
        for (const Value& argument : arguments)
            text += isNull(argument) ? "" : bytesOf(argument);
        return dialect_ == Dialect::MySql && std::ranges::any_of(arguments, isNull) ? Value() : text;
    }
    const Value& first = arguments[0];
    const std::string text = bytesOf(first);
    const std::string second = arguments.size() > 1 ? bytesOf(arguments[1]) : "";
    if (among(name, {"date", "datetime", "time"}) && arguments.size() == 1 && text == "now")
        return *clockValue(name == "datetime" ? "now" : "current_" + name);
    if (isNull(first) || among(name, {"cast", "convert"}) ||
        (arguments.size() == 1 &&
         among(name, {"to_clob", "to_nclob", "to_number", "date", "datetime", "json", "to_char"})))
        return first;
    if (among(name, {"to_date", "to_timestamp", "to_timestamp_tz", "str_to_date"})) {
        if (auto iso = isoSpelling(text, orderOfFormat(second)))
            return std::move(*iso);
    } else if (among(name, {"hextoraw", "unhex"}) || (name == "decode" && second == "hex")) {
        if (auto bytes = fromHex(text))
            return Blob{std::move(*bytes)};
    } else if (name == "replace" && arguments.size() == 3) {
        return replaced(text, second, bytesOf(arguments[2]));
    } else if (name == "unistr") {
        return withCodePoints(text);
    } else if (const auto* code = std::get_if<int64_t>(&first);
               code && arguments.size() == 1 && among(name, {"char", "chr", "nchar", "nchr"})) {
        const auto point = static_cast<char32_t>(*code);
        return QString::fromUcs4(&point, 1).toStdString();
    }
    throw NotUnderstood{"a constant"};
}

} // namespace rowsmith::script
