#include "rules/plan/access_builder.h"

#include "model/index_list.h"

namespace rowsmith {
namespace {

/// Longer lists are left to the client: each value is a filter of its own on the server.
constexpr size_t longestFilterList = 64;

/// Whether the link's equalities include those of a step in an HTable's tree.
bool implies(const Link* link, const std::vector<int>& from, const std::vector<int>& to) {
    for (size_t i = 0; link && i < from.size(); ++i) {
        bool found = false;
        for (size_t j = 0; j < link->fromColumns.size(); ++j)
            found |= link->fromColumns[j] == from[i] && link->toColumns[j] == to[i];
        if (!found)
            return false;
    }
    return link != nullptr;
}

Feed feedOf(const PlanningContext& context, const UseProgress& progress, int use, const HTableLayout& htable,
            int node) {
    Feed feed{use, node};
    feed.columns = context.table(use).identity();
    for (const int column : progress.missing) {
        if (htable.nodes[node].has(column))
            addOnce(feed.columns, column);
    }
    return feed;
}

void attachAt(const PlanningContext& context, const std::vector<UseProgress>& progress, Access& access, int at,
              int neighbour) {
    const HTableLayout& htable = context.htable(access);
    const int from = access.feeds[at].use;
    const bool upward = htable.nodes[access.feeds[at].node].parent == neighbour;
    const Node& child = htable.nodes[upward ? access.feeds[at].node : neighbour];
    const std::vector<int>& near = upward ? child.linkColumns : child.parentColumns;
    const std::vector<int>& far = upward ? child.parentColumns : child.linkColumns;
    for (const Link& link : context.statement.links) {
        if (link.from != from || progress[link.to].started ||
            context.statement.uses[link.to].table != htable.nodes[neighbour].table ||
            std::ranges::count(access.feeds, link.to, &Feed::use) > 0 || !implies(&link, near, far))
            continue;
        Feed feed = feedOf(context, progress[link.to], link.to, htable, neighbour);
        feed.parent = at;
        feed.required = !child.hasOwnRows() && implies(findLink(context.statement, link.to, from), far, near);
        access.feeds.push_back(std::move(feed));
        return;
    }
}

class Narrower {
public:
    Narrower(const PlanningContext& context, Access& access, const Link* link)
        : context_(context), access_(access), link_(link), htable_(context.htable(access)),
          entry_(context.entry(access)) {
        for (int feed = 0; feed < std::ssize(access.feeds); ++feed) {
            oneRowNode_ &= context.node(access, access.feeds[feed]).rowNode == entry_.rowNode;
            if (!restricts(access, feed))
                continue;
            for (const Predicate* predicate : predicatesOf(context.statement, access, feed).predicates)
                conditions_.push_back({feed, predicate, fieldOf(feed, predicate->column)});
        }
    }

    bool narrow() {
        // Child rows follow their parent's whole row, so it cannot be cut by qualifier.
        const int fields = oneRowNode_ ? entry_.fieldCount() : static_cast<int>(entry_.key.fields.size());
        while (std::ssize(access_.matches) < fields && match(static_cast<int>(access_.matches.size()))) {
        }
        if (link_ && std::ranges::count(access_.matches, FieldMatch::Kind::Driver, &FieldMatch::kind) == 0)
            return false;
        access_.driver = link_ ? link_->from : -1;
        if (std::ssize(access_.matches) < fields)
            bound(static_cast<int>(access_.matches.size()));
        classify();
        if (oneRowNode_ && access_.kind != AccessKind::Get)
            pushFilters();
        pickCells();
        return true;
    }

private:
    struct Condition {
        int feed = 0;
        const Predicate* predicate = nullptr;
        int field = -1;
    };

    /// The entry's field that equals a column of a feed, or -1.
    int fieldOf(int feed, int column) const {
        const Node& node = context_.node(access_, access_.feeds[feed]);
        const int field = node.places[column].field;
        const bool shared =
            field >= 0 && field < entry_.fieldCount() && node.field(field).node == entry_.field(field).node;
        return shared ? field : -1;
    }

    int driverColumn(int field) const {
        for (int feed = 0; link_ && feed < std::ssize(access_.feeds); ++feed) {
            for (size_t i = 0; access_.feeds[feed].use == link_->to && i < link_->toColumns.size(); ++i) {
                if (restricts(access_, feed) && fieldOf(feed, link_->toColumns[i]) == field)
                    return link_->fromColumns[i];
            }
        }
        return -1;
    }

