#include "model/layout/codec.h"

#include "model/collation.h"
#include "model/error.h"
#include "model/layout/java_bytes.h"
#include "model/layout/ordered_bytes.h"
#include "model/temporal.h"

#include <QCryptographicHash>
#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace rowsmith {
namespace {

constexpr int md5Bytes = 16;
constexpr int uuidBytes = 16;
constexpr char escape = 1;

bool isText(const Column& column) {
    return column.type.kind == TypeKind::Text || column.type.kind == TypeKind::Json;
}

Value fitted(const Value& value, const Column& column) {
    if (auto result = fitValue(value, column.type))
        return std::move(*result);
    throw InputError(fmt::format("The stored value {} is no {}, as {} should be.", displayText(value),
                                 typeName(column.type), column.name));
}

/// Dates count days and other times count microseconds.
int64_t toInteger(const Value& value, const Type& type) {
    if (!type.isTemporal())
        return std::get<int64_t>(value);
    const int64_t micros = parseTemporal(std::get<std::string>(value), type.kind).value();
    return type.kind == TypeKind::Date ? micros / microsPerDay : micros;
}

Value fromInteger(int64_t number, const Type& type) {
    if (type.isTemporal())
        return formatTemporal(type.kind == TypeKind::Date ? number * microsPerDay : number, type.kind);
    return type.kind == TypeKind::Boolean ? int64_t{number != 0} : number;
}

std::string uuidToBytes(std::string text) {
    std::erase(text, '-');
    return fromHex(text).value();
}

std::string folded(std::string_view text, const Column& column) {
    return foldText(text,
                    column.collation.folds() ? column.collation : Collation{.letterCase = Collation::Case::Blind});
}

void appendOrderedText(std::string& out, std::string_view text, const Column& column) {
    if (text.find('\0') != std::string_view::npos)
        throw InputError(fmt::format("A value of {} holds a NUL character, which OrderedBytes cannot store. "
                                     "Give the column the text encoding.",
                                     column.name));
    ordered::appendText(out, text);
}

void appendOrdered(std::string& out, const Value& value, const Column& column) {
    const Type& type = column.type;
    if (const int width = integerWidth(type.kind))
        ordered::appendInteger(out, toInteger(value, type), width);
    else if (type.kind == TypeKind::Decimal)
        ordered::appendDecimal(out, Decimal::parse(std::get<std::string>(value)).value());
    else if (type.kind == TypeKind::Double)
        ordered::appendDouble(out, std::get<double>(value));
    else if (type.kind == TypeKind::Binary)
        ordered::appendBlob(out, std::get<Blob>(value).bytes);
    else if (type.kind == TypeKind::Uuid)
        ordered::appendBlob(out, uuidToBytes(std::get<std::string>(value)));
    else
        appendOrderedText(out, std::get<std::string>(value), column);
}

Value takeOrdered(std::string_view& in, const Column& column) {
    const Type& type = column.type;
    if (in.starts_with(ordered::null)) {
        in.remove_prefix(1);
        return {};
    }
    if (const int width = integerWidth(type.kind))
        return fromInteger(ordered::takeInteger(in, width), type);
    if (type.kind == TypeKind::Decimal)
        return ordered::takeDecimal(in).text(type.scale);
    if (type.kind == TypeKind::Double)
        return ordered::takeDouble(in);
    if (isText(column))
        return std::string(ordered::takeText(in));
    return fitted(Blob{ordered::takeBlob(in)}, column);
}

int javaWidth(const Codec& codec) {
    const TypeKind kind = codec.column->type.kind;
    if (kind == TypeKind::Double ||
        (codec.encoding == Encoding::Java && codec.width == 8 && codec.column->type.isInteger()))
        return 8;
    return kind == TypeKind::Uuid ? uuidBytes : integerWidth(kind);
}

void appendJava(std::string& out, const Value& value, const Codec& codec) {
    const Type& type = codec.column->type;
    if (type.kind == TypeKind::Boolean) {
        out += static_cast<char>(std::get<int64_t>(value) != 0 ? 0xFF : 0);
    } else if (integerWidth(type.kind) > 0) {
        java::appendInteger(out, toInteger(value, type), javaWidth(codec));
    } else if (type.kind == TypeKind::Double) {
        java::appendInteger(out, std::bit_cast<uint64_t>(std::get<double>(value)), 8);
    } else if (type.kind == TypeKind::Decimal) {
        const Decimal number = Decimal::parse(std::get<std::string>(value)).value();
        java::appendDecimal(out, number, std::max(type.scale, number.scale()));
    } else if (type.kind == TypeKind::Uuid) {
        out += uuidToBytes(std::get<std::string>(value));
    } else {
        out += type.kind == TypeKind::Binary ? std::get<Blob>(value).bytes : std::get<std::string>(value);
    }
}

Value readJava(std::string_view bytes, const Column& column) {
    const Type& type = column.type;
    if (isText(column))
        return std::string(bytes);
    if (integerWidth(type.kind) > 0)
        return fromInteger(java::toInteger(bytes), type);
    if (type.kind == TypeKind::Double)
        return std::bit_cast<double>(java::toInteger(bytes));
    if (type.kind == TypeKind::Decimal)
        return java::toDecimal(bytes).text(type.scale);
    return fitted(Blob{std::string(bytes)}, column);
}

void appendPadded(std::string& out, const Value& value, const Codec& codec) {
    const std::string text = displayText(value);
    const bool number = codec.column->type.isNumber();
    if (std::ssize(text) > codec.width || (number && text.starts_with('-')))
        throw InputError(fmt::format("The value {} of {} does not fit a padding of {} characters without a sign.", text,
                                     codec.column->name, codec.width));
    out.append(number ? codec.width - text.size() : 0, '0');
    out += text;
    out.append(number ? 0 : codec.width - text.size(), ' ');
}

void appendHash(std::string& out, const Value& value, const Codec& codec) {
    std::string bytes;
    const bool folds = isText(*codec.column) && codec.column->collation.folds();
    appendJava(bytes, folds ? Value(folded(std::get<std::string>(value), *codec.column)) : value, codec);
    const QByteArray hash =
        QCryptographicHash::hash(QByteArrayView(bytes.data(), std::ssize(bytes)), QCryptographicHash::Md5);
    out.append(hash.constData(), codec.width > 0 ? codec.width : md5Bytes);
}

/// 0 where the length varies.
int fixedWidth(const Codec& codec) {
    switch (codec.encoding) {
    case Encoding::Java:
    case Encoding::Reversed:
        return javaWidth(codec);
    case Encoding::Padded:
        return codec.width;
    case Encoding::Double:
        return 8;
    case Encoding::Hash:
        return codec.width > 0 ? codec.width : md5Bytes;
    default:
        return 0;
    }
}

bool delimitsItself(const Codec& codec) {
    return codec.encoding == Encoding::Ordered || codec.encoding == Encoding::Folded;
}

/// Frees the byte 0 to be a terminator, and keeps the order.
void escapeFrom(std::string& out, size_t start) {
    for (size_t i = start; i < out.size(); ++i) {
        if (out[i] == 0 || out[i] == escape) {
            ++out[i];
            out.insert(i++, 1, escape);
        }
    }
}

std::string takeEscaped(std::string_view& in) {
    const std::string_view stored = java::takeBytes(in, in.find('\0'));
    in.remove_prefix(1);
    std::string bytes;
    for (size_t i = 0; i < stored.size(); ++i)
        bytes += stored[i] == escape && i + 1 < stored.size() ? static_cast<char>(stored[++i] - 1) : stored[i];
    return bytes;
}

void complementFrom(std::string& out, size_t start) {
    for (size_t i = start; i < out.size(); ++i)
        out[i] = static_cast<char>(~out[i]);
}

Value standInForNull(const Column& column) {
    if (integerWidth(column.type.kind) > 0)
        return fromInteger(0, column.type);
    if (column.type.kind == TypeKind::Uuid)
        return fitted(Blob{std::string(uuidBytes, '\0')}, column);
    return fitted(column.type.isNumber() ? "0" : "", column);
}

Value takeAscending(std::string_view& key, const Codec& codec) {
    if (delimitsItself(codec))
        return takeOrdered(key, *codec.column);
    if (codec.flagsNull && java::takeBytes(key, 1).front() == 0)
        return {};
    if (const int width = fixedWidth(codec); width > 0 || codec.bare)
        return codec.readCell(java::takeBytes(key, width > 0 ? width : key.size()));
    return codec.readCell(takeEscaped(key));
}

} // namespace

