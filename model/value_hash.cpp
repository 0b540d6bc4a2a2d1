#include "model/value_hash.h"

#include "model/collation.h"
#include "model/mix.h"

#include <bit>
#include <functional>

namespace rowsmith {

uint64_t hashValue(const Value& value, const Collation& collation) {
    const std::hash<std::string> hashBytes;
    if (const auto* integer = std::get_if<int64_t>(&value))
        return mix(*integer);
    if (const auto* text = std::get_if<std::string>(&value))
        return mix(collation.folds() ? hashBytes(foldText(*text, collation)) : hashBytes(*text));
    if (const auto* real = std::get_if<double>(&value))
        return mix(std::bit_cast<uint64_t>(*real));
    const auto* blob = std::get_if<Blob>(&value);
    return blob ? mix(hashBytes(blob->bytes)) : 0;
}

} // namespace rowsmith
