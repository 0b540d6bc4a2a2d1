#pragma once

#include "rules/plan/scenario.h"

#include <optional>

namespace rowsmith {

/// Copies of the tables that the statement joins to the use by to-one steps, with the columns that it reads.
std::vector<Member> copiesFor(const Schema& schema, const BoundStatement& statement, int use);

/// Adds members that list their columns; where one is there already, only its columns and members.
void uniteMembers(std::vector<Member>& members, std::vector<Member> more);

/// An HTable that serves one table use of a statement by a single Get or range scan: it has the use's ideal key, its
/// columns, and copies of what the statement joins to it by to-one steps. Nothing if no key would narrow the use.
std::optional<HTable> viewFor(const Scenario& scenario, const Design& design, const BoundStatement& statement, int use);

/// Adds the view to the design, or its columns and copies to a view that has the same root and key. Returns
/// whether that changed anything.
bool addView(Design& design, HTable view);

} // namespace rowsmith