    bool match(int index) {
        const KeyField& field = entry_.field(index);
        if (field.isConstant()) {
            access_.matches.emplace_back();
            return true;
        }
        const Predicate* equal = nullptr;
        const Predicate* null = nullptr;
        for (const auto& [feed, predicate, keyField] : conditions_) {
            if (keyField == index && predicate->comparison == Comparison::Equal &&
                (!equal || predicate->operands.size() < equal->operands.size()))
                equal = predicate;
            if (keyField == index && predicate->comparison == Comparison::IsNull && field.codec.keepNulls)
                null = predicate;
        }
        const int driven = driverColumn(index);
        if (null)
            access_.matches.push_back({FieldMatch::Kind::Null, null});
        else if (field.codec.keepsEquality() && equal && (equal->operands.size() == 1 || driven < 0))
            access_.matches.push_back({FieldMatch::Kind::Operands, equal});
        else if (field.codec.keepsEquality() && driven >= 0)
            access_.matches.push_back({FieldMatch::Kind::Driver, nullptr, driven});
        return std::ssize(access_.matches) > index;
    }

    void bound(int index) {
        const KeyField& field = entry_.field(index);
        for (const auto& [feed, predicate, keyField] : conditions_) {
            if (keyField != index)
                continue;
            if (field.sorts && isLowerBound(*predicate))
                access_.range.low = predicate;
            else if (field.sorts && isUpperBound(*predicate))
                access_.range.high = predicate;
            else if (predicate->comparison == Comparison::StartsWith && field.codec.keepsPrefixes())
                access_.range.prefix = predicate;
        }
    }

    void classify() {
        const auto& matches = access_.matches;
        const Salt& salt = entry_.key.salt;
        const bool narrowed = access_.range.any() || std::ranges::any_of(matches, [](const FieldMatch& each) {
                                  return each.kind != FieldMatch::Kind::Constant;
                              });
        if (salt.buckets > 0 && (salt.random || std::ssize(matches) < salt.parts) && (narrowed || !matches.empty()))
            access_.buckets = salt.buckets;
        const bool several = link_ || access_.buckets > 1 || std::ranges::any_of(matches, [](const FieldMatch& each) {
                                 return each.predicate && each.predicate->operands.size() > 1;
                             });
        if (matches.size() >= entry_.key.fields.size() && oneRowNode_)
            access_.kind = several ? AccessKind::MultiGet : AccessKind::Get;
        else
            access_.kind = narrowed ? AccessKind::RangeScan : AccessKind::FullScan;
    }

    static bool filters(const Codec& codec, const Predicate& predicate) {
        switch (predicate.comparison) {
        case Comparison::Equal:
            return codec.keepsEquality() && predicate.operands.size() <= longestFilterList;
        case Comparison::NotEqual:
            return codec.keepsDifference() && predicate.operands.size() == 1;
        case Comparison::StartsWith:
            return codec.keepsPrefixes() && codec.encoding == Encoding::Java;
        case Comparison::IsNull:
        case Comparison::IsNotNull:
        case Comparison::Contains:
            return false;
        default:
            return codec.keepsOrder();
        }
    }

    void pushFilters() {
        for (const auto& [feed, predicate, field] : conditions_) {
            const int index = access_.feeds[feed].node;
            const Node& node = htable_.nodes[index];
            const ColumnPlace& place = node.places[predicate->column];
            const bool inBounds = field >= 0 && field < std::ssize(access_.matches) + (access_.range.any() ? 1 : 0);
            if (inBounds || place.kind != ColumnPlace::Kind::Cell || !node.prefix.empty())
                continue;
            const CellLayout& cell = node.cells[place.index];
            if (cell.pivotPrefix.empty() && filters(cell.codec, *predicate))
                access_.filters.push_back({{index, place.index}, predicate});
        }
    }

    void addCell(CellRef cell) {
        if (std::ranges::count(access_.cells, cell) == 0)
            access_.cells.push_back(cell);
    }

    void addColumn(int node, int column) {
        const ColumnPlace& place = htable_.nodes[node].places[column];
        if (place.kind == ColumnPlace::Kind::Cell)
            addCell({node, place.index});
        else if (place.kind == ColumnPlace::Kind::Parent)
            addColumn(htable_.nodes[node].parent, place.index);
    }

    bool readsFamily(int family) const {
        return std::ranges::any_of(
            access_.cells, [&](CellRef each) { return htable_.nodes[each.node].cells[each.cell].family == family; });
    }

