#include "engine/lsm/load/sorting_loader.h"

#include "engine/lsm/error.h"
#include "engine/lsm/hfile/writer.h"
#include "engine/lsm/util/worker.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace rowsmith::lsm {

TableDescriptor normalised(TableDescriptor table) {
    validate(table);
    std::ranges::sort(table.families, {}, &FamilyDescriptor::name);
    std::ranges::sort(table.splits);
    return table;
}

SortingLoader::SortingLoader(std::shared_ptr<const TableDescriptor> table, const BulkLoadOptions& options,
                             std::shared_ptr<FileSystem> fileSystem, std::function<std::filesystem::path()> newPath)
    : table_(std::move(table)), fileSystem_(std::move(fileSystem)), timestamp_(options.timestamp),
      sorter_(*table_, options, *fileSystem_, std::move(newPath)) {
    if (timestamp_ < 0)
        throw RequestError("a timestamp must not be negative");
}

void SortingLoader::requireOpen() const {
    if (!open_)
        throw RequestError("this bulk load has finished or failed");
}

void SortingLoader::add(std::string_view row, std::span<const ColumnValue> cells) {
    requireOpen();
    open_ = false;
    sorter_.add(row, cells);
    open_ = true;
}

BulkLoadSummary SortingLoader::finish() {
    requireOpen();
    open_ = false;
    return deliver();
}

BulkLoadSummary SortingLoader::writeFiles(std::span<const std::string> splits, bool sync, const FileMaker& makeFile) {
    BulkLoadSummary summary;
    Worker worker;
    std::vector<std::unique_ptr<HFileWriter>> writers(table_->families.size());
    const auto finishRegion = [&] {
        for (std::unique_ptr<HFileWriter>& writer : writers) {
            if (!writer)
                continue;
            summary.fileBytes += writer->finish(timestamp_, sync);
            ++summary.files;
            writer.reset();
        }
    };

    std::size_t region = 0;
    summary.replacedCells = sorter_.drain([&](std::string_view row, std::span<const SortedCell> cells) {
        for (; region < splits.size() && compareBytes(row, splits[region]) >= 0; ++region)
            finishRegion();
        for (const SortedCell& cell : cells) {
            const bool startsRow = &cell == cells.data() || (&cell)[-1].family != cell.family;
            std::unique_ptr<HFileWriter>& writer = writers[cell.family];
            if (!writer)
                writer =
                    std::make_unique<HFileWriter>(makeFile(region, cell.family), table_->families[cell.family], worker);
            writer->append({row, cell.qualifier, timestamp_, CellType::Put},
                           startsRow ? HFileWriter::New::Row : HFileWriter::New::Column, cell.value, 0);
        }
        ++summary.rows;
        summary.cells += std::ssize(cells);
    });
    finishRegion();
    return summary;
}

} // namespace rowsmith::lsm
