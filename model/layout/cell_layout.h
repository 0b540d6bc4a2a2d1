#pragma once

#include "model/layout/member_tree.h"

#include <set>
#include <string>

namespace rowsmith {

/// Settles where each of a node's columns lies, and names its cells. One serves one HTable, whose nodes it takes in
/// order, once all their keys are settled.
class CellPlanner {
public:
    CellPlanner(const Schema& schema, const LayoutHints& hints, bool shortQualifiers)
        : schema_(schema), hints_(hints), shortQualifiers_(shortQualifiers) {}

    void layOut(MemberTree& tree, int node);

private:
    void placeDerivedColumns(HTableLayout& htable, int node) const;
    void addCell(MemberTree& tree, int node, const WantedColumn& wanted);
    std::string nameCell(const HTableLayout& htable, int node, int family, const std::string& name);
    std::string namePrefix(const std::string& name);
    std::string nextShortName();

    const Schema& schema_;
    const LayoutHints& hints_;
    bool shortQualifiers_;
    int shortNames_ = 0;
    std::set<std::string> taken_;
};

} // namespace rowsmith
