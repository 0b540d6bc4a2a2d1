#pragma once

#include "model/layout/layout.h"
#include "model/table_finder.h"

#include <string>
#include <vector>

namespace rowsmith {

struct WantedColumn {
    int column = 0;
    int family = 0;
    MemberColumn settings;
};

/// What the design asks of a node, before its bytes are settled.
struct NodeRequest {
    int family = 0; ///< The first that names the node. It takes the cells that no member asks for.
    Key key;
    std::vector<WantedColumn> columns;
};

/// An HTable's members as a tree of nodes that have their links and coverage, but no keys or cells yet.
struct MemberTree {
    HTableLayout htable;
    std::vector<NodeRequest> requests; ///< One for each node.
    std::vector<std::string> problems;

    /// Gives the node an alias like the one it has, and enters it among its parent's children.
    int add(Node node, NodeRequest request);
};

MemberTree resolveMembers(const TableFinder& tables, const HTable& design, const std::set<TableColumn>& omitted);

} // namespace rowsmith
