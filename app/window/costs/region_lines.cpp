#include "app/window/costs/region_lines.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace rowsmith::ui {
namespace {

/// All visits to one file.
struct FileReads {
    lsm::FileUse use = lsm::FileUse::Opened;
    std::set<uint32_t> blocks;
};

using Reads = std::map<std::pair<uint64_t, uint64_t>, FileReads>; ///< By region and file.

std::string skipReason(const FileReads* reads) {
    if (!reads)
        return "skipped: no column of this family is needed";
    switch (reads->use) {
    case lsm::FileUse::SkippedByTime:
        return "skipped: its cells are of another time";
    case lsm::FileUse::SkippedByKeyRange:
        return "skipped: the keys lie outside the file";
    case lsm::FileUse::SkippedByBloom:
        return "skipped: its Bloom filter says the row is not here";
    case lsm::FileUse::Opened:
        break;
    }
    return "opened, but no block holds the keys";
}

std::string readText(const FileReads& reads, const lsm::FileLayout& file) {
    if (std::ssize(reads.blocks) == file.blockCount)
        return file.blockCount == 1 ? "read its only block" : "read all " + counted(file.blockCount, "block");
    return fmt::format("read {} of {}; the rest hold nothing needed", countText(std::ssize(reads.blocks)),
                       counted(file.blockCount, "block"));
}

QVariantMap line(const char* kind, const std::string& title, const std::string& text, const QList<double>& cells = {}) {
    return {{"kind", kind}, {"title", qt(title)}, {"text", qt(text)}, {"cells", QVariant::fromValue(cells)}};
}

QVariantMap fileLine(const std::string& family, const lsm::FileLayout& file, const FileReads* reads) {
    QList<double> cells(file.blockCount, 0);
    for (const uint32_t block : reads ? reads->blocks : std::set<uint32_t>()) {
        if (block < cells.size())
            cells[block] = 1;
    }
    return line("file", fmt::format("{} · {}", family, bytesText(file.bytes)),
                reads && !reads->blocks.empty() ? readText(*reads, file) : skipReason(reads), cells);
}

Reads readsOf(const lsm::ReadTrace& trace) {
    Reads reads;
    for (const lsm::ReadTrace::Region& region : trace.regions) {
        for (const lsm::ReadTrace::File& file : region.files) {
            FileReads& all = reads.try_emplace({region.id, file.id}, FileReads{file.use}).first->second;
            all.use = std::min(all.use, file.use);
            all.blocks.insert(file.blocks.begin(), file.blocks.end());
        }
    }
    return reads;
}

int64_t blocksOf(std::span<const lsm::RegionLayout> regions) {
    int64_t blocks = 0;
    for (const lsm::RegionLayout& region : regions) {
        for (const lsm::FamilyLayout& family : region.families) {
            for (const lsm::FileLayout& file : family.files)
                blocks += file.blockCount;
        }
    }
    return blocks;
}

/// Neighbours that no read came to share a line, so that the regions which were read stay in sight.
QVariantMap skippedLine(std::span<const lsm::RegionLayout> regions, size_t first) {
    return line("skipped",
                regions.size() == 1 ? fmt::format("Region {}", first + 1)
                                    : fmt::format("Regions {}–{}", first + 1, first + regions.size()),
                "skipped: the keys lie in other regions", QList<double>(blocksOf(regions), 0));
}

void addStores(QList<QVariantMap>& lines, const lsm::RegionLayout& region, const Reads& reads) {
    for (const lsm::FamilyLayout& family : region.families) {
        if (family.memStoreCells > 0)
            lines << line("memory", fmt::format("{} · {}", family.name, bytesText(family.memStoreBytes)),
                          "MemStore: " + counted(family.memStoreCells, "cell") + " not yet in a file", {1});
        for (const lsm::FileLayout& file : family.files) {
            const auto found = reads.find({region.id, file.id});
            lines << fileLine(family.name, file, found == reads.end() ? nullptr : &found->second);
        }
    }
}

} // namespace

std::string rangeText(const lsm::RegionLayout& region) {
    const auto key = [](const std::string& row, const char* open) {
        return row.empty() ? open : printableBytes(row.substr(0, 12)) + (row.size() > 12 ? "…" : "");
    };
    if (region.startRow.empty() && region.endRow.empty())
        return "all keys";
    return key(region.startRow, "the start") + " to " + key(region.endRow, "the end");
}

QList<QVariantMap> regionLines(const lsm::TableLayout& table, const lsm::ReadTrace& trace) {
    std::set<uint64_t> visited;
    for (const lsm::ReadTrace::Region& region : trace.regions)
        visited.insert(region.id);
    const Reads reads = readsOf(trace);
    double blocksRead = 0;
    for (const auto& entry : reads)
        blocksRead += static_cast<double>(entry.second.blocks.size());
    const std::span regions(table.regions);
    QList<QVariantMap> lines{
        line("table", table.name,
             fmt::format("read {} of {} and {} of {}", visited.size(), counted(std::ssize(regions), "region"),
                         countText(blocksRead), counted(blocksOf(regions), "block")))};
    for (size_t first = 0; first < regions.size();) {
        size_t end = first;
        while (end < regions.size() && !visited.contains(regions[end].id))
            ++end;
        if (end > first)
            lines << skippedLine(regions.subspan(first, end - first), first);
        if (end < regions.size() && regions.size() > 1)
            lines << line("region", fmt::format("Region {}", end + 1),
                          fmt::format("server {} · {}", regions[end].server + 1, rangeText(regions[end])));
        if (end < regions.size())
            addStores(lines, regions[end], reads);
        first = end + 1;
    }
    return lines;
}

} // namespace rowsmith::ui
