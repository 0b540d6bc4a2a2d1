#pragma once

#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

/// The indexes of the node's fields that it does not take from its parent, leaving out constants.
std::vector<int> ownFields(const Layout& layout, NodeRef node);

/// The index of the node's first field that is no constant, or -1.
int leadingField(const Node& node);

/// Those fields as the design would spell them.
std::vector<KeyPart> ownParts(const Layout& layout, NodeRef node);

/// The part of the design that one of the node's fields comes from: its own, or an ancestor's.
KeyPart& editablePart(Design& design, const Layout& layout, NodeRef node, int field);

/// Appends the columns that the key does not name yet.
void appendColumns(std::vector<KeyPart>& key, const Table& table, const std::vector<int>& columns);

/// "(card_no, paid_at descending)"
std::string keyText(const std::vector<KeyPart>& key);

/// The same for all the node's fields but its tags.
std::string keyText(const Layout& layout, NodeRef node);

/// "the row key of payments", or "the key of line in orders" for a child.
std::string keyPhrase(const Layout& layout, NodeRef node);

/// Whether the row key starts with a value that grows with each new row, and nothing scatters it but a salt.
bool leadsWithRisingValue(const Analysis& analysis, NodeRef node);

/// Whether the node's key, after any constants, starts with these columns in some order.
bool leadsWith(const Node& node, const std::vector<int>& columns);

/// Whether the field can be NULL: by its column, or because the copied row may be missing.
bool canBeNull(const Layout& layout, NodeRef node, const KeyField& field);

/// The characters that the type's longest value takes as text, or 0 if there is no limit.
int paddedWidth(const Type& type);

} // namespace rowsmith
