#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/error.h"
#include "engine/lsm/layout.h"
#include "engine/lsm/table.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

enum class Durability {
    Scratch, ///< No log and no syncs. The tables go when the store closes.
    Logged,  ///< An acknowledged write survives the end of the process, as with HBase's default.
    Synced,  ///< An acknowledged write survives a power cut.
};

struct StoreOptions {
    Durability durability = Durability::Synced;
    int servers = 1; ///< Simulated region servers, to which regions are dealt in turn.
    std::size_t blockCacheBytes = 1U << 30;
    std::int64_t memStoreBytes = 1LL << 30; ///< Over all regions. Beyond it the largest is flushed.
    std::int64_t logBytes = 1LL << 30; ///< For each table. Beyond it the regions with the oldest edits are flushed.
    std::shared_ptr<FileSystem> fileSystem = localFileSystem();
    Clock clock = systemTime;
};

/// An in-process HBase: tables of real HFiles in one folder. Safe to use from several threads.
class Store {
public:
    /// Creates the folder if need be, and recovers what it holds. Throws IoError if another store has it open, and
    /// RequestError if a scratch store is asked for in a folder that holds lasting tables.
    explicit Store(const std::filesystem::path& folder, StoreOptions options = {});
    ~Store();
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// Throws RequestError if the name is taken or the descriptor is not valid.
    std::shared_ptr<Table> createTable(TableDescriptor descriptor);
    /// Throws RequestError if there is no such table.
    std::shared_ptr<Table> table(std::string_view name) const;
    bool hasTable(std::string_view name) const;
    std::vector<std::string> tableNames() const;
    /// Does nothing if there is no such table. Open scanners run on; new requests to the table throw.
    void dropTable(std::string_view name);

    /// Makes the next reads cold.
    void dropBlockCache();

    /// One entry for each server, over all tables.
    std::vector<Load> serverLoads() const;
    void resetLoads();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rowsmith::lsm
