#include "engine/sample/nearby.h"

#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

std::optional<Value> nearbyInteger(int64_t number, int steps) {
    int64_t sum = 0;
    return __builtin_add_overflow(number, steps, &sum) ? std::nullopt : std::optional<Value>(sum);
}

std::optional<Value> nearbyDecimal(const std::string& text, const Type& type, int steps) {
    const size_t point = text.find('.');
    const size_t places = point == std::string::npos ? 0 : text.size() - point - 1;
    const auto ticks = fitValue(fmt::format("{}e{}", text, places), {TypeKind::BigInt});
    const auto moved = ticks ? nearbyInteger(std::get<int64_t>(*ticks), steps) : std::nullopt;
    return moved ? fitValue(fmt::format("{}e-{}", displayText(*moved), places), type) : std::nullopt;
}

} // namespace

std::optional<Value> nearbyValue(const Value& value, const Type& type, int steps) {
    if (const auto* integer = std::get_if<int64_t>(&value)) {
        const auto moved = nearbyInteger(*integer, steps);
        return moved ? fitValue(*moved, type) : std::nullopt;
    }
    if (const auto* real = std::get_if<double>(&value))
        return *real + steps;
    const auto* text = std::get_if<std::string>(&value);
    if (text && type.kind == TypeKind::Decimal)
        return nearbyDecimal(*text, type, steps);
    if (const auto micros = text && type.isTemporal() ? parseTemporal(*text, type.kind) : std::nullopt) {
        const int64_t moved = *micros + steps * (type.kind == TypeKind::Date ? microsPerDay : microsPerSecond);
        const std::string spelled = formatTemporal(moved, type.kind);
        return parseTemporal(spelled, type.kind) == moved ? std::optional<Value>(spelled) : std::nullopt;
    }
    if (!text || type.kind != TypeKind::Text || !type.labels.empty())
        return std::nullopt;
    if (steps > 0)
        return *text + 'z';
    const auto last =
        std::find_if(text->rbegin(), text->rend(), [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
    return last == text->rend() ? std::nullopt : std::optional<Value>(std::string(text->begin(), last.base() - 1));
}

} // namespace rowsmith
