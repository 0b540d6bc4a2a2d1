#include "model/layout/cell_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace rowsmith {
namespace {

using Place = ColumnPlace::Kind;

/// A colon ends a prefix, so no other name may hold one.
std::string withoutColons(std::string name) {
    std::ranges::replace(name, ':', '_');
    return name;
}

bool compareAlike(const Column& one, const Column& other) {
    return (one.type.kind == other.type.kind || (one.type.isInteger() && other.type.isInteger())) &&
           one.collation.sameEquality(other.collation) && one.collation.linguistic == other.collation.linguistic;
}

/// Equal values of the two are also spelled alike, so that one can stand for the other.
bool spelledAlike(const Column& one, const Column& other) {
    return compareAlike(one, other) && one.type.scale == other.type.scale && !one.collation.folds();
}

/// Whatever the design lists, a row must be told from others and joined to its neighbours.
std::vector<int> structuralColumns(const HTableLayout& htable, int index, const Table& table) {
    const Node& node = htable.nodes[index];
    std::vector<int> columns = table.identity();
    columns.insert(columns.end(), node.linkColumns.begin(), node.linkColumns.end());
    for (const int child : node.children)
        columns.insert(columns.end(), htable.nodes[child].parentColumns.begin(),
                       htable.nodes[child].parentColumns.end());
    const std::vector<int> keyed = keyedColumns(node);
    columns.insert(columns.end(), keyed.begin(), keyed.end());
    return columns;
}

} // namespace

void CellPlanner::layOut(MemberTree& tree, int index) {
    HTableLayout& htable = tree.htable;
    Node& node = htable.nodes[index];
    const NodeRequest& request = tree.requests[index];
    const bool nested =
        !node.hasOwnRows() && (node.kind != MemberKind::Copy || !htable.nodes[node.parent].prefix.empty());
    if (nested)
        node.prefix = namePrefix(node.alias);
    placeDerivedColumns(htable, index);

    for (const WantedColumn& wanted : request.columns) {
        const MemberColumn& settings = wanted.settings;
        if (!node.has(wanted.column) || settings.encoding != Encoding::Default || !settings.qualifier.empty())
            addCell(tree, index, wanted);
    }
    for (const int column : structuralColumns(htable, index, schema_.tables[node.table])) {
        if (!node.has(column))
            addCell(tree, index, {column, request.family});
    }
    const bool witnessed = std::ranges::any_of(node.cells, [&](const CellLayout& cell) {
        return cell.family == request.family &&
               (hints_.inserted.contains(node.table) && node.coverage == Coverage::All ? cell.neverEmpty()
                                                                                       : cell.alwaysPresent());
    });
    if (!witnessed && node.marker)
        node.cells.push_back(
            {.family = request.family, .qualifier = nameCell(htable, index, request.family, nested ? "" : "_")});
}

void CellPlanner::placeDerivedColumns(HTableLayout& htable, int index) const {
    Node& node = htable.nodes[index];
    const Table& table = schema_.tables[node.table];
    node.places.assign(table.width(), {});
    const auto place = [&](int column, int field, bool spelledSo) {
        ColumnPlace& at = node.places[column];
        const bool splits = node.key.separator.empty() || field >= std::ssize(node.key.fields);
        if (at.field < 0)
            at.field = field;
        if (at.kind == Place::Missing && spelledSo && splits && node.field(field).codec.reversible())
            at = {Place::Field, field, at.field};
    };
    for (size_t i = 0; i < node.linkColumns.size(); ++i) {
        const Node& parent = htable.nodes[node.parent];
        const Column& own = table.column(node.linkColumns[i]);
        const Column& parents = schema_.tables[parent.table].column(node.parentColumns[i]);
        const ColumnPlace& source = parent.places[node.parentColumns[i]];
        if (source.field >= 0 && compareAlike(own, parents))
            place(node.linkColumns[i], source.field, spelledAlike(own, parents));
        if (!node.has(node.linkColumns[i]) && node.kind == MemberKind::Copy && spelledAlike(own, parents))
            node.places[node.linkColumns[i]] = {Place::Parent, node.parentColumns[i], source.field};
    }
    for (int field = 0; field < node.fieldCount(); ++field) {
        if (node.field(field).node == index)
            place(node.field(field).column, field, true);
    }
}

