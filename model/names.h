#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// Specialised beside an enum, with `values` holding each enumerator's spelling in files and on the command line.
template <typename Enum>
struct EnumNames;

template <typename Enum>
std::string_view nameOf(Enum value) {
    return EnumNames<Enum>::values.at(static_cast<size_t>(value));
}

/// Compares as SQL compares unquoted names: ASCII letters match in either case.
bool sameName(std::string_view one, std::string_view other);

std::string asciiLower(std::string_view text);

/// The known name that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearestName(std::string_view word, const std::vector<std::string>& known);

template <typename Enum>
std::optional<Enum> enumNamed(std::string_view name) {
    const auto& values = EnumNames<Enum>::values;
    for (size_t i = 0; i < values.size(); ++i) {
        if (sameName(values[i], name))
            return static_cast<Enum>(i);
    }
    return std::nullopt;
}

/// `wanted`, or the first of wanted_2, wanted_3, ... for which `taken` is false.
template <typename Predicate>
std::string freeName(const std::string& wanted, const Predicate& taken) {
    std::string name = wanted;
    for (int n = 2; taken(name); ++n)
        name = wanted + "_" + std::to_string(n);
    return name;
}

} // namespace rowsmith
