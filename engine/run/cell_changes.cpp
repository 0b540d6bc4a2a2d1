#include "engine/run/cell_changes.h"

#include "engine/run/executor.h"
#include "model/index_list.h"

#include <fmt/core.h>

#include <utility>

namespace rowsmith {

/// Follows one upkeep for each of its effect's rows.
class CellChanges::Collector {
public:
    Collector(CellChanges& cells, const WritePlan& plan, const RowChanges& changes, int index)
        : cells_(cells), plan_(plan), changes_(changes), upkeep_(plan.upkeep[index]), found_(cells.upkeep_[index]),
          htable_(cells.layout_.htables[upkeep_.node.htable]), node_(htable_.nodes[upkeep_.node.node]),
          before_(cells.layout_, upkeep_.node.htable, changes.before,
                  [this](const EncodedRow& row) { record(row, false); }),
          after_(cells.layout_, upkeep_.node.htable, changes.after,
                 [this](const EncodedRow& row) { record(row, true); }) {}

    void collect() {
        const Effect& effect = plan_.effects[upkeep_.effect];
        for (const WrittenRow* row : changes_.ofEffect(upkeep_.effect)) {
            if (effect.kind == StatementKind::Update && !row->after)
                continue;
            if (upkeep_.kind == Upkeep::Kind::DeleteRow)
                deleteRow(*row->before);
            else if (upkeep_.kind == Upkeep::Kind::Cells)
                changeCells(*row->after, effect.columns);
            else if (upkeep_.scope == upkeep_.node.node)
                rebuild(*row);
            else
                rebuildScopes(*row);
            if (row->after && (upkeep_.guard != Upkeep::Guard::None || upkeep_.increments))
                addPlaces(*row);
        }
    }

private:
    using Lineage = CellWriter::Lineage;
    using LineageVisitor = std::function<void(Lineage)>;

    RowCells& cellsOf(const std::string& row) {
        found_.rows.insert(row);
        return cells_.rows_[{upkeep_.node.htable, row}];
    }

    void record(const EncodedRow& row, bool isAfter) {
        RowCells& cells = cellsOf(row.key);
        for (const EncodedRow::Cell& cell : row.cells) {
            CellName name{cell.family, row.qualifier(cell)};
            if (isAfter)
                cells.after[std::move(name)] = row.value(cell);
            else
                cells.before.try_emplace(std::move(name), row.value(cell));
        }
        cells.wholeBefore |= !isAfter && isWithin(htable_, row.node, upkeep_.scope);
    }

    /// Visits each way from a node without a parent down to this row at `index`. Returns whether there was one.
    bool forEachLineage(const RowSource& source, int index, const Row& row, const LineageVisitor& visit) const {
        std::vector<const Row*> upward;
        bool any = false;
        climb(source, index, row, upward, [&](Lineage lineage) {
            any = true;
            visit(lineage);
        });
        return any;
    }

    void climb(const RowSource& source, int index, const Row& row, std::vector<const Row*>& upward,
               const LineageVisitor& visit) const {
        const Node& node = htable_.nodes[index];
        upward.push_back(&row);
        const auto goOn = [&](const Row& parent) { climb(source, node.parent, parent, upward, visit); };
        if (node.parent < 0) {
            if (holdsRow(node, row))
                visit(std::vector<const Row*>(upward.rbegin(), upward.rend()));
        } else if (std::ssize(upward) > upkeep_.impliedAncestors) {
            forEachJoined(*cells_.layout_.schema, source, row, node.linkColumns, htable_.nodes[node.parent].table,
                          node.parentColumns, goOn);
        } else if (const auto parent = impliedParent(node, row)) {
            goOn(*parent);
        }
        upward.pop_back();
    }

    std::optional<Row> impliedParent(const Node& node, const Row& row) const {
        const Table& table = cells_.layout_.table(htable_.nodes[node.parent]);
        Row parent(table.width());
        for (size_t i = 0; i < node.linkColumns.size(); ++i) {
            auto value = fitValue(row[node.linkColumns[i]], table.column(node.parentColumns[i]).type);
            if (!value || isNull(*value))
                return std::nullopt;
            parent[node.parentColumns[i]] = std::move(*value);
        }
        return parent;
    }

    void deleteRow(const Row& row) {
        forEachLineage(changes_.before, upkeep_.scope, row,
                       [&](Lineage lineage) { cellsOf(before_.locate(upkeep_.scope, lineage).first).deleted = true; });
    }