    /// A row shows only if one of its cells comes back, so one that every row has must be among them.
    void addWitness(int index) {
        const std::vector<CellLayout>& cells = htable_.nodes[index].cells;
        if (std::ranges::any_of(access_.cells,
                                [&](CellRef each) { return each.node == index && cells[each.cell].alwaysPresent(); }))
            return;
        const std::vector<double>& bytes = context_.analysis.sizes[access_.htable].nodes[index].cellBytes;
        const auto price = [&](int cell) { return std::pair(!readsFamily(cells[cell].family), bytes[cell]); };
        int best = -1;
        for (int cell = 0; cell < std::ssize(cells); ++cell) {
            if (cells[cell].alwaysPresent() && (best < 0 || price(cell) < price(best)))
                best = cell;
        }
        for (int cell = 0; cell < std::ssize(cells); ++cell) {
            if (best < 0 || cell == best)
                addCell({index, cell});
        }
    }

    void pickCells() {
        for (const Feed& feed : access_.feeds) {
            for (const int column : feed.columns)
                addColumn(feed.node, column);
        }
        for (const ServerFilter& filter : access_.filters)
            addCell(filter.cell);
        for (const Feed& feed : access_.feeds)
            addWitness(feed.node);
        // Nested cells are picked by their prefix, which brings all that the node has in the families read.
        for (const Feed& feed : access_.feeds) {
            const Node& node = htable_.nodes[feed.node];
            for (int cell = 0; !node.prefix.empty() && cell < std::ssize(node.cells); ++cell) {
                if (readsFamily(node.cells[cell].family))
                    addCell({feed.node, cell});
            }
        }
    }

    const PlanningContext& context_;
    Access& access_;
    const Link* link_;
    const HTableLayout& htable_;
    const Node& entry_;
    bool oneRowNode_ = true;
    std::vector<Condition> conditions_;
};

} // namespace

bool UseProgress::has(const std::vector<int>& columns) const {
    return started && !containsAny(missing, columns);
}

bool UseProgress::hasTested(const Predicate* predicate) const {
    return has({predicate->column}) || std::ranges::count(fetched.searched, predicate) > 0;
}

Access startAccess(const PlanningContext& context, const std::vector<UseProgress>& progress, int use, NodeRef entry,
                   Reach reach) {
    const HTableLayout& htable = context.analysis.layout.htables[entry.htable];
    Access access{.htable = entry.htable, .completes = progress[use].started};
    access.feeds.push_back(feedOf(context, progress[use], use, htable, entry.node));
    for (int at = 0; reach != Reach::OneUse && at < std::ssize(access.feeds); ++at) {
        const Node& node = htable.nodes[access.feeds[at].node];
        const auto attach = [&](int neighbour) {
            if (std::ranges::count(access.feeds, neighbour, &Feed::node) == 0)
                attachAt(context, progress, access, at, neighbour);
        };
        if (!node.hasOwnRows() && node.refersToParent)
            attach(node.parent);
        for (const int child : node.children) {
            if (reach == Reach::ChildRows || !htable.nodes[child].hasOwnRows())
                attach(child);
        }
    }
    return access;
}

bool narrowAccess(const PlanningContext& context, Access& access, const Link* link) {
    return Narrower(context, access, link).narrow();
}

bool restricts(const Access& access, int feed) {
    return feed == 0 || (access.feeds[feed].required && restricts(access, access.feeds[feed].parent));
}

Restriction predicatesOf(const BoundStatement& statement, const Access& access, int feed) {
    const TableUse& use = statement.uses[access.feeds[feed].use];
    Restriction restriction = restrictionOf(use.predicates);
    if (feed == 0 && access.alternative >= 0) {
        for (const Predicate& predicate : use.alternatives[access.alternative])
            restriction.predicates.push_back(&predicate);
    }
    return restriction;
}

std::pair<const std::vector<int>&, const std::vector<int>&> joinColumns(const HTableLayout& htable,
                                                                        const Access& access, int feed) {
    const Node& own = htable.nodes[access.feeds[feed].node];
    const int parentNode = access.feeds[access.feeds[feed].parent].node;
    if (own.parent == parentNode)
        return {own.linkColumns, own.parentColumns};
    return {htable.nodes[parentNode].parentColumns, htable.nodes[parentNode].linkColumns};
}

} // namespace rowsmith
