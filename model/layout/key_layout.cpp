#include "model/layout/key_layout.h"

#include "model/layout/java_bytes.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr int mostBuckets = 256;

/// Tags sort between all ascending and all descending OrderedBytes values, so tagged rows lie apart from the root's.
KeyField tagField(const HTableLayout& htable, int node) {
    constexpr int letters = 26;
    const auto before = std::span(htable.nodes).first(node);
    const auto ordinal =
        std::ranges::count_if(before, [&](const Node& other) { return other.kind == MemberKind::Rows; });
    KeyField tag{.constant = std::string(1, static_cast<char>('a' + std::min<ptrdiff_t>(ordinal, letters)))};
    if (ordinal >= letters)
        java::appendInteger(tag.constant, ordinal - letters, 2);
    return tag;
}

class KeyResolver {
public:
    KeyResolver(const Schema& schema, MemberTree& tree, int node)
        : schema_(schema), tree_(tree), index_(node), node_(tree.htable.nodes[node]) {}

    /// The node's own fields. With `bare` they have no terminators.
    std::vector<KeyField> ownFields(bool bare) {
        std::vector<KeyField> fields;
        for (const KeyPart& part : tree_.requests[index_].key.parts) {
            if (part.column.empty())
                fields.push_back({.constant = part.constant});
            else if (const auto field = find(index_, part.column, false))
                fields.push_back(encoded(*field, part, bare));
            else
                tree_.problems.push_back(fmt::format(
                    "the key of {} names {}, which is no column of it or of its copies", node_.alias, part.column));
        }
        if (!fields.empty())
            return fields;
        for (const int column : tableOf(index_).identity()) {
            if (std::ranges::count(node_.linkColumns, column) == 0)
                fields.push_back(encoded({index_, column}, {}, bare));
        }
        return fields;
    }

private:
    const Table& tableOf(int node) const { return schema_.tables[tree_.htable.nodes[node].table]; }

    std::optional<KeyField> find(int index, std::string_view name, bool qualified) const {
        const Node& node = tree_.htable.nodes[index];
        if (const auto column = qualified ? std::nullopt : tableOf(index).findColumn(name))
            return KeyField{index, *column};
        if (name.size() > node.alias.size() && sameName(name.substr(0, node.alias.size() + 1), node.alias + '.')) {
            if (const auto column = tableOf(index).findColumn(name.substr(node.alias.size() + 1)))
                return nearest({index, *column});
        }
        for (const int child : node.children) {
            if (tree_.htable.nodes[child].kind != MemberKind::Copy)
                continue;
            if (auto field = find(child, name, true))
                return field;
        }
        return std::nullopt;
    }

    /// A copy's key is the foreign key that leads to it, which needs no lookup.
    KeyField nearest(KeyField field) const {
        const Node& node = tree_.htable.nodes[field.node];
        const auto link = std::ranges::find(node.linkColumns, field.column);
        if (field.node == index_ || node.refersToParent || link == node.linkColumns.end())
            return field;
        return nearest({node.parent, node.parentColumns[link - node.linkColumns.begin()]});
    }

    KeyField encoded(KeyField field, const KeyPart& part, bool bare) {
        const Column& column = tableOf(field.node).column(field.column);
        Encoding encoding = part.encoding;
        if (std::string problem = encodingProblem(column, encoding, part.width); !problem.empty()) {
            tree_.problems.push_back(std::move(problem));
            encoding = Encoding::Default;
        }
        if (encoding == Encoding::Default && column.type.kind == TypeKind::Text && column.collation.folds())
            encoding = Encoding::Folded;
        else if (encoding == Encoding::Default)
            encoding = bare ? Encoding::Text : Encoding::Ordered;
        const bool ownNull = encoding == Encoding::Ordered || encoding == Encoding::Folded;
        field.codec = {&column, encoding, part.width, part.descending, node_.keepNulls};
        field.codec.flagsNull = !ownNull && node_.keepNulls && (column.nullable || field.node != index_);
        field.codec.bare = bare && !ownNull;
        field.sorts = field.codec.keepsOrder();
        return field;
    }

    const Schema& schema_;
    MemberTree& tree_;
    int index_;
    const Node& node_;
};

/// Where an unterminated text is followed by more, the separator takes part in its order.
void noteBrokenOrder(std::vector<KeyField>& fields, bool moreFollows) {
    for (KeyField& field : fields) {
        const bool varies = !field.isConstant() && field.codec.bare && field.codec.encoding != Encoding::Padded &&
                            (field.codec.encoding == Encoding::Text || field.codec.column->type.kind == TypeKind::Text);
        if (varies && (moreFollows || &field != &fields.back()))
            field.sorts = false;
    }
}

Salt resolveSalt(Salt salt, int fields, std::vector<std::string>& problems) {
    if (salt.buckets < 0 || salt.buckets > mostBuckets)
        problems.push_back(fmt::format("a salt has at most {} buckets, not {}", mostBuckets, salt.buckets));
    if (salt.buckets < 2 || salt.buckets > mostBuckets)
        return {};
    if (salt.parts <= 0 || salt.parts > fields || salt.random)
        salt.parts = fields;
    return salt;
}

void layOutPivotKey(const Schema& schema, MemberTree& tree, Node& node, std::vector<KeyField>& own) {
    const Table& table = schema.tables[node.table];
    const auto values = table.width() - std::ssize(node.linkColumns) - std::ssize(own);
    if (own.size() != 1 || own.front().isConstant() || own.front().codec.column->nullable || table.hasSurrogate() ||
        values > 1) {
        tree.problems.push_back(fmt::format(
            "to be a pivot, {} needs a key of its parent and one attribute name, and at most one other column",
            table.name));
        node.kind = MemberKind::Nested;
        return;
    }
    KeyField& name = own.front();
    name.codec = {.column = name.codec.column, .encoding = Encoding::Text, .bare = true};
    name.sorts = name.codec.keepsOrder();
}

} // namespace

void layOutKey(const Schema& schema, MemberTree& tree, int index) {
    Node& node = tree.htable.nodes[index];
    const Key& key = tree.requests[index].key;
    if (node.parent >= 0) {
        node.key = tree.htable.nodes[node.parent].key;
        node.qualifierKey = tree.htable.nodes[node.parent].qualifierKey;
    } else {
        node.key.separator = key.separator;
    }
    if (node.kind == MemberKind::Copy)
        return;

    std::vector<KeyField> own =
        KeyResolver(schema, tree, index).ownFields(node.hasOwnRows() && !node.key.separator.empty());
    if (node.kind == MemberKind::Pivot)
        layOutPivotKey(schema, tree, node, own);
    if (!node.hasOwnRows()) {
        node.qualifierKey.insert(node.qualifierKey.end(), own.begin(), own.end());
        return;
    }
    std::vector<KeyField>& fields = node.key.fields;
    fields.insert(fields.end(), node.qualifierKey.begin(), node.qualifierKey.end());
    node.qualifierKey.clear();
    if (node.kind == MemberKind::Rows)
        fields.push_back(tagField(tree.htable, index));
    noteBrokenOrder(own, std::ranges::count(tree.htable.nodes, MemberKind::Rows, &Node::kind) > 0);
    fields.insert(fields.end(), own.begin(), own.end());
    if (node.kind == MemberKind::Root)
        node.key.salt = resolveSalt(key.salt, static_cast<int>(fields.size()), tree.problems);
}

} // namespace rowsmith
