#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/hfile/hfile.h"
#include "engine/lsm/region/folder.h"
#include "engine/lsm/region/mem_store.h"
#include "engine/lsm/util/new_files.h"

#include <memory>
#include <span>
#include <string_view>

namespace rowsmith::lsm {

/// The cells to merge into one new file: a flush, a compaction, or a file's part in one region.
struct Rewrite {
    enum class Keep {
        Everything,
        /// Drops what is expired, masked, overwritten or one version too many, but keeps the markers.
        Markers,
        /// Drops the markers too, which is safe only when no other file is left for them to mask.
        LiveCells,
    };

    const FamilyDescriptor& family;
    Keep keep;
    MemStore* memStore = nullptr;                        ///< Not empty.
    std::span<const std::shared_ptr<const HFile>> files; ///< Oldest first.
    std::string_view startRow;
    std::string_view endRow; ///< Empty is open.
};

/// If no cell is left, a range of rows gives null, and anything else an empty file. HBase writes such files too, and
/// they count towards the next compaction.
std::shared_ptr<const HFile> rewrite(const Rewrite& job, Folder& folder, NewFiles& made);

} // namespace rowsmith::lsm
