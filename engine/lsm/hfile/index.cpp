#include "engine/lsm/hfile/index.h"

#include <array>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t placeSize = 12;

void appendPlace(Buffer& out, const IndexEntry& entry) {
    out.big(entry.offset);
    out.big(entry.size);
}

IndexEntry readPlace(Parser& parser) {
    return {.offset = parser.big<std::uint64_t>(), .size = parser.big<std::uint32_t>()};
}

} // namespace

void appendRootEntries(Buffer& out, std::span<const IndexEntry> entries) {
    for (const IndexEntry& entry : entries) {
        appendPlace(out, entry);
        out.vlong(entry.key.size());
        out.bytes(entry.key);
    }
}

std::vector<IndexEntry> readRootEntries(Parser& parser, std::uint64_t count) {
    std::vector<IndexEntry> entries;
    while (entries.size() < count) {
        IndexEntry& entry = entries.emplace_back(readPlace(parser));
        entry.key = parser.bytes(parser.vlong());
    }
    return entries;
}

std::size_t rootSize(const IndexEntry& entry) {
    std::array<char, 9> length{};
    return placeSize + (storeVLong(length.data(), entry.key.size()) - length.data()) + entry.key.size();
}

void appendInnerEntries(Buffer& out, std::span<const IndexEntry> entries) {
    out.big(static_cast<std::uint32_t>(entries.size()));
    std::uint32_t start = 0;
    for (const IndexEntry& entry : entries) {
        out.big(start);
        start += placeSize + entry.key.size();
    }
    out.big(start);
    for (const IndexEntry& entry : entries) {
        appendPlace(out, entry);
        out.bytes(entry.key);
    }
}

std::vector<IndexEntry> readInnerEntries(std::string_view payload) {
    Parser body(payload);
    const std::size_t count = body.big<std::uint32_t>();
    Parser starts(body.bytes(4 * (count + 1)));
    std::vector<IndexEntry> entries;
    for (auto start = starts.big<std::uint32_t>(); !starts.atEnd();) {
        const auto end = starts.big<std::uint32_t>();
        Parser entry(body.bytes(end - start));
        entries.push_back(readPlace(entry));
        entries.back().key = entry.rest();
        start = end;
    }
    return entries;
}

std::size_t innerSize(const IndexEntry& entry) {
    return 4 + placeSize + entry.key.size();
}

} // namespace rowsmith::lsm
