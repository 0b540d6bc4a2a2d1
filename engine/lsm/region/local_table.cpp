#include "engine/lsm/region/local_table.h"

#include "engine/lsm/error.h"
#include "engine/lsm/load/import.h"
#include "engine/lsm/load/sorting_loader.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/read/table_reads.h"
#include "engine/lsm/util/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rowsmith::lsm {
namespace {

bool goesToEveryFamily(const Edit& edit) {
    return edit.family.empty() && marksFamily(edit.type);
}

bool deletesNewestVersion(const Edit& edit) {
    return edit.type == CellType::Delete && edit.timestamp == latestTimestamp;
}

/// HBase's client sends one request to each server that has any of the rows.
template <typename Request>
void countBatch(std::span<const Request> requests, const RegionMap& map, Counters& counters) {
    if (requests.size() <= 1) {
        counters.rpcs += std::ssize(requests);
        counters.regions += std::ssize(requests);
        return;
    }
    const Regions regions = map.all();
    std::vector<bool> visited(regions.size());
    std::set<int> servers;
    for (const Request& request : requests) {
        const std::size_t index = regionIndex(regions, request.row);
        if (!visited[index]) {
            visited[index] = true;
            ++counters.regions;
            servers.insert(regions[index]->server);
        }
    }
    counters.rpcs += std::ssize(servers);
}

} // namespace

class LocalTable::Loader final : public SortingLoader {
public:
    Loader(const std::shared_ptr<LocalTable>& table, const BulkLoadOptions& options)
        : SortingLoader(
              {table->data_, &table->descriptor()}, options, table->data_->folder().options.fileSystem,
              [&folder = table->data_->folder()] { return folder.pathOf({folder.nextId++, FileKind::Temporary}); }),
          owner_(table) {}

private:
    BulkLoadSummary deliver() override {
        const auto turn = owner_->takeTurn();
        TableData& data = *owner_->data_;
        Folder& folder = data.folder();
        std::vector<std::string> splits;
        for (const std::shared_ptr<const Region>& region : data.regions().current())
            if (!region->startRow.empty())
                splits.push_back(region->startRow);

        NewFiles made(fileSystem());
        std::vector<IncomingFile> files;
        std::vector<std::uint64_t> ids;
        const BulkLoadSummary summary = writeFiles(splits, folder.syncs(), [&](std::size_t region, std::size_t family) {
            files.push_back({region, family});
            return made.create(folder.pathOf({ids.emplace_back(folder.nextId++), FileKind::HFile}));
        });
        for (std::size_t index = 0; index < files.size(); ++index)
            files[index].file = folder.openHFile(ids[index]);
        data.addFiles(files, made);
        return summary;
    }

    std::shared_ptr<LocalTable> owner_;
};

void LocalTable::requireOpen() const {
    if (!open_)
        throw RequestError(fmt::format("table '{}' has been dropped or closed", descriptor().name));
}

std::unique_lock<std::mutex> LocalTable::takeTurn() {
    std::unique_lock lock(writing_);
    requireOpen();
    return lock;
}

void LocalTable::makeRoom() const {
    requireOpen();
    const Folder& folder = data_->folder();
    if (folder.memStoreBytes > folder.options.memStoreBytes)
        folder.relieveMemory();
}

Result LocalTable::get(const Get& get, Counters& counters, ReadTrace* trace) {
    requireOpen();
    checkRow(get.row);
    const ReadPlan plan(descriptor(), get.select, data_->clock());
    ++counters.rpcs;
    ++counters.regions;
    return readRow(data_->regions().find(get.row), get.row, plan, counters, trace);
}

std::vector<Result> LocalTable::multiGet(std::span<const Get> gets, Counters& counters, ReadTrace* trace) {
    requireOpen();
    std::vector<Result> results;
    results.reserve(gets.size());
    for (const Get& get : gets) {
        checkRow(get.row);
        const ReadPlan plan(descriptor(), get.select, data_->clock());
        results.push_back(readRow(data_->regions().find(get.row), get.row, plan, counters, trace));
    }
    countBatch(gets, data_->regions(), counters);
    return results;
}

std::unique_ptr<Scanner> LocalTable::scan(const Scan& scan, ReadTrace* trace) {
    requireOpen();
    return openScanner(data_, scan, trace);
}