void CellPlanner::addCell(MemberTree& tree, int index, const WantedColumn& wanted) {
    Node& node = tree.htable.nodes[index];
    const Column& column = schema_.tables[node.table].column(wanted.column);
    MemberColumn settings = wanted.settings;
    std::string problem = encodingProblem(column, settings.encoding, settings.width);
    if (settings.pivot && column.type.kind != TypeKind::Json)
        problem = fmt::format("{} is not a JSON column, so it cannot be pivoted", column.name);
    if (settings.counter && !column.type.isInteger())
        problem = fmt::format("{} is not an integer, so it cannot be a counter", column.name);
    if (settings.qualifier.find(':') != std::string::npos)
        problem = fmt::format("the qualifier of {} holds a colon, which is kept for nested members", column.name);
    if (!problem.empty()) {
        tree.problems.push_back(std::move(problem));
        settings = {};
    }

    const TableColumn source{node.table, wanted.column};
    const bool pivotValue = node.kind == MemberKind::Pivot && node.cells.empty();
    CellLayout cell{wanted.column, wanted.family};
    cell.codec = {&column, settings.encoding, settings.width, false, node.keepNulls};
    cell.storesNull = column.nullable && (pivotValue || !node.keepNulls);
    cell.counter = column.type.isInteger() && !cell.storesNull &&
                   (settings.counter || hints_.counters.contains(source)) &&
                   (settings.encoding == Encoding::Default || settings.encoding == Encoding::Java);
    if (cell.counter) {
        cell.codec.encoding = Encoding::Java;
        cell.codec.width = 8;
    } else if (settings.encoding == Encoding::Default) {
        const bool ordered = (cell.storesNull && node.keepNulls) ||
                             (hints_.ranged.contains(source) && (column.type.isNumber() || column.type.isTemporal()));
        cell.codec.encoding = ordered ? Encoding::Ordered : Encoding::Java;
    }
    if (settings.pivot)
        cell.pivotPrefix = namePrefix(index == 0 ? column.name : node.alias + '.' + column.name);
    if (settings.qualifier.empty()) {
        cell.qualifier = nameCell(tree.htable, index, wanted.family, pivotValue ? "" : column.name);
    } else {
        const std::string scope = fmt::format("{}/{}", wanted.family, node.prefix);
        cell.qualifier =
            freeName(settings.qualifier, [&](const std::string& each) { return !taken_.insert(scope + each).second; });
    }
    node.places[wanted.column] = {Place::Cell, static_cast<int>(node.cells.size()), node.places[wanted.column].field};
    node.cells.push_back(std::move(cell));
}

std::string CellPlanner::nameCell(const HTableLayout& htable, int index, int family, const std::string& name) {
    const Node& node = htable.nodes[index];
    std::string wanted = index == 0 || !node.prefix.empty() ? name : node.alias + '.' + name;
    if (shortQualifiers_ && !wanted.empty())
        wanted = nextShortName();
    const std::string scope = fmt::format("{}/{}", family, node.prefix);
    return freeName(withoutColons(wanted),
                    [&](const std::string& each) { return !taken_.insert(scope + each).second; });
}

std::string CellPlanner::namePrefix(const std::string& name) {
    const std::string wanted = shortQualifiers_ ? nextShortName() : withoutColons(name);
    return freeName(wanted, [&](const std::string& each) { return !taken_.insert(':' + each).second; }) + ':';
}

std::string CellPlanner::nextShortName() {
    std::array<char, 8> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), shortNames_++, 36).ptr};
}

} // namespace rowsmith
