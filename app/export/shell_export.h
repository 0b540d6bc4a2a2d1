#pragma once

#include "engine/lsm/descriptor.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// A script for `hbase shell -n` that creates the tables. It changes nothing if one of them exists.
std::string shellScript(std::string_view designName, const std::vector<lsm::TableDescriptor>& tables);

} // namespace rowsmith
