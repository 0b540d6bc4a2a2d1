#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/region/folder.h"
#include "engine/lsm/region/region.h"
#include "engine/lsm/util/bytes.h"

#include <cstdint>

namespace rowsmith::lsm {

/// What a table's `.table` file says: its settings, its regions and their files.
struct Manifest {
    TableDescriptor descriptor;
    Regions regions;
    Timestamp lastWriteTime = 0;
};

Buffer encodeManifest(const TableDescriptor& descriptor, const Regions& regions, Timestamp lastWriteTime);

/// Opens the HFiles too. Throws CorruptionError.
Manifest readManifest(const Folder& folder, std::uint64_t id);

} // namespace rowsmith::lsm
