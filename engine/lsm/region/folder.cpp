#include "engine/lsm/region/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t idDigits = 16;
constexpr std::array<std::string_view, 4> extensions{".table", ".hfile", ".wal", ".partial"};

} // namespace

std::optional<FileName> FileName::parse(std::string_view name) {
    if (name.find_first_not_of("0123456789abcdef") != idDigits)
        return std::nullopt;
    const auto* extension = std::ranges::find(extensions, name.substr(idDigits));
    if (extension == extensions.end())
        return std::nullopt;
    FileName parsed{0, static_cast<FileKind>(extension - extensions.begin())};
    std::from_chars(&name.front(), name.data() + idDigits, parsed.id, 16);
    return parsed;
}

Folder::Folder(std::filesystem::path location, StoreOptions given)
    : path(std::move(location)), options(std::move(given)),
      cache(std::make_shared<BlockCache>(options.blockCacheBytes)) {}

std::filesystem::path Folder::pathOf(FileName name) const {
    return path / fmt::format("{:0{}x}{}", name.id, idDigits, extensions.at(static_cast<std::size_t>(name.kind)));
}

std::shared_ptr<const HFile> Folder::openHFile(std::uint64_t id) const {
    return std::make_shared<HFile>(id, pathOf({id, FileKind::HFile}), fileSystem(), cache);
}

void Folder::syncNames() const {
    if (syncs())
        fileSystem().syncFolder(path);
}

} // namespace rowsmith::lsm