void Codec::appendCell(std::string& out, const Value& value) const {
    if (isNull(value)) {
        out.append(delimitsItself(*this) && keepNulls ? 1 : 0, ordered::null);
        return;
    }
    const size_t start = out.size();
    switch (encoding) {
    case Encoding::Default:
    case Encoding::Ordered:
        return appendOrdered(out, value, *column);
    case Encoding::Folded:
        return appendOrderedText(out, folded(std::get<std::string>(value), *column), *column);
    case Encoding::Java:
        return appendJava(out, value, *this);
    case Encoding::Text:
        out += column->type.kind == TypeKind::Binary ? toHex(std::get<Blob>(value).bytes) : displayText(value);
        return;
    case Encoding::Padded:
        return appendPadded(out, value, *this);
    case Encoding::Double:
        return java::appendInteger(
            out,
            std::bit_cast<uint64_t>(std::get<double>(fitValue(displayText(value), {TypeKind::Double}).value_or(0.0))),
            8);
    case Encoding::Hash:
        return appendHash(out, value, *this);
    case Encoding::Reversed:
        appendJava(out, value, *this);
        std::reverse(out.begin() + static_cast<ptrdiff_t>(start), out.end());
    }
}

Value Codec::readCell(std::string_view bytes) const {
    if (bytes.empty() && !isText(*column) && column->type.kind != TypeKind::Binary)
        return {};
    switch (encoding) {
    case Encoding::Default:
    case Encoding::Ordered:
    case Encoding::Folded:
        return bytes.empty() ? standInForNull(*column) : takeOrdered(bytes, *column);
    case Encoding::Java:
        return readJava(bytes, *column);
    case Encoding::Text:
        return column->type.kind == TypeKind::Binary ? Blob{fromHex(bytes).value_or("")}
                                                     : fitted(std::string(bytes), *column);
    case Encoding::Padded:
        return fitted(std::string(bytes.substr(0, bytes.find_last_not_of(' ') + 1)), *column);
    case Encoding::Double:
        return fitValue(std::bit_cast<double>(java::toInteger(bytes)), column->type).value_or(Value{});
    case Encoding::Reversed:
        return readJava(std::string(bytes.rbegin(), bytes.rend()), *column);
    case Encoding::Hash:
        break;
    }
    return {};
}

