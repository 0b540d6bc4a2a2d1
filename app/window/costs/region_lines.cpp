#include "app/window/costs/region_lines.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace rowsmith::ui {
namespace {

/// All visits to one file.
struct FileReads {
    lsm::FileUse use = lsm::FileUse::Opened;
    std::set<uint32_t> blocks;
};

using Reads = std::map<std::pair<uint64_t, uint64_t>, FileReads>; ///< By region and file.

std::string skipReason(const FileReads* reads, bool regionVisited) {
    if (!reads)
        return regionVisited ? "skipped: no column of this family is needed" : "skipped: the keys lie in other regions";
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
    return fmt::format("read {} of {}; the index led past the rest", countText(std::ssize(reads.blocks)),
                       counted(file.blockCount, "block"));
}

QVariantMap line(const char* kind, const std::string& title, const std::string& text, const QList<double>& cells = {}) {
    return {{"kind", kind}, {"title", qt(title)}, {"text", qt(text)}, {"cells", QVariant::fromValue(cells)}};
}

QVariantMap fileLine(const std::string& family, const lsm::FileLayout& file, const std::string& text,
                     const FileReads* reads) {
    QList<double> cells(file.blockCount, 0);
    for (const uint32_t block : reads ? reads->blocks : std::set<uint32_t>()) {
        if (block < cells.size())
            cells[block] = 1;
    }
    return line("file", fmt::format("{} · {}", family, bytesText(file.bytes)), text, cells);
}

std::string rangeText(const lsm::RegionLayout& region) {
    const auto key = [](const std::string& row, const char* open) {
        return row.empty() ? open : printableBytes(row.substr(0, 12)) + (row.size() > 12 ? "…" : "");
    };
    return fmt::format("server {} · {}", region.server + 1,
                       region.startRow.empty() && region.endRow.empty()
                           ? "all keys"
                           : key(region.startRow, "the start") + " to " + key(region.endRow, "the end"));
}

} // namespace

QList<QVariantMap> regionLines(const lsm::TableLayout& table, const lsm::ReadTrace* trace) {
    std::set<uint64_t> visited;
    Reads reads;
    for (size_t i = 0; trace && i < trace->regions.size(); ++i) {
        const lsm::ReadTrace::Region& region = trace->regions[i];
        visited.insert(region.id);
        for (const lsm::ReadTrace::File& file : region.files) {
            FileReads& all = reads.try_emplace({region.id, file.id}, FileReads{file.use}).first->second;
            all.use = std::min(all.use, file.use);
            all.blocks.insert(file.blocks.begin(), file.blocks.end());
        }
    }

    QList<QVariantMap> lines;
    double blocks = 0;
    double blocksRead = 0;
    int number = 0;
    for (const lsm::RegionLayout& region : table.regions) {
        if (++number > 1 || table.regions.size() > 1 || !trace)
            lines << line("region", fmt::format("Region {}", number), rangeText(region));
        for (const lsm::FamilyLayout& family : region.families) {
            if (family.memStoreCells > 0)
                lines << line("memory", fmt::format("{} · {}", family.name, bytesText(family.memStoreBytes)),
                              "MemStore: " + counted(family.memStoreCells, "cell") + " not yet in a file", {1});
            for (const lsm::FileLayout& file : family.files) {
                const auto found = reads.find({region.id, file.id});
                const FileReads* own = found == reads.end() ? nullptr : &found->second;
                std::string text = "HFile: " + counted(file.cells, "cell") + " in " + counted(file.blockCount, "block");
                if (trace)
                    text = own && !own->blocks.empty() ? readText(*own, file)
                                                       : skipReason(own, visited.contains(region.id));
                lines << fileLine(family.name, file, text, own);
                blocks += static_cast<double>(file.blockCount);
                blocksRead += own ? static_cast<double>(own->blocks.size()) : 0;
            }
        }
    }
    const double regions = number;
    lines.prepend(line("table", table.name,
                       trace ? fmt::format("read {} of {} and {} of {}", visited.size(), counted(regions, "region"),
                                           countText(blocksRead), counted(blocks, "block"))
                             : fmt::format("{}, {} in files, {} in memory", counted(regions, "region"),
                                           bytesText(table.fileBytes), bytesText(table.memStoreBytes))));
    return lines;
}

} // namespace rowsmith::ui
