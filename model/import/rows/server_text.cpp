#include "model/import/rows/server_text.h"

#include "model/import/quantity.h"
#include "model/import/text.h"
#include "model/import/text_stream.h"
#include "model/sql/tokenizer.h"
#include "model/temporal.h"

#include <algorithm>

namespace rowsmith {
namespace {

Value bitsAsNumber(const std::string& bytes) {
    uint64_t number = 0;
    for (const unsigned char byte : bytes)
        number = number << 8 | byte;
    return std::to_string(number);
}

} // namespace

Quirk quirkOf(const Column& column, Dialect dialect) {
    if (column.type.kind == TypeKind::Binary &&
        (dialect == Dialect::PostgreSql || sameName(column.sourceType, "bytea")))
        return Quirk::Bytea;
    if (dialect == Dialect::MySql && sameName(column.sourceType.substr(0, 3), "bit"))
        return Quirk::Bits;
    if (dialect == Dialect::MySql && !column.type.labels.empty())
        return Quirk::Label;
    const bool text = column.type.kind == TypeKind::Text || column.type.kind == TypeKind::Json;
    return text && dialect != Dialect::Sqlite ? Quirk::Character : Quirk::None;
}

void undoQuirk(Value& value, Quirk quirk, const Column& column) {
    auto* text = std::get_if<std::string>(&value);
    auto* blob = std::get_if<Blob>(&value);
    if (quirk == Quirk::Character && blob) {
        value = std::string(std::move(blob->bytes));
    } else if (quirk == Quirk::Bytea && text) {
        auto bytes = text->starts_with("\\x") ? fromHex(std::string_view(*text).substr(2)) : std::nullopt;
        if (!bytes)
            sql::appendUnescaped(bytes.emplace(), *text);
        value = Blob{std::move(*bytes)};
    } else if (const std::string* bytes = blob ? &blob->bytes : text;
               quirk == Quirk::Bits && bytes && bytes->size() <= 8) {
        value = bitsAsNumber(*bytes);
    } else if (quirk == Quirk::Label) {
        const std::vector<std::string>& labels = column.type.labels;
        const auto* number = std::get_if<int64_t>(&value);
        const auto alike = std::ranges::find_if(labels, [&](auto& label) { return text && sameName(label, *text); });
        if (number && *number >= 1 && *number <= std::ssize(labels))
            value = labels[*number - 1];
        else if (alike != labels.end() && std::ranges::find(labels, *text) == labels.end())
            value = *alike;
    }
}

std::optional<std::string> respellServerText(const std::string& text, const Column& column, DateOrder order,
                                             const std::string& encoding) {
    if (column.type.isTemporal()) {
        const auto iso = isoSpelling(text, order);
        const bool valid =
            iso && parseTemporal(*iso, column.type.kind == TypeKind::Time ? TypeKind::Time : TypeKind::Timestamp);
        return valid ? iso : std::nullopt;
    }
    if (column.type.isNumber() && asciiLower(column.sourceType).find("money") != std::string::npos)
        return plainNumber(text, LoneMark::Groups);
    return encoding.empty() || isUtf8(text) ? std::nullopt : recode(text, encoding);
}

} // namespace rowsmith