void Codec::appendPart(std::string& out, const Value& value) const {
    if (isNull(value) && !(keepNulls && (flagsNull || delimitsItself(*this))))
        return appendPart(out, standInForNull(*column));
    const size_t start = out.size();
    if (flagsNull)
        out += static_cast<char>(!isNull(value));
    const size_t valueStart = out.size();
    appendCell(out, value);
    if (!isNull(value) && !bare && !delimitsItself(*this) && fixedWidth(*this) == 0) {
        escapeFrom(out, valueStart);
        out += '\0';
    }
    if (descending)
        complementFrom(out, start);
}

Value Codec::takePart(std::string_view& key) const {
    if (!descending)
        return takeAscending(key, *this);
    std::string ascending(key);
    complementFrom(ascending, 0);
    std::string_view rest = ascending;
    Value value = takeAscending(rest, *this);
    key.remove_prefix(key.size() - rest.size());
    return value;
}

void Codec::appendPartPrefix(std::string& out, std::string_view prefix) const {
    appendPart(out, std::string(prefix));
    if (!bare || delimitsItself(*this))
        out.pop_back();
}

std::string encodingProblem(const Column& column, Encoding encoding, int width) {
    const std::string_view kind = nameOf(column.type.kind);
    if ((encoding == Encoding::Folded && !isText(column)) ||
        (encoding == Encoding::Double && !column.type.isNumber()) ||
        (encoding == Encoding::Padded && column.type.kind == TypeKind::Binary))
        return fmt::format("the {} encoding cannot hold {}, which is of type {}", nameOf(encoding), column.name, kind);
    if (encoding == Encoding::Padded && (width < 1 || width > 32767))
        return fmt::format("the padded encoding of {} needs a width from 1 to 32767", column.name);
    if (encoding == Encoding::Hash && (width < 0 || width > md5Bytes))
        return fmt::format("the hash of {} can keep from 1 to {} bytes", column.name, md5Bytes);
    return {};
}

int integerWidth(TypeKind kind) {
    switch (kind) {
    case TypeKind::Boolean:
        return 1;
    case TypeKind::SmallInt:
        return 2;
    case TypeKind::Integer:
    case TypeKind::Date:
        return 4;
    case TypeKind::BigInt:
    case TypeKind::Time:
    case TypeKind::Timestamp:
        return 8;
    default:
        return 0;
    }
}

