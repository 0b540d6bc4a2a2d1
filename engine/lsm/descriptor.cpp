#include "engine/lsm/descriptor.h"

#include "engine/lsm/cell.h"
#include "engine/lsm/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace rowsmith::lsm {
namespace {

constexpr std::array<std::string_view, 3> bloomNames{"NONE", "ROW", "ROWCOL"};
constexpr std::array<std::string_view, 4> compressionNames{"NONE", "GZ", "SNAPPY", "LZ4"};
constexpr std::array<std::string_view, 2> encodingNames{"NONE", "FAST_DIFF"};

template <typename Enum, std::size_t Count>
std::optional<Enum> parse(const std::array<std::string_view, Count>& names, std::string_view name) {
    const auto upper = [](char letter) { return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter; };
    for (std::size_t index = 0; index < Count; ++index)
        if (std::ranges::equal(name, names[index], {}, upper))
            return static_cast<Enum>(index);
    return std::nullopt;
}

bool isMadeOf(std::string_view name, std::string_view punctuation) {
    return !name.empty() && std::ranges::all_of(name, [&](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               punctuation.find(c) != std::string_view::npos;
    });
}

bool isTableName(std::string_view name) {
    if (const std::size_t colon = name.find(':'); colon != std::string_view::npos) {
        if (!isMadeOf(name.substr(0, colon), "_"))
            return false;
        name.remove_prefix(colon + 1);
    }
    return isMadeOf(name, "_-.") && name.front() != '.' && name.front() != '-' && name != "zookeeper";
}

bool isFamilyName(std::string_view name) {
    return !name.empty() && name.size() <= 127 && name.front() != '.' && name != "recovered.edits" &&
           std::ranges::none_of(
               name, [](unsigned char c) { return c < 32 || c == 127 || c == ':' || c == '\\' || c == '/'; });
}

} // namespace

std::string_view nameOf(Bloom bloom) {
    return bloomNames.at(static_cast<std::size_t>(bloom));
}

std::string_view nameOf(Compression compression) {
    return compressionNames.at(static_cast<std::size_t>(compression));
}

std::string_view nameOf(Encoding encoding) {
    return encodingNames.at(static_cast<std::size_t>(encoding));
}

std::optional<Bloom> parseBloom(std::string_view name) {
    return parse<Bloom>(bloomNames, name);
}

std::optional<Compression> parseCompression(std::string_view name) {
    return parse<Compression>(compressionNames, name);
}

std::optional<Encoding> parseEncoding(std::string_view name) {
    return parse<Encoding>(encodingNames, name);
}

void validate(const TableDescriptor& table) {
    const auto require = [&](bool holds, std::string_view rule) {
        if (!holds)
            throw RequestError(fmt::format("table '{}': {}", table.name, rule));
    };
    require(isTableName(table.name), "a name has only letters, digits, '_', '-' and '.', does not start with '-' or "
                                     "'.', is not 'zookeeper', and may follow 'namespace:'");
    require(!table.families.empty() && table.families.size() <= 10'000, "it needs 1 to 10,000 column families");
    require(table.flushSize > 0 && table.maxFileSize > 0, "the flush size and the largest file size must be positive");

    std::set<std::string_view> seen;
    for (const FamilyDescriptor& family : table.families) {
        const auto requireOfFamily = [&](bool holds, std::string_view rule) {
            if (!holds)
                require(false, fmt::format("family '{}' {}", family.name, rule));
        };
        requireOfFamily(isFamilyName(family.name),
                        "needs a name of 1 to 127 bytes with no control character, ':', '\\', '/' or leading '.'");
        requireOfFamily(seen.insert(family.name).second, "is given twice");
        requireOfFamily(family.versions > 0, "must keep at least one version");
        requireOfFamily(family.ttlSeconds > 0, "needs a positive TTL");
        requireOfFamily(family.blockSize >= 1024 && family.blockSize <= 16 << 20,
                        "needs a block size between 1 KiB and 16 MiB");
    }

    seen.clear();
    for (const std::string& split : table.splits) {
        require(!split.empty() && split.size() <= maxRowLength, "a split key has 1 to 32,767 bytes");
        require(seen.insert(split).second, "a split key is given twice");
    }
}

} // namespace rowsmith::lsm
