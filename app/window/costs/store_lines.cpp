#include "app/window/costs/store_lines.h"

#include "app/window/costs/region_lines.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

QVariantMap box(bool filled, const std::string& text, const std::string& tip) {
    return {{"filled", filled}, {"text", filled ? qt(text) : "empty"}, {"tip", qt(tip)}};
}

QVariantMap familyLine(const lsm::FamilyLayout& family) {
    QVariantList files;
    for (const lsm::FileLayout& file : family.files)
        files << box(true, bytesText(file.bytes),
                     fmt::format("HFile of family {}: {} in {}{}", family.name, counted(file.cells, "cell"),
                                 counted(file.blockCount, "block"),
                                 file.bloomBytes > 0 ? ", and a Bloom filter of " + bytesText(file.bloomBytes) : ""));
    const std::string cells = counted(family.memStoreCells, "cell");
    return {{"name", qt(family.name)},
            {"memory", box(family.memStoreCells > 0, cells,
                           fmt::format("MemStore of family {}: {} not yet in a file, taking {}", family.name, cells,
                                       bytesText(family.memStoreBytes)))},
            {"files", files}};
}

} // namespace

QList<QVariantMap> storeLines(const lsm::TableLayout& table) {
    QList<QVariantMap> lines;
    for (const lsm::RegionLayout& region : table.regions) {
        QVariantList families;
        for (const lsm::FamilyLayout& family : region.families)
            families << familyLine(family);
        const std::string rows = counted(region.logEdits, "row");
        lines.append({{"title", qt(fmt::format("Region {}", lines.size() + 1))},
                      {"server", qt(fmt::format("server {}", region.server + 1))},
                      {"range", qt(rangeText(region))},
                      {"log", box(region.logEdits > 0, rows, "Log: " + rows + " to replay after a crash")},
                      {"families", families}});
    }
    return lines;
}

QVariantMap storeTotals(const lsm::TableLayout& table) {
    qlonglong edits = 0;
    qlonglong cells = 0;
    qlonglong files = 0;
    for (const lsm::RegionLayout& region : table.regions) {
        edits += region.logEdits;
        for (const lsm::FamilyLayout& family : region.families) {
            cells += family.memStoreCells;
            files += std::ssize(family.files);
        }
    }
    return {{"regions", static_cast<int>(table.regions.size())},
            {"logEdits", edits},
            {"memStoreCells", cells},
            {"files", files},
            {"regionsText", qt(counted(std::ssize(table.regions), "region"))},
            {"logText", qt(bytesText(table.logBytes))},
            {"memoryText", qt(bytesText(table.memStoreBytes))},
            {"filesText", qt(fmt::format("{} in {}", bytesText(table.fileBytes), counted(files, "file")))}};
}

} // namespace rowsmith::ui
