#pragma once

#include "rules/checks/finding.h"
#include "rules/plan/analysis.h"

#include <string>
#include <vector>

// Edits that several rules offer. Each takes a design that is still the analysed one in the HTable that it changes.

namespace rowsmith {

/// Switches one safeguard back on, for the HTable and all its members.
void restoreSafeguard(HTable& htable, bool HTable::* ofHTable, bool Member::* ofMember);

/// Moves all that the families hold into the first of them. They are in ascending order.
void foldFamilies(Design& design, int htable, const std::vector<int>& families);

/// Takes the family out of its HTable, and gives what only it held an HTable of its own.
void moveFamilyOut(Design& design, const Analysis& analysis, int htable, int family);

/// Adds an HTable for the node's table unless the other HTables hold all of it. The rows of a child are keyed by
/// their parent, and then by `order`.
void rehouse(Design& design, const Analysis& analysis, NodeRef node, const std::vector<KeyPart>& order = {});

/// Takes a node that is not the root out of its HTable, and rehouses it and all beneath it.
void detachNode(Design& design, const Analysis& analysis, NodeRef node, const std::vector<KeyPart>& order = {});

/// Enough buckets for a salt to give every server some.
int spreadingBuckets(const Analysis& analysis);

/// Both edits, of which the second must not depend on the HTables that the first changes.
Remedy followedBy(const Remedy& first, const Remedy& second);

Remedy ownHTableFor(const Analysis& analysis, int table);
Remedy foldingAllFamilies(const Analysis& analysis, int htable);
Remedy movingFamilyOut(const Analysis& analysis, int htable, int family);
Remedy rekeying(const Analysis& analysis, NodeRef node, const std::vector<KeyPart>& key);
Remedy defaultEncodingOfField(const Analysis& analysis, NodeRef node, int field);
Remedy defaultEncodingOfCell(const Analysis& analysis, NodeRef node, int column);
Remedy changingFamily(std::string title, int htable, int family, const std::function<void(FamilySettings&)>& change);

Remedy keepingNulls(int htable);
Remedy removingSalt(int htable);

/// Drops the separator, and with it the text encodings that it brought.
Remedy droppingSeparator(int htable);

} // namespace rowsmith
