#pragma once

#include "engine/lsm/descriptor.h"
#include "model/layout/layout.h"
#include "model/progress.h"
#include "model/row_source.h"

namespace rowsmith {

/// The table to create for an HTable. Unless the design gives its own split points, they cut it into `regions`: at the
/// salt's buckets, and at row keys of `rows` such that the regions hold about as many bytes each.
lsm::TableDescriptor describeHTable(const Layout& layout, const HTable& design, int htable, int regions,
                                    const RowSource& rows, const Progress& progress = {});

/// All in the layout that decides the bytes which given rows are stored as.
std::string layoutFingerprint(const HTableLayout& htable);

/// The table that holds the layout's sequences.
lsm::TableDescriptor describeSequences();

} // namespace rowsmith
