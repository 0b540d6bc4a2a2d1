#include "engine/lsm/bulk_load.h"
#include "engine/lsm/error.h"
#include "engine/lsm/load/sorting_loader.h"
#include "engine/lsm/util/new_files.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace rowsmith::lsm {
namespace {

class ExportLoader final : public SortingLoader {
public:
    ExportLoader(std::shared_ptr<const TableDescriptor> table, const std::filesystem::path& folder,
                 const BulkLoadOptions& options, std::shared_ptr<FileSystem> fileSystem)
        : SortingLoader(std::move(table), options, std::move(fileSystem),
                        [folder, count = 0]() mutable { return folder / fmt::format("_sorting-{}", ++count); }),
          folder_(folder) {}

private:
    BulkLoadSummary deliver() override {
        NewFiles made(fileSystem());
        std::set<std::size_t> familiesWithFolders;
        const BulkLoadSummary summary = writeFiles(table().splits, true, [&](std::size_t region, std::size_t family) {
            const std::filesystem::path familyFolder = folder_ / table().families[family].name;
            if (familiesWithFolders.insert(family).second)
                made.createFolder(familyFolder);
            // HBase skips some names without a word, but never plain hexadecimal ones.
            return made.create(familyFolder / fmt::format("{:032x}", region));
        });
        made.keep();
        return summary;
    }

    std::filesystem::path folder_;
};

} // namespace

std::unique_ptr<BulkLoader> exportHFiles(const TableDescriptor& table, const std::filesystem::path& folder,
                                         const BulkLoadOptions& options, std::shared_ptr<FileSystem> fileSystem) {
    auto checked = std::make_shared<const TableDescriptor>(normalised(table));
    fileSystem->createFolders(folder);
    if (!fileSystem->list(folder).empty())
        throw RequestError(fmt::format("{} is not empty, and HBase would load whatever lies in it", folder.string()));
    BulkLoadOptions timed = options;
    if (timed.timestamp == latestTimestamp)
        timed.timestamp = systemTime();
    return std::make_unique<ExportLoader>(std::move(checked), folder, timed, std::move(fileSystem));
}

} // namespace rowsmith::lsm
