#include "rules/checks/support/keys.h"

#include "model/wording.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

int inheritedFields(const Layout& layout, NodeRef ref) {
    const int parent = layout.node(ref).parent;
    return parent < 0 ? 0 : layout.node({ref.htable, parent}).fieldCount();
}

KeyPart partOf(const Layout& layout, NodeRef ref, const KeyField& field) {
    const Codec& codec = field.codec;
    const bool byDefault = codec.encoding == Encoding::Ordered ||
                           (codec.encoding == Encoding::Folded && codec.column->collation.folds()) ||
                           (codec.encoding == Encoding::Text && codec.bare);
    return {fieldName(layout, layout.htables[ref.htable], ref.node, field), codec.descending,
            byDefault ? Encoding::Default : codec.encoding, codec.width};
}

} // namespace

std::vector<int> ownFields(const Layout& layout, NodeRef ref) {
    const Node& node = layout.node(ref);
    std::vector<int> fields;
    for (int field = inheritedFields(layout, ref); field < node.fieldCount(); ++field) {
        if (!node.field(field).isConstant())
            fields.push_back(field);
    }
    return fields;
}

int leadingField(const Node& node) {
    for (int field = 0; field < node.fieldCount(); ++field) {
        if (!node.field(field).isConstant())
            return field;
    }
    return -1;
}

std::vector<KeyPart> ownParts(const Layout& layout, NodeRef ref) {
    std::vector<KeyPart> parts;
    for (const int field : ownFields(layout, ref))
        parts.push_back(partOf(layout, ref, layout.node(ref).field(field)));
    return parts;
}

KeyPart& editablePart(Design& design, const Layout& layout, NodeRef ref, int field) {
    while (field < inheritedFields(layout, ref))
        ref.node = layout.node(ref).parent;
    const std::vector<int> fields = ownFields(layout, ref);
    const auto ordinal = std::ranges::find(fields, field) - fields.begin();
    std::vector<KeyPart>& parts = editableKey(design, layout, ref).parts;
    const auto isColumn = [](const KeyPart& part) { return !part.column.empty(); };
    // A part that names nothing has no field, and would put the count out.
    if (std::ranges::count_if(parts, isColumn) != std::ssize(fields))
        parts = ownParts(layout, ref);
    auto part = std::ranges::find_if(parts, isColumn);
    for (ptrdiff_t i = 0; i < ordinal; ++i)
        part = std::find_if(part + 1, parts.end(), isColumn);
    return *part;
}

void appendColumns(std::vector<KeyPart>& key, const Table& table, const std::vector<int>& columns) {
    for (const int column : columns) {
        const std::string& name = table.column(column).name;
        if (std::ranges::none_of(key, [&](const KeyPart& part) { return sameName(part.column, name); }))
            key.push_back({name});
    }
}

std::string keyText(const std::vector<KeyPart>& key) {
    std::vector<std::string> names;
    for (const KeyPart& part : key) {
        if (part.column.empty())
            names.push_back('\'' + printableBytes(part.constant) + '\'');
        else if (part.encoding == Encoding::Hash)
            names.push_back("hash of " + part.column);
        else
            names.push_back(part.descending ? part.column + " descending" : part.column);
    }
    return '(' + joined(names) + ')';
}

std::string keyText(const Layout& layout, NodeRef ref) {
    const Node& node = layout.node(ref);
    std::vector<KeyPart> parts;
    for (int index = 0; index < node.fieldCount(); ++index) {
        if (const KeyField& field = node.field(index); !field.isConstant()) {
            parts.push_back(partOf(layout, ref, field));
            // A child knows its parent's key by the name of its own foreign key.
            const auto own = std::ranges::find(node.places, index, &ColumnPlace::field);
            if (own != node.places.end())
                parts.back().column = layout.table(node).column(static_cast<int>(own - node.places.begin())).name;
        } else if (ref.node == 0) {
            parts.push_back({.constant = field.constant});
        }
    }
    return keyText(parts);
}

std::string keyPhrase(const Layout& layout, NodeRef ref) {
    const std::string& htable = layout.htables[ref.htable].name;
    return ref.node == 0 ? "the row key of " + htable
                         : fmt::format("the key of {} in {}", layout.node(ref).alias, htable);
}

bool leadsWithRisingValue(const Analysis& analysis, NodeRef ref) {
    const Node& node = analysis.layout.node(ref);
    const int lead = leadingField(node);
    if (lead < 0)
        return false;
    const KeyField& field = node.field(lead);
    const int table = analysis.layout.node({ref.htable, field.node}).table;
    return field.codec.encoding != Encoding::Hash && field.codec.encoding != Encoding::Reversed &&
           analysis.scenario->statistics.tables[table].columns[field.column].rising;
}

bool leadsWith(const Node& node, const std::vector<int>& columns) {
    const auto fieldsUpTo = [&](int last) {
        int count = 0;
        for (int field = 0; field <= last; ++field)
            count += node.field(field).isConstant() ? 0 : 1;
        return count;
    };
    return std::ranges::all_of(columns, [&](int column) {
        const int field = node.places[column].field;
        return field >= 0 && fieldsUpTo(field) <= std::ssize(columns);
    });
}

bool canBeNull(const Layout& layout, NodeRef ref, const KeyField& field) {
    if (field.codec.column->nullable)
        return true;
    for (const Node* copy = &layout.node({ref.htable, field.node}); copy->kind == MemberKind::Copy;) {
        const Node& parent = layout.node({ref.htable, copy->parent});
        if (copy->refersToParent || !copy->foreignKey->enforced ||
            layout.table(parent).anyNullable(copy->parentColumns))
            return true;
        copy = &parent;
    }
    return false;
}

int paddedWidth(const Type& type) {
    switch (type.kind) {
    case TypeKind::SmallInt:
        return 5;
    case TypeKind::Integer:
        return 10;
    case TypeKind::BigInt:
        return 19;
    case TypeKind::Decimal:
        return type.precision > 0 ? type.precision + (type.scale > 0 ? 1 : 0) : 0;
    case TypeKind::Date:
        return 10;
    case TypeKind::Uuid:
        return 36;
    case TypeKind::Boolean:
        return 1;
    case TypeKind::Time:
        return 15;
    case TypeKind::Timestamp:
        return 26;
    default:
        return type.length;
    }
}

} // namespace rowsmith