    void changeCells(const Row& row, std::vector<int> columns) {
        std::erase_if(columns, [&](int column) { return contains(plan_.incrementedColumns, column); });
        forEachLineage(changes_.after, upkeep_.scope, row, [&](Lineage lineage) {
            const auto [key, qualifierKey] = after_.locate(upkeep_.scope, lineage);
            for (const CellLayout& cell : node_.cells) {
                if (contains(columns, cell.column))
                    cellsOf(key)
                        .before[{cell.family, Place{.qualifierKey = qualifierKey}.qualifier(node_, cell)}]
                        .reset();
            }
            after_.writeColumns(upkeep_.scope, lineage, columns);
        });
    }

    void rebuild(const WrittenRow& row) {
        const int scope = upkeep_.scope;
        if (row.before)
            forEachLineage(changes_.before, scope, *row.before,
                           [&](Lineage lineage) { before_.writeBeneath(scope, lineage); });
        const bool placed = !row.after || forEachLineage(changes_.after, scope, *row.after,
                                                         [&](Lineage lineage) { after_.writeBeneath(scope, lineage); });
        const Node& node = htable_.nodes[scope];
        const bool needsPlace =
            node.coverage == Coverage::All || (node.coverage == Coverage::Linked && row.after &&
                                               std::ranges::none_of(project(*row.after, node.linkColumns), isNull));
        if (!placed && needsPlace)
            throw ConstraintViolation(
                fmt::format("The row of {} refers to a row that is not there, so {} has no place for it.",
                            cells_.layout_.table(node).name, htable_.name));
    }

    /// The row gives a part to the keys of rows above it, so those are rebuilt whole.
    void rebuildScopes(const WrittenRow& row) {
        size_t levels = 0;
        for (int index = upkeep_.node.node; index != upkeep_.scope; index = htable_.nodes[index].parent)
            ++levels;
        std::vector<WrittenRow> scopes;
        for (const RowChanges::Side* side : {&changes_.before, &changes_.after}) {
            if (!side->of(row))
                continue;
            forEachLineage(*side, upkeep_.node.node, *side->of(row), [&](Lineage lineage) {
                scopes.push_back(
                    side->versions(htable_.nodes[upkeep_.scope].table, *lineage[lineage.size() - 1 - levels]));
            });
        }
        for (const WrittenRow& scope : scopes)
            rebuild(scope);
    }

    void addPlaces(const WrittenRow& row) {
        forEachLineage(changes_.after, upkeep_.node.node, *row.after, [&](Lineage lineage) {
            auto [key, qualifierKey] = after_.locate(upkeep_.node.node, lineage);
            found_.places.push_back({&row, std::move(key), std::move(qualifierKey)});
        });
    }

    CellChanges& cells_;
    const WritePlan& plan_;
    const RowChanges& changes_;
    const Upkeep& upkeep_;
    UpkeepRows& found_;
    const HTableLayout& htable_;
    const Node& node_;
    CellWriter before_;
    CellWriter after_;
};

CellChanges::CellChanges(const Layout& layout, const WritePlan& plan, const RowChanges& changes)
    : layout_(layout), upkeep_(plan.upkeep.size()) {
    for (int upkeep = 0; upkeep < std::ssize(plan.upkeep); ++upkeep)
        Collector(*this, plan, changes, upkeep).collect();
}

bool CellChanges::held(int htable, const std::string& row, int family, const std::string& qualifier) const {
    const auto cells = rows_.find({htable, row});
    return cells != rows_.end() && cells->second.before.contains({family, qualifier});
}

lsm::Mutation CellChanges::take(int htable, const std::string& row) {
    RowCells& cells = rows_[{htable, row}];
    lsm::Mutation mutation{row};
    if (std::exchange(cells.taken, true))
        return mutation;
    if (cells.deleted || (cells.wholeBefore && cells.after.empty()))
        return mutation.deleteRow();
    const std::vector<FamilyLayout>& families = layout_.htables[htable].families;
    for (const auto& [name, value] : cells.after) {
        if (const auto old = cells.before.find(name); old == cells.before.end() || old->second != value)
            mutation.put(families[name.first].name, name.second, value);
    }
    for (const auto& [name, value] : cells.before) {
        if (!cells.after.contains(name))
            mutation.deleteColumn(families[name.first].name, name.second);
    }
    return mutation;
}

} // namespace rowsmith
