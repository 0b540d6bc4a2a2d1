#pragma once

#include "rules/checks/inspection.h"

#include <functional>
#include <optional>
#include <string>
#include <utility>

// What the paper's rules on column families share.

namespace rowsmith {

/// The families that the rules compare. One that only keeps the root's large objects aside differs on purpose.
std::vector<int> comparedFamilies(const Inspection& inspection, int htable);

/// The compared families with the least and the most of some measure, if they are `unlikeFactor` or more apart.
std::optional<std::pair<int, int>> unlikeFamilies(const Inspection& inspection, int htable,
                                                  const std::function<double(int family)>& measure);

/// "family m (product_manual)"
std::string familyText(const Layout& layout, int htable, int family);

double bytesPerRow(const FamilySize& size);

/// Raises a finding about two families that are too unlike, `odd` being the one to move out. It is a warning if
/// following the rule would pay, or if no statement can tell.
void raiseUnlikeFamilies(Inspection& inspection, int htable, int odd, int other, const std::string& message);

} // namespace rowsmith