void LocalTable::check(const Mutation& mutation) const {
    checkRow(mutation.row);
    if (mutation.edits.empty())
        throw RequestError("a mutation needs at least one edit");
    for (const Edit& edit : mutation.edits) {
        if (!goesToEveryFamily(edit))
            familyIndex(descriptor(), edit.family);
        checkCellSize(mutation.row, edit.family, edit.qualifier, edit.value);
        if (edit.timestamp < 0)
            throw RequestError("a timestamp must not be negative");
        if (edit.type == CellType::Minimum || edit.type == CellType::Maximum)
            throw RequestError("an edit is a put or a delete marker");
    }
}

/// A read that the server makes for itself, so that nothing is returned to the client.
Result LocalTable::readColumn(const std::string& row, const Column& column, std::int32_t versions,
                              Counters& counters) const {
    const Selection select{.columns = {column}, .versions = versions};
    Counters read;
    Result result = readRow(data_->regions().find(row), row, {descriptor(), select, data_->clock()}, read, nullptr);
    read.resultBytes = read.rowsReturned = read.cellsReturned = 0;
    counters += read;
    return result;
}

/// Each further such edit of a column in one mutation takes the next older version.
Timestamp LocalTable::timeOfVersionToDelete(const Mutation& mutation, const Edit& edit, Timestamp fallback,
                                            Counters& counters) const {
    const auto place = std::count_if(mutation.edits.data(), &edit + 1, [&](const Edit& other) {
        return deletesNewestVersion(other) && other.family == edit.family && other.qualifier == edit.qualifier;
    });
    const Result versions =
        readColumn(mutation.row, {edit.family, edit.qualifier}, static_cast<std::int32_t>(place), counters);
    return std::ssize(versions.cells()) == place ? versions.cells().back().timestamp : fallback;
}

/// Writes checked mutations in one go.
void LocalTable::write(std::span<const Mutation> mutations, Timestamp notBefore, Counters& counters) {
    const std::vector<FamilyDescriptor>& families = descriptor().families;
    std::size_t count = 0;
    for (const Mutation& mutation : mutations)
        for (const Edit& edit : mutation.edits)
            count += goesToEveryFamily(edit) ? families.size() : 1;
    cells_.clear();
    cells_.reserve(count); // The rows point into it.
    rows_.clear();

    const Timestamp now = data_->clock()();
    std::size_t bytes = 0;
    for (const Mutation& mutation : mutations) {
        const auto untimed = [&](bool put) {
            return std::ranges::any_of(mutation.edits, [&](const Edit& edit) {
                return edit.timestamp == latestTimestamp && (edit.type == CellType::Put) == put;
            });
        };
        const Timestamp tick = data_->writeClock().next(now, untimed(true), untimed(false));
        const std::size_t first = cells_.size();
        for (const Edit& edit : mutation.edits) {
            Timestamp time = edit.timestamp == latestTimestamp ? std::max(tick, notBefore) : edit.timestamp;
            if (deletesNewestVersion(edit))
                time = timeOfVersionToDelete(mutation, edit, time, counters);
            const std::string_view qualifier = marksFamily(edit.type) ? std::string_view() : edit.qualifier;
            const std::string_view value = edit.type == CellType::Put ? edit.value : std::string_view();
            std::size_t family = goesToEveryFamily(edit) ? 0 : familyIndex(descriptor(), edit.family);
            do {
                cells_.push_back({family, qualifier, value, time, edit.type});
                bytes += flatCellOverhead + mutation.row.size() + families[family].name.size() + qualifier.size() +
                         value.size();
            } while (goesToEveryFamily(edit) && ++family < families.size());
        }
        rows_.push_back({0, mutation.row, std::span(cells_).subspan(first)});
    }
    if (bytes >= 2U << 30)
        throw RequestError("one request writes at most 2 GiB");
    data_->write(rows_, now);
    counters.cellsWritten += std::ssize(cells_);
    counters.bytesWritten += static_cast<std::int64_t>(bytes);
}

void LocalTable::batch(std::span<const Mutation> mutations, Counters& counters) {
    for (const Mutation& mutation : mutations)
        check(mutation);
    makeRoom();
    const auto turn = takeTurn();
    countBatch(mutations, data_->regions(), counters);
    // A mutation that reads must find the earlier ones written.
    const auto reads = [](const Mutation& mutation) {
        return std::ranges::any_of(mutation.edits, deletesNewestVersion);
    };
    for (auto start = mutations.begin(); start != mutations.end();) {
        const auto end = std::find_if(start + 1, mutations.end(), reads);
        write({start, end}, 0, counters);
        start = end;
    }
}

