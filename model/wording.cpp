#include "model/wording.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

/// At least two significant digits, and no trailing zeros.
std::string brief(double number) {
    if (std::abs(number) >= 9.95)
        return fmt::format("{:.0f}", number);
    return std::abs(number) < 0.0001 ? "0" : fmt::format("{:.2g}", number);
}

} // namespace

std::string countText(double count) {
    if (count >= 999.5e6)
        return brief(count / 1e9) + " billion";
    if (count >= 999.5e3)
        return brief(count / 1e6) + " M";
    if (count >= 9999.5)
        return brief(count / 1e3) + " k";
    std::string text = brief(count);
    return count >= 999.5 ? text.insert(1, ",") : text;
}

std::string counted(double count, std::string_view noun, std::string_view plural) {
    const std::string number = countText(count);
    if (number == "1")
        return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", number, noun) : fmt::format("{} {}", number, plural);
}

std::string bytesText(double bytes) {
    for (const char* unit : {"B", "KiB", "MiB", "GiB", "TiB"}) {
        if (std::abs(bytes) < 999.5)
            return fmt::format("{} {}", brief(bytes), unit);
        bytes /= 1024;
    }
    return brief(bytes) + " PiB";
}

std::string durationText(double ms) {
    if (ms >= 7200e3)
        return brief(ms / 3600e3) + " h";
    if (ms >= 120e3)
        return brief(ms / 60e3) + " min";
    return ms >= 999.5 ? brief(ms / 1e3) + " s" : brief(ms) + " ms";
}

std::string percentText(double share) {
    if (share > 0 && share < 0.001)
        return "under 0.1%";
    return share >= 0.995 && share < 0.99999 ? "over 99%" : brief(100 * share) + "%";
}

std::string capitalised(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z')
        text.front() += 'A' - 'a';
    return text;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::to_string(fmt::join(items, separator));
}

std::string listed(std::vector<std::string> items, size_t most) {
    if (items.size() > most + 1) {
        items[most] = fmt::format("{} more", items.size() - most);
        items.resize(most + 1);
    }
    if (items.size() < 2)
        return joined(items);
    const std::string last = items.back();
    items.pop_back();
    return joined(items) + " and " + last;
}

std::string inQuotes(std::string_view text, char quote) {
    std::string quoted(1, quote);
    for (const char c : text)
        quoted.append(c == quote ? 2 : 1, c);
    return quoted + quote;
}

std::string printableBytes(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= ' ' && byte <= '~' && byte != '\\')
            text += static_cast<char>(byte);
        else
            text += fmt::format("\\x{:02X}", byte);
    }
    return text;
}

} // namespace rowsmith
