#pragma once

#include "model/layout/member_tree.h"

namespace rowsmith {

/// Settles a node's row key and the part of its qualifiers that tells its rows apart. Its ancestors' must be settled.
void layOutKey(const Schema& schema, MemberTree& tree, int node);

} // namespace rowsmith
