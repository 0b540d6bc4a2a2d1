#include "engine/lsm/load/import.h"

#include "engine/lsm/error.h"
#include "engine/lsm/read/file_cursor.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/region/rewrite.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

namespace rowsmith::lsm {
namespace {

/// Sorted, and without markers such as `_SUCCESS` and Hadoop's hidden checksum files.
std::vector<std::string> dataNames(FileSystem& fileSystem, const std::filesystem::path& folder) {
    std::vector<std::string> names = fileSystem.list(folder);
    std::erase_if(names, [](const std::string& name) { return name.starts_with('_') || name.starts_with('.'); });
    std::ranges::sort(names);
    return names;
}

/// HBase itself takes a file whose cells are out of order, and then reads it wrongly.
void verify(const HFile& file) {
    Counters unused;
    ReadContext context{.counters = unused, .keepBlocks = false};
    FileCursor cursor(file, 0, context);
    Key last;
    bool sorted = true;
    for (cursor.seek({}); sorted && cursor.state() == Cursor::State::AtCell; cursor.next()) {
        sorted = !cursor.key().row.empty() && compare(last, cursor.key()) <= 0 && cursor.key().row <= file.lastRow();
        last = cursor.key();
        context.pinned.clear();
    }
    if (!sorted)
        throw CorruptionError(fmt::format("{}: its cells are out of order", file.path().string()));
}

std::shared_ptr<const HFile> copyInto(Folder& folder, const HFile& file, NewFiles& made) {
    const std::uint64_t id = folder.nextId++;
    const std::unique_ptr<WritableFile> copy = made.create(folder.pathOf({id, FileKind::HFile}));
    copy->append(file.bytes());
    if (folder.syncs())
        copy->sync();
    return folder.openHFile(id);
}

} // namespace

void importHFiles(TableData& table, const std::filesystem::path& source) {
    Folder& folder = table.folder();
    const Regions regions = table.regions().all();
    NewFiles made(folder.fileSystem());
    std::vector<IncomingFile> incoming;
    for (const std::string& familyName : dataNames(folder.fileSystem(), source)) {
        const std::size_t family = familyIndex(table.descriptor(), familyName);
        for (const std::string& name : dataNames(folder.fileSystem(), source / familyName)) {
            const HFiles file{
                std::make_shared<HFile>(0, source / familyName / name, folder.fileSystem(), folder.cache)};
            if (file[0]->empty())
                continue;
            verify(*file[0]);
            const std::size_t first = regionIndex(regions, file[0]->firstRow());
            const std::size_t last = regionIndex(regions, file[0]->lastRow());
            for (std::size_t region = first; region <= last; ++region) {
                const Rewrite part{table.descriptor().families[family], Rewrite::Keep::Everything, nullptr, file,
                                   regions[region]->startRow,           regions[region]->endRow};
                if (auto added = first == last ? copyInto(folder, *file[0], made) : rewrite(part, folder, made))
                    incoming.push_back({region, family, std::move(added)});
            }
        }
    }
    table.addFiles(incoming, made);
}

} // namespace rowsmith::lsm
