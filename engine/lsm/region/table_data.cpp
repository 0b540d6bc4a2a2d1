#include "engine/lsm/region/table_data.h"

#include "engine/lsm/error.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/region/rewrite.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_set>
#include <utility>

namespace rowsmith::lsm {
namespace {

/// hbase.regionserver.optionalcacheflushinterval
constexpr Timestamp longestUnflushed = 3'600'000;
constexpr std::uint64_t afterAll = std::numeric_limits<std::uint64_t>::max();

std::int64_t memStoreBytes(const Regions& regions) {
    std::int64_t sum = 0;
    for (const std::shared_ptr<const Region>& region : regions)
        sum += region->memStoreBytes();
    return sum;
}

std::uint64_t firstUnflushed(const Region& region) {
    std::uint64_t first = afterAll;
    for (const FamilyStore& family : region.families)
        if (family.memStore->cells() > 0)
            first = std::min(first, family.memStore->firstSequence());
    return first;
}

bool holdsOldEdits(const Region& region, Timestamp now) {
    return std::ranges::any_of(region.families, [&](const FamilyStore& family) {
        return family.memStore->cells() > 0 && now - family.memStore->firstWriteTime() > longestUnflushed;
    });
}

std::unordered_set<const HFile*> filesOf(const Regions& regions) {
    std::unordered_set<const HFile*> files;
    for (const std::shared_ptr<const Region>& region : regions)
        for (const FamilyStore& family : region->families)
            for (const std::shared_ptr<const HFile>& file : family.files)
                files.insert(file.get());
    return files;
}

} // namespace

TableData::TableData(std::shared_ptr<Folder> folder, TableDescriptor descriptor)
    : folder_(std::move(folder)), id_(folder_->nextId++), descriptor_(std::move(descriptor)), log_(*folder_, id_) {
    const std::vector<std::string>& splits = descriptor_.splits;
    Regions regions;
    for (std::size_t index = 0; index <= splits.size(); ++index)
        regions.push_back(std::make_shared<Region>(newRegion(
            index > 0 ? splits[index - 1] : "", index < splits.size() ? splits[index] : "", folder_->nextTurn++)));
    NewFiles none(folder_->fileSystem());
    try {
        commit(std::move(regions), none);
    } catch (const IoError&) {
        // Otherwise a second attempt could leave two tables of one name.
        discard(folder_->fileSystem(), folder_->pathOf({id_, FileKind::Manifest}));
        throw;
    }
}

TableData::TableData(std::shared_ptr<Folder> folder, std::uint64_t id, Manifest manifest,
                     std::span<const std::uint64_t> logs)
    : folder_(std::move(folder)), id_(id), descriptor_(std::move(manifest.descriptor)), log_(*folder_, id_) {
    regions_.replace(std::move(manifest.regions));
    const Regions& regions = regions_.current();
    for (const std::shared_ptr<const Region>& region : regions)
        for (const FamilyStore& family : region->families)
            sequence_ = std::max(sequence_, family.flushedSequence);
    writeClock_.resumeAfter(manifest.lastWriteTime);
    const Timestamp now = clock()();
    for (const std::uint64_t file : logs) {
        log_.replay(file, writeClock_, [&](const WrittenRow& row) {
            folder_->memStoreBytes += apply(row, *regions[regionIndex(regions, row.row)], now);
            sequence_ = std::max(sequence_, row.sequence);
        });
    }
    regions_.publish(sequence_);
}

Region TableData::newRegion(std::string startRow, std::string endRow, std::uint64_t turn) const {
    Region region{.id = folder_->nextId++,
                  .startRow = std::move(startRow),
                  .endRow = std::move(endRow),
                  .turn = turn,
                  .server = static_cast<int>(turn % folder_->options.servers),
                  .families = std::vector<FamilyStore>(descriptor_.families.size())};
    for (FamilyStore& family : region.families)
        family.flushedSequence = sequence_;
    return region;
}

std::int64_t TableData::apply(const WrittenRow& row, const Region& region, Timestamp now) {
    std::int64_t growth = 0;
    for (std::size_t family = 0; family < region.families.size(); ++family) {
        const FamilyStore& store = region.families[family];
        if (row.sequence > store.flushedSequence &&
            std::ranges::find(row.cells, family, &WrittenCell::family) != row.cells.end())
            growth += store.memStore->add(row, family, descriptor_.families[family].name, now);
    }
    if (growth > 0 && folder_->lasting())
        region.load->logEdits.fetch_add(1, std::memory_order_relaxed);
    return growth;
}

void TableData::write(std::span<WrittenRow> rows, Timestamp now) {
    // A flush that failed after an earlier write must work now, or memory would grow without end.
    if (flushOverdue_)
        flushWhatIsDue(now);
    for (WrittenRow& row : rows)
        row.sequence = ++sequence_;
    if (folder_->lasting())
        log_.append(rows, writeClock_);

    const Regions& regions = regions_.current();
    std::int64_t growth = 0;
    bool due = log_.bytes() > folder_->options.logBytes;
    for (const WrittenRow& row : rows) {
        const Region& region = *regions[regionIndex(regions, row.row)];
        growth += apply(row, region, now);
        region.load->writes.fetch_add(1, std::memory_order_relaxed);
        due |= flushIsDue(region, now);
    }
    folder_->memStoreBytes += growth;
    regions_.publish(sequence_);
    try {
        if (due)
            flushWhatIsDue(now);
    } catch (const Error&) {
        flushOverdue_ = true; // The write itself has succeeded.
    }
}

bool TableData::flushIsDue(const Region& region, Timestamp now) const {
    return region.memStoreBytes() > descriptor_.flushSize || holdsOldEdits(region, now);
}

void TableData::flushWhatIsDue(Timestamp now) {
    for (std::size_t index = 0; index < regions_.current().size(); ++index) {
        const std::shared_ptr<const Region> region = regions_.current()[index];
        const bool holdsLogBack =
            log_.bytes() > folder_->options.logBytes && firstUnflushed(*region) <= log_.endOfOldestFile();
        if (holdsLogBack || holdsOldEdits(*region, now)) {
            flushRegion(index);
        } else if (flushIsDue(*region, now)) {
            std::vector<std::int64_t> sizes;
            for (const FamilyStore& family : region->families)
                sizes.push_back(family.memStore->heapBytes());
            flushFamilies(index, familiesToFlush(sizes, descriptor_.flushSize));
        } else {
            continue;
        }
        compactIfDue(index);
        splitIfDue(index);
    }
    flushOverdue_ = false;
}

void TableData::flushFamilies(std::size_t index, std::span<const std::size_t> families) {
    Region region = *regions_.current()[index];
    if (region.memStoreBytes() == 0)
        return;
    NewFiles made(folder_->fileSystem());
    for (const std::size_t family : families) {
        FamilyStore& store = region.families[family];
        if (store.memStore->cells() == 0)
            continue;
        store.files.push_back(
            rewrite({descriptor_.families[family], Rewrite::Keep::Markers, store.memStore.get()}, *folder_, made));
        store.memStore = std::make_shared<MemStore>();
        store.flushedSequence = sequence_;
    }
    commit(index, {std::move(region)}, made);
}

void TableData::flushRegion(std::size_t index) {
    std::vector<std::size_t> all(descriptor_.families.size());
    std::iota(all.begin(), all.end(), 0);
    flushFamilies(index, all);
}

void TableData::flush(std::string_view rowOfRegion) {
    const std::size_t index = regionIndex(regions_.current(), rowOfRegion);
    if (regions_.current()[index]->memStoreBytes() == 0)
        return;
    flushRegion(index);
    compactIfDue(index);
    splitIfDue(index);
}

void TableData::flushAll() {
    for (const std::shared_ptr<const Region>& region : regions_.all())
        flush(region->startRow);
}

bool TableData::compact(std::size_t index, std::size_t family, bool major) {
    Region region = *regions_.current()[index];
    HFiles& files = region.families[family].files;
    const Timestamp oldest = oldestAlive(descriptor_.families[family], clock());
    // HBase never drops a family's newest file.
    const auto expired = [&, newest = files.empty() ? nullptr : files.back()](const auto& file) {
        return file != newest && file->maxTime() < oldest;
    };
    const bool anyExpired = std::erase_if(files, expired) > 0;
    std::vector<std::int64_t> sizes;
    for (const std::shared_ptr<const HFile>& file : files)
        sizes.push_back(file->size());
    const FileRun run = major ? FileRun{0, files.size()} : filesToCompact(sizes, descriptor_.flushSize);
    if (run.count == 0 && !anyExpired)
        return false;

    NewFiles made(folder_->fileSystem());
    if (run.count > 0) {
        const Rewrite::Keep keep = run.count == files.size() ? Rewrite::Keep::LiveCells : Rewrite::Keep::Markers;
        const auto first = files.begin() + static_cast<std::ptrdiff_t>(run.first);
        const auto end = first + static_cast<std::ptrdiff_t>(run.count);
        *first = rewrite({descriptor_.families[family], keep, nullptr, {first, end}}, *folder_, made);
        files.erase(first + 1, end);
    }
    commit(index, {std::move(region)}, made);
    return true;
}

void TableData::compactIfDue(std::size_t index) {
    for (std::size_t family = 0; descriptor_.autoCompact && family < descriptor_.families.size(); ++family)
        while (regions_.current()[index]->families[family].files.size() > 1 && compact(index, family, false)) {
        }
}

void TableData::compactAll(bool major) {
    for (const std::shared_ptr<const Region>& region : regions_.all()) {
        const std::size_t index = regionIndex(regions_.current(), region->startRow);
        for (std::size_t family = 0; family < descriptor_.families.size(); ++family)
            compact(index, family, major);
        splitIfDue(index);
    }
}

void TableData::splitIfDue(std::size_t index) {
    if (!descriptor_.autoSplit)
        return;
    if (const std::optional<std::string> row = splitRow(descriptor_, regions_.current(), *regions_.current()[index]))
        split(*row);
}

void TableData::split(const std::string& row) {
    const std::size_t index = regionIndex(regions_.current(), row);
    if (regions_.current()[index]->startRow == row)
        return;
    flushRegion(index);
    // HBase's daughters first refer to the parent's files and then compact them. This does both at once.
    const std::shared_ptr<const Region> parent = regions_.current()[index];
    std::vector<Region> daughters{newRegion(parent->startRow, row, parent->turn),
                                  newRegion(row, parent->endRow, folder_->nextTurn++)};
    NewFiles made(folder_->fileSystem());
    for (Region& daughter : daughters) {
        for (std::size_t family = 0; family < daughter.families.size(); ++family) {
            const Rewrite half{descriptor_.families[family],   Rewrite::Keep::LiveCells, nullptr,
                               parent->families[family].files, daughter.startRow,        daughter.endRow};
            if (auto file = rewrite(half, *folder_, made))
                daughter.families[family].files.push_back(std::move(file));
        }
    }
    // The server's load so far stays with the daughter that stays there.
    daughters.front().load = parent->load;
    commit(index, std::move(daughters), made);
}

void TableData::addFiles(std::span<const IncomingFile> files, NewFiles& made) {
    std::map<std::size_t, Region> changed;
    for (const IncomingFile& incoming : files) {
        if (!changed.contains(incoming.region)) {
            flushRegion(incoming.region);
            changed.emplace(incoming.region, *regions_.current()[incoming.region]);
        }
        changed.at(incoming.region).families[incoming.family].files.push_back(incoming.file);
    }
    Regions regions = regions_.current();
    for (auto& [index, region] : changed)
        regions[index] = std::make_shared<Region>(std::move(region));
    commit(std::move(regions), made);
    try {
        for (const auto& entry : changed)
            compactIfDue(entry.first);
    } catch (const IoError&) { // NOLINT(bugprone-empty-catch): the files are in, and the next flush tries again.
    }
}

void TableData::commit(std::size_t index, std::vector<Region> replacements, NewFiles& made) {
    Regions regions = regions_.current();
    auto place = regions.erase(regions.begin() + static_cast<std::ptrdiff_t>(index));
    for (Region& region : replacements)
        place = regions.insert(place, std::make_shared<Region>(std::move(region))) + 1;
    commit(std::move(regions), made);
}

void TableData::commit(Regions regions, NewFiles& made) {
    FileSystem& fileSystem = folder_->fileSystem();
    if (folder_->lasting()) {
        const std::filesystem::path draft = folder_->pathOf({id_, FileKind::Temporary});
        const std::unique_ptr<WritableFile> file = made.create(draft);
        file->append(encodeManifest(descriptor_, regions, writeClock_.last()).view());
        if (folder_->syncs())
            file->sync();
        folder_->syncNames();
        fileSystem.rename(draft, folder_->pathOf({id_, FileKind::Manifest}));
    }
    made.keep();
    const Regions before = regions_.current();
    folder_->memStoreBytes += memStoreBytes(regions) - memStoreBytes(before);
    regions_.replace(std::move(regions));

    // What the old manifest needs may go only once the new one is sure to last.
    folder_->syncNames();
    const std::unordered_set<const HFile*> kept = filesOf(regions_.current());
    for (const HFile* file : filesOf(before))
        if (!kept.contains(file))
            discard(fileSystem, file->path());
    std::uint64_t firstNeeded = afterAll;
    for (const std::shared_ptr<const Region>& region : regions_.current()) {
        firstNeeded = std::min(firstNeeded, firstUnflushed(*region));
        if (region->memStoreBytes() == 0)
            region->load->logEdits = 0;
    }
    log_.trimBefore(firstNeeded);
}

void TableData::destroy() {
    if (folder_->lasting()) {
        folder_->fileSystem().remove(folder_->pathOf({id_, FileKind::Manifest}));
        folder_->syncNames();
    }
    log_.trimBefore(afterAll);
    for (const HFile* file : filesOf(regions_.current()))
        discard(folder_->fileSystem(), file->path());
    folder_->memStoreBytes -= memStoreBytes(regions_.current());
}

} // namespace rowsmith::lsm
