#include "engine/lsm/region/manifest.h"

#include "engine/lsm/error.h"

#include <fmt/core.h>

#include <utility>

namespace rowsmith::lsm {
namespace {

constexpr std::string_view magic = "rowsmith table 1\n";

struct Encoder {
    Buffer& out;

    void operator()(const std::string& text) const { out.sized(text); }
    template <typename Number>
    void operator()(Number value) const {
        out.varint(static_cast<std::uint64_t>(value));
    }
    template <typename Item, typename Visit>
    void each(const std::vector<Item>& items, const Visit& visit) const {
        out.varint(items.size());
        for (const Item& item : items)
            visit(item);
    }
};

struct Decoder {
    Parser& in;

    void operator()(std::string& text) const { text = in.sized(); }
    template <typename Number>
    void operator()(Number& value) const {
        value = static_cast<Number>(in.varint());
    }
    template <typename Item, typename Visit>
    void each(std::vector<Item>& items, const Visit& visit) const {
        for (std::uint64_t left = in.varint(); left > 0; --left)
            visit(items.emplace_back());
    }
};

/// Lists a descriptor's fields once, for writing and for reading.
template <typename Coder, typename Descriptor>
void code(const Coder& coder, Descriptor& table) {
    const auto fields = [&](auto&... field) { (coder(field), ...); };
    fields(table.name, table.flushSize, table.maxFileSize, table.autoCompact, table.autoSplit);
    coder.each(table.splits, fields);
    coder.each(table.families, [&](auto& family) {
        fields(family.name, family.versions, family.ttlSeconds, family.bloom, family.compression, family.encoding,
               family.blockSize, family.mob, family.mobThreshold);
    });
}

} // namespace

Buffer encodeManifest(const TableDescriptor& descriptor, const Regions& regions, Timestamp lastWriteTime) {
    Buffer out;
    out.bytes(magic);
    const Encoder encode{out};
    code(encode, descriptor);
    encode(lastWriteTime);
    encode.each(regions, [&](const std::shared_ptr<const Region>& region) {
        encode(region->id);
        encode(region->turn);
        encode(region->startRow);
        encode(region->endRow);
        for (const FamilyStore& family : region->families) {
            encode(family.flushedSequence);
            encode.each(family.files, [&](const std::shared_ptr<const HFile>& file) { encode(file->id()); });
        }
    });
    out.big(crc32c(out.view()));
    return out;
}

Manifest readManifest(const Folder& folder, std::uint64_t id) {
    const std::filesystem::path path = folder.pathOf({id, FileKind::Manifest});
    const std::unique_ptr<MappedFile> file = folder.fileSystem().map(path);
    const std::string_view bytes = file->bytes();
    if (!bytes.starts_with(magic) ||
        crc32c(bytes.substr(0, bytes.size() - 4)) != loadBig<std::uint32_t>(&bytes[bytes.size() - 4]))
        throw CorruptionError(fmt::format("{}: checksum error in the table's description", path.string()));

    Parser in(bytes.substr(magic.size()));
    const Decoder decode{in};
    Manifest manifest;
    code(decode, manifest.descriptor);
    decode(manifest.lastWriteTime);
    decode.each(manifest.regions, [&](std::shared_ptr<const Region>& made) {
        Region region;
        decode(region.id);
        decode(region.turn);
        decode(region.startRow);
        decode(region.endRow);
        region.server = static_cast<int>(region.turn % folder.options.servers);
        region.families.resize(manifest.descriptor.families.size());
        for (FamilyStore& family : region.families) {
            decode(family.flushedSequence);
            decode.each(family.files,
                        [&](std::shared_ptr<const HFile>& opened) { opened = folder.openHFile(in.varint()); });
        }
        made = std::make_shared<Region>(std::move(region));
    });
    return manifest;
}

} // namespace rowsmith::lsm
