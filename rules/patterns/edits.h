#pragma once

#include "model/layout/layout.h"

#include <optional>
#include <string>
#include <vector>

// The edits behind the window's gestures and the findings' fixes. Those that take a Layout need the one that was
// resolved from the same design.

namespace rowsmith {

std::vector<MemberColumn> namedColumns(const Table& table, const std::vector<int>& columns);

/// A legal HBase table name that is like `wanted` and that the design does not use yet.
std::string freeHTableName(const Design& design, std::string_view wanted);

/// An HTable with a row for each row of the table, keyed as the table is. Large objects get a family of their own.
HTable mirrorHTable(const Schema& schema, const Design& design, int table);

/// An index table: the same rows under another key, with only the given columns.
HTable indexHTable(const Schema& schema, const Design& design, int table, std::vector<KeyPart> key,
                   const std::vector<int>& columns);

/// One way for a table to join an HTable.
struct Merge {
    int parentNode = 0;
    Member member;
    std::string title;       ///< "Nest invoice_line in each row of invoice"
    std::string description; ///< What that does to the data, and the paper's name for the pattern.
};

struct MergeChoices {
    std::vector<Merge> merges; ///< The most natural comes first: it is what a plain drop does.
    std::string refusal;       ///< Why there is none.
};

/// The ways over one foreign key from any table that the HTable already holds, or failing that over several.
MergeChoices mergeChoices(const Layout& layout, int htable, int table);

/// Puts the member into the family. A `family` of -1 makes a new one.
void applyMerge(Design& design, const Layout& layout, int htable, int family, const Merge& merge);

/// Moves a node's columns to the family, or to a new one for -1. A column that the node lacks is added.
/// A family that is left with no cell goes.
void moveColumns(Design& design, const Layout& layout, NodeRef node, const std::vector<int>& columns, int family);

/// Stops storing these columns of the node.
void removeColumns(Design& design, const Layout& layout, NodeRef node, const std::vector<int>& columns);

/// Removes a node that is not the root, with all beneath it, the key parts taken from them, and families left empty.
void removeNode(Design& design, const Layout& layout, NodeRef node);

/// Removes a family, and moves what it held into the first of the others.
void removeFamily(Design& design, const Layout& layout, int htable, int family);

/// Writes out the default family, so that it can be edited.
std::vector<Family>& editableFamilies(Design& design, int htable);

/// The HTable's key, or a child's own, with its default parts written out so that they can be edited.
Key& editableKey(Design& design, const Layout& layout, NodeRef node);

/// The key part for a column of the source, if the root or one of its copies is of that table.
std::optional<KeyPart> keyPartFor(const Layout& layout, int htable, TableColumn column);

/// The settings of one stored column, written out so that they can be edited.
MemberColumn& editableColumn(Design& design, const Layout& layout, NodeRef node, int column);

Member& memberAt(HTable& htable, const MemberAddress& address);

} // namespace rowsmith
