#pragma once

#include "engine/lsm/descriptor.h"
#include "model/layout/layout.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// A script for `hbase shell -n` that creates the tables. It changes nothing if one of them exists.
std::string shellScript(std::string_view designName, const Layout& layout,
                        const std::vector<lsm::TableDescriptor>& tables);

/// Sentences on what the design keeps outside HBase, which neither the script nor bulk-load files hold.
std::vector<std::string> outsideNotes(const Layout& layout);

} // namespace rowsmith
