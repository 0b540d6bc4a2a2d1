#include "engine/lsm/store.h"

#include "engine/lsm/load/sorting_loader.h"
#include "engine/lsm/region/folder.h"
#include "engine/lsm/region/local_table.h"
#include "engine/lsm/region/manifest.h"
#include "engine/lsm/region/write_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace rowsmith::lsm {

struct Store::State {
    std::shared_ptr<Folder> folder;
    std::unique_ptr<FolderLock> lock;
    mutable std::mutex mutex;
    std::map<std::string, std::shared_ptr<LocalTable>, std::less<>> tables;

    std::vector<std::shared_ptr<LocalTable>> allTables() const {
        const std::lock_guard guard(mutex);
        std::vector<std::shared_ptr<LocalTable>> all;
        all.reserve(tables.size());
        for (const auto& entry : tables)
            all.push_back(entry.second);
        return all;
    }

    void recover();
    void recoverTable(std::uint64_t id, std::span<const std::uint64_t> logs, std::set<std::uint64_t>& needed);
    void flushLargestRegion() const;
};

void Store::State::recoverTable(std::uint64_t id, std::span<const std::uint64_t> logs,
                                std::set<std::uint64_t>& needed) {
    const auto data = std::make_shared<TableData>(folder, id, readManifest(*folder, id), logs);
    needed.insert(logs.begin(), logs.end());
    for (const std::shared_ptr<const Region>& region : data->regions().current()) {
        folder->nextId = std::max(folder->nextId.load(), region->id + 1);
        folder->nextTurn = std::max(folder->nextTurn.load(), region->turn + 1);
        for (const FamilyStore& family : region->families)
            for (const std::shared_ptr<const HFile>& file : family.files)
                needed.insert(file->id());
    }
    tables[data->descriptor().name] = std::make_shared<LocalTable>(data);
}

void Store::State::recover() {
    std::vector<FileName> names;
    for (const std::string& name : folder->fileSystem().list(folder->path))
        if (const std::optional<FileName> parsed = FileName::parse(name))
            names.push_back(*parsed);
    std::ranges::sort(names, {}, &FileName::id);
    if (!names.empty())
        folder->nextId = names.back().id + 1;

    std::map<std::uint64_t, std::vector<std::uint64_t>> logsOfTable;
    for (const FileName& name : names) {
        if (name.kind == FileKind::Manifest && !folder->lasting())
            throw RequestError(
                fmt::format("{} holds lasting tables, so it cannot be scratch space", folder->path.string()));
        if (name.kind == FileKind::Log)
            logsOfTable[WriteLog::ownerOf(*folder, name.id).value_or(0)].push_back(name.id);
    }
    std::set<std::uint64_t> needed;
    for (const FileName& name : names)
        if (name.kind == FileKind::Manifest)
            recoverTable(name.id, logsOfTable[name.id], needed);

    // The rest is left from steps that never finished. A process that was killed may not have synced its last rename.
    folder->syncNames();
    for (const FileName& name : names)
        if (name.kind != FileKind::Manifest && !needed.contains(name.id))
            discard(folder->fileSystem(), folder->pathOf(name));
}

void Store::State::flushLargestRegion() const {
    std::shared_ptr<LocalTable> owner;
    std::shared_ptr<const Region> largest;
    for (const std::shared_ptr<LocalTable>& table : allTables()) {
        for (const std::shared_ptr<const Region>& region : table->regions()) {
            if (!largest || region->memStoreBytes() > largest->memStoreBytes()) {
                owner = table;
                largest = region;
            }
        }
    }
    if (owner)
        owner->flushRegion(largest->startRow);
}

Store::Store(const std::filesystem::path& folder, StoreOptions options) : state_(std::make_unique<State>()) {
    if (options.servers < 1)
        throw RequestError("a store needs at least one server");
    options.fileSystem->createFolders(folder);
    state_->lock = options.fileSystem->lock(folder);
    state_->folder = std::make_shared<Folder>(folder, std::move(options));
    state_->folder->relieveMemory = [state = state_.get()] { state->flushLargestRegion(); };
    state_->recover();
}

Store::~Store() {
    for (const auto& entry : state_->tables)
        entry.second->close(!state_->folder->lasting());
}

std::shared_ptr<Table> Store::createTable(TableDescriptor descriptor) {
    descriptor = normalised(std::move(descriptor));
    const std::lock_guard guard(state_->mutex);
    if (state_->tables.contains(descriptor.name))
        throw RequestError(fmt::format("table '{}' already exists", descriptor.name));
    auto table = std::make_shared<LocalTable>(std::make_shared<TableData>(state_->folder, std::move(descriptor)));
    state_->tables.emplace(table->descriptor().name, table);
    return table;
}

std::shared_ptr<Table> Store::table(std::string_view name) const {
    const std::lock_guard guard(state_->mutex);
    const auto found = state_->tables.find(name);
    if (found == state_->tables.end())
        throw RequestError(fmt::format("there is no table '{}'", name));
    return found->second;
}

bool Store::hasTable(std::string_view name) const {
    const std::lock_guard guard(state_->mutex);
    return state_->tables.contains(name);
}

std::vector<std::string> Store::tableNames() const {
    std::vector<std::string> names;
    for (const std::shared_ptr<LocalTable>& table : state_->allTables())
        names.push_back(table->descriptor().name);
    return names;
}

void Store::dropTable(std::string_view name) {
    const std::lock_guard guard(state_->mutex);
    const auto found = state_->tables.find(name);
    if (found == state_->tables.end())
        return;
    found->second->close(true);
    state_->tables.erase(found);
}

void Store::dropBlockCache() {
    state_->folder->cache->clear();
}

std::vector<Load> Store::serverLoads() const {
    std::vector<Load> loads(state_->folder->options.servers);
    for (const std::shared_ptr<LocalTable>& table : state_->allTables()) {
        for (const std::shared_ptr<const Region>& region : table->regions()) {
            loads[region->server].reads += region->load->reads;
            loads[region->server].writes += region->load->writes;
        }
    }
    return loads;
}

void Store::resetLoads() {
    for (const std::shared_ptr<LocalTable>& table : state_->allTables()) {
        for (const std::shared_ptr<const Region>& region : table->regions()) {
            region->load->reads = 0;
            region->load->writes = 0;
        }
    }
}

} // namespace rowsmith::lsm