std::int64_t LocalTable::increment(const Increment& increment, Counters& counters) {
    Mutation put{increment.row};
    check(put.put(increment.family, increment.qualifier, std::string(8, '\0')));
    makeRoom();
    const auto turn = takeTurn();
    const Result current = readColumn(increment.row, {increment.family, increment.qualifier}, 1, counters);
    const Cell old = current.empty() ? Cell{.value = put.edits[0].value} : current.cells().front();
    if (old.value.size() != 8)
        throw RequestError(fmt::format("a counter has 8 bytes, but this cell has {}", old.value.size()));
    // It wraps around, as Java's long does.
    const std::uint64_t sum = loadBig<std::uint64_t>(old.value) + static_cast<std::uint64_t>(increment.amount);
    storeBig(put.edits[0].value.data(), sum);
    ++counters.rpcs;
    ++counters.regions;
    write({&put, 1}, old.timestamp, counters);
    return static_cast<std::int64_t>(sum);
}

bool LocalTable::checkAndMutate(const Condition& condition, const Mutation& mutation, Counters& counters) {
    check(mutation);
    makeRoom();
    const auto turn = takeTurn();
    const Result current = readColumn(mutation.row, {condition.family, condition.qualifier}, 1, counters);
    const Cell old = current.empty() ? Cell{} : current.cells().front();
    ++counters.rpcs;
    ++counters.regions;
    const bool met = condition.value && !condition.value->empty()
                         ? !current.empty() && holds(old.value, condition.op, *condition.value)
                         : old.value.empty() == (condition.op != CompareOp::NotEqual);
    if (met)
        write({&mutation, 1}, old.timestamp, counters);
    return met;
}

std::unique_ptr<BulkLoader> LocalTable::bulkLoad(const BulkLoadOptions& options) {
    const auto turn = takeTurn();
    BulkLoadOptions timed = options;
    if (timed.timestamp == latestTimestamp)
        timed.timestamp = data_->writeClock().next(data_->clock()(), true, false);
    return std::make_unique<Loader>(shared_from_this(), timed);
}

void LocalTable::importHFiles(const std::filesystem::path& folder) {
    const auto turn = takeTurn();
    lsm::importHFiles(*data_, folder);
}

void LocalTable::flush() {
    const auto turn = takeTurn();
    data_->flushAll();
}

void LocalTable::flushRegion(std::string_view row) {
    const std::lock_guard turn(writing_);
    if (open_)
        data_->flush(row);
}

void LocalTable::compact() {
    const auto turn = takeTurn();
    data_->compactAll(false);
}

void LocalTable::majorCompact() {
    const auto turn = takeTurn();
    data_->compactAll(true);
}

void LocalTable::split(std::string_view row) {
    checkRow(row);
    const auto turn = takeTurn();
    data_->split(std::string(row));
}

void LocalTable::close(bool destroy) {
    const std::lock_guard turn(writing_);
    // Closed first: if the manifest goes and a later step fails, no write may be acknowledged into what is gone.
    open_ = false;
    if (destroy)
        data_->destroy();
}

TableLayout LocalTable::describe(bool withBlocks) const {
    TableLayout layout{.name = descriptor().name, .logBytes = data_->logBytes()};
    for (const std::shared_ptr<const Region>& region : regions()) {
        RegionLayout& described = layout.regions.emplace_back(RegionLayout{
            region->id, region->startRow, region->endRow, region->server, {region->load->reads, region->load->writes}});
        described.logEdits = region->load->logEdits;
        for (std::size_t index = 0; index < region->families.size(); ++index) {
            const FamilyStore& store = region->families[index];
            FamilyLayout& family = described.families.emplace_back(
                FamilyLayout{descriptor().families[index].name, store.memStore->heapBytes(), store.memStore->cells()});
            layout.memStoreBytes += family.memStoreBytes;
            for (const std::shared_ptr<const HFile>& file : store.files)
                layout.fileBytes += family.files.emplace_back(file->describe(withBlocks)).bytes;
        }
    }
    return layout;
}

} // namespace rowsmith::lsm