std::string prefixEnd(std::string prefix) {
    prefix.resize(prefix.find_last_not_of('\xFF') + 1);
    if (!prefix.empty())
        ++prefix.back();
    return prefix;
}

bool Codec::reversible() const {
    const bool paddedText = encoding == Encoding::Padded && isText(*column);
    return encoding != Encoding::Hash && encoding != Encoding::Folded && !paddedText;
}

bool Codec::keepsEquality() const {
    return !isText(*column) || !column->collation.folds() || encoding == Encoding::Folded || encoding == Encoding::Hash;
}

bool Codec::keepsDifference() const {
    const Type& type = column->type;
    constexpr int exactDigits = 15;
    switch (encoding) {
    case Encoding::Double:
        return type.kind == TypeKind::Decimal ? type.precision > 0 && type.precision <= exactDigits
                                              : type.kind != TypeKind::BigInt;
    case Encoding::Folded:
        return column->collation.folds();
    case Encoding::Padded:
        return !isText(*column) || column->collation.padSpace;
    case Encoding::Hash:
        return fixedWidth(*this) == md5Bytes;
    default:
        return true;
    }
}

bool Codec::keepsOrder() const {
    const Type& type = column->type;
    if (isText(*column))
        return keepsPrefixes() && !column->collation.linguistic && type.labels.empty() && !(bare && descending);
    switch (encoding) {
    case Encoding::Ordered:
        // A blob's last byte lacks the top bit, so it can sort before a longer blob that it should follow.
        return type.kind != TypeKind::Binary;
    case Encoding::Java:
        return type.kind == TypeKind::Boolean || type.kind == TypeKind::Uuid || type.kind == TypeKind::Time ||
               (type.isInteger() && (type.isUnsigned || column->generated));
    case Encoding::Text:
        return type.kind == TypeKind::Date || type.kind == TypeKind::Uuid ||
               (type.isTemporal() && !(bare && descending));
    case Encoding::Padded:
        return type.isInteger() || type.isTemporal() || (type.kind == TypeKind::Decimal && type.scale >= 0);
    default:
        return false;
    }
}

bool Codec::keepsPrefixes() const {
    if (column->type.kind != TypeKind::Text)
        return false;
    if (column->collation.folds())
        return encoding == Encoding::Folded;
    return encoding == Encoding::Ordered || encoding == Encoding::Java || encoding == Encoding::Text;
}

double Codec::cellBytes(double valueWidth) const {
    if (const int fixed = fixedWidth(*this))
        return fixed;
    const TypeKind kind = column->type.kind;
    if (encoding == Encoding::Text)
        return kind == TypeKind::Binary ? 2 * valueWidth : valueWidth;
    if (!delimitsItself(*this))
        return kind == TypeKind::Decimal ? 4.5 + 0.42 * (valueWidth - 1) : valueWidth;
    if (kind == TypeKind::Decimal)
        return 1 + valueWidth / 2;
    if (kind == TypeKind::Binary || kind == TypeKind::Uuid)
        return 1.5 + (kind == TypeKind::Uuid ? uuidBytes : valueWidth) * 8 / 7;
    return isText(*column) ? valueWidth + 2 : 1 + javaWidth(*this);
}

double Codec::partBytes(double valueWidth) const {
    const bool terminated = !bare && !delimitsItself(*this) && fixedWidth(*this) == 0;
    return cellBytes(valueWidth) + (flagsNull ? 1 : 0) + (terminated ? 1 : 0);
}

std::string Codec::description() const {
    const Type& type = column->type;
    std::string form(isText(*column) ? "UTF-8 text" : nameOf(type.kind));
    if (integerWidth(type.kind) > 1)
        form = fmt::format("int{}", 8 * javaWidth(*this));
    if (type.isTemporal())
        form += type.kind == TypeKind::Date ? " of days" : " of microseconds";
    std::string text;
    if (delimitsItself(*this))
        text = fmt::format("OrderedBytes {}{}", form, encoding == Encoding::Folded ? ", folded" : "");
    else if (encoding == Encoding::Java || encoding == Encoding::Reversed)
        text = fmt::format("Bytes.toBytes {}{}", form, encoding == Encoding::Reversed ? ", reversed" : "");
    else if (encoding == Encoding::Padded)
        text = fmt::format("text padded to {}", width);
    else if (encoding == Encoding::Hash)
        text = fmt::format("{} bytes of MD5", fixedWidth(*this));
    else
        text = nameOf(encoding);
    return descending ? text + ", descending" : text;
}

} // namespace rowsmith
