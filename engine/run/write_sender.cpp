#include "engine/run/write_sender.h"

#include "engine/outside/relational_backend.h"
#include "engine/run/executor.h"
#include "engine/run/request_cost.h"
#include "model/index_list.h"
#include "model/wording.h"
#include "rules/plan/write_planner.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

bool putsNothing(const lsm::Mutation& mutation) {
    return std::ranges::count(mutation.edits, lsm::CellType::Put, &lsm::Edit::type) == 0;
}

int64_t amountOf(const Value& operand) {
    const auto amount = fitValue(operand, {TypeKind::BigInt});
    if (!amount || isNull(*amount))
        throw ConstraintViolation(
            fmt::format("A counter can only change by a whole number, not by {}.", displayText(operand)));
    return std::get<int64_t>(*amount);
}

} // namespace

int64_t WriteSender::drawIds(TableColumn column, int64_t count) {
    if (layout_.relational.contains(column.table))
        return backend_.outside.relational->drawIds(*layout_.schema, column.table, column.column, count);
    lsm::Counters counters;
    const lsm::Increment increment{sequenceRow(*layout_.schema, column), std::string(sequenceFamily),
                                   std::string(sequenceQualifier), count};
    const int64_t last = backend_.increment(std::string(sequenceTable), increment, counters);
    charge(-1, counters, 1, true);
    return last - count + 1;
}

WriteSender::Result WriteSender::send(const RowChanges& changes) {
    for (const Assignment& assignment : plan_.statement->write->assignments) {
        if (contains(plan_.incrementedColumns, assignment.column) && !changes.ofEffect(0).empty())
            amountOf(operands_[*assignment.added]);
    }
    CellChanges cells(layout_, plan_, changes);
    outside_.addDocuments(changes);
    try {
        if (const Result result = sendRows(changes, cells); result != Result::Done) {
            outside_.withdrawDocuments();
            return result;
        }
    } catch (const ConstraintViolation&) {
        if (!wroteAny_)
            outside_.withdrawDocuments();
        throw;
    }
    outside_.removeOldDocuments();
    if (repeated_)
        throw ConstraintViolation(
            fmt::format("{} has this row already.", layout_.schema->tables[plan_.effects.front().table].name));
    return Result::Done;
}

WriteSender::Result WriteSender::sendRows(const RowChanges& changes, CellChanges& cells) {
    const int steps = static_cast<int>(plan_.upkeep.size());
    for (int index = 0; index < steps; ++index) {
        // The node has a place for every row that exists, so a row with no parent there does not.
        if (plan_.upkeep[index].guard == Upkeep::Guard::Exists && cells.places(index).empty())
            return Result::NoSuchRow;
        for (const Place& place : cells.places(index)) {
            if (const Result result = sendGuarded(plan_.upkeep[index], place, cells); result != Result::Done)
                return result;
        }
    }
    outside_.writeRelational(changes);
    // A guarded upkeep's old rows may be what a second run would find its work by, so they go last.
    std::vector<int> order;
    for (const bool guarded : {false, true}) {
        for (int index = 0; index < steps; ++index) {
            if (guarded == (plan_.upkeep[index].guard != Upkeep::Guard::None))
                order.push_back(index);
        }
    }
    for (const int index : order) {
        const Upkeep& upkeep = plan_.upkeep[index];
        std::vector<lsm::Mutation> puts;
        std::vector<lsm::Mutation> deletes;
        for (const std::string& row : cells.rows(index)) {
            if (lsm::Mutation mutation = cells.take(upkeep.node.htable, row); !mutation.edits.empty())
                (putsNothing(mutation) ? deletes : puts).push_back(std::move(mutation));
        }
        // A moved row is in its new place before it leaves the old one.
        sendAll(upkeep.node.htable, puts);
        sendAll(upkeep.node.htable, deletes);
        for (const Place& place : cells.places(index))
            increment(upkeep, place);
    }
    return Result::Done;
}

WriteSender::Result WriteSender::sendGuarded(const Upkeep& upkeep, const Place& place, CellChanges& cells) {
    if (upkeep.guard == Upkeep::Guard::Absent)
        claim(upkeep, place, cells);
    if (upkeep.guard == Upkeep::Guard::Absent || upkeep.guard == Upkeep::Guard::None)
        return Result::Done;
    const Node& node = layout_.node(upkeep.node);
    const bool exists = upkeep.guard == Upkeep::Guard::Exists;
    const CellLayout& cell = exists ? *std::ranges::find_if(node.cells, &CellLayout::alwaysPresent)
                                    : node.cells[node.places[plan_.watchedColumn].index];
    lsm::Condition condition{layout_.htables[upkeep.node.htable].families[cell.family].name,
                             place.qualifier(node, cell)};
    if (exists) {
        // HBase takes an empty cell for a missing one, but only a cell that is there can differ from a value.
        condition.op = lsm::CompareOp::NotEqual;
        condition.value = impossibleValue;
    } else if (const Value& old = (*place.source->before)[cell.column]; !isNull(old) || cell.storesNull) {
        cell.codec.appendCell(condition.value.emplace(), old);
    }
    const lsm::Mutation mutation = cells.take(upkeep.node.htable, place.row);
    if (mutation.edits.empty() || sendIf(upkeep.node.htable, condition, mutation))
        return Result::Done;
    if (wroteAny_)
        throw InputError("Another client changed one of the rows while the statement was writing them.");
    return exists ? Result::NoSuchRow : Result::RowChanged;
}

void WriteSender::claim(const Upkeep& upkeep, const Place& place, CellChanges& cells) {
    const int htable = upkeep.node.htable;
    const Node& node = layout_.node(upkeep.node);
    const CellLayout& cell = *std::ranges::find_if(node.cells, &CellLayout::neverEmpty);
    const std::string qualifier = place.qualifier(node, cell);
    if (cells.held(htable, place.row, cell.family, qualifier))
        return;
    lsm::Mutation mutation = cells.take(htable, place.row);
    if (mutation.edits.empty())
        return;
    if (sendIf(htable, {layout_.htables[htable].families[cell.family].name, qualifier}, mutation)) {
        claims_.emplace_back(htable, std::move(mutation));
        return;
    }
    // If an earlier run got this far and then crashed, this one finishes its other copies.
    const Table& table = layout_.table(node);
    const bool ownKey = !place.source->before && containsAll(keyedColumns(node), table.identity());
    if ((!ownKey || holdsAllStoredColumns(layout_, node)) && isInPlace(upkeep.node, place, mutation)) {
        repeated_ |= ownKey;
        return;
    }
    for (auto& [claimed, undo] : claims_) {
        std::erase_if(undo.edits, [](const lsm::Edit& edit) { return edit.type != lsm::CellType::Put; });
        for (lsm::Edit& edit : undo.edits)
            edit = {lsm::CellType::DeleteColumn, edit.family, edit.qualifier};
        sendAll(claimed, {undo});
    }
    wroteAny_ = false;
    throw ConstraintViolation(
        fmt::format("{} has a row with this {} already.", table.name, listed(table.columnNames(keyedColumns(node)))));
}

bool WriteSender::isInPlace(NodeRef ref, const Place& place, lsm::Mutation mutation) {
    const int htable = ref.htable;
    const Node& node = layout_.node(ref);
    for (const CellLayout& cell : node.cells) {
        if (cell.column >= 0 && !cell.storesNull && isNull((*place.source->after)[cell.column]))
            mutation.deleteColumn(layout_.htables[htable].families[cell.family].name, place.qualifier(node, cell));
    }
    lsm::Get get{mutation.row};
    for (const lsm::Edit& edit : mutation.edits)
        get.select.columns.push_back({edit.family, edit.qualifier});
    lsm::Counters counters;
    const lsm::Result stored = std::move(backend_.get(layout_.htables[htable].name, {&get, 1}, counters).front());
    costs_(htable, costOf(counters));
    return std::ranges::all_of(mutation.edits, [&](const lsm::Edit& edit) {
        const lsm::Cell* cell = lsm::findCell(stored.cells(), edit.family, edit.qualifier);
        return edit.type == lsm::CellType::Put ? cell && cell->value == edit.value : cell == nullptr;
    });
}

bool WriteSender::sendIf(int htable, const lsm::Condition& condition, const lsm::Mutation& mutation) {
    lsm::Counters counters;
    const bool sent = backend_.checkAndMutate(layout_.htables[htable].name, condition, mutation, counters);
    charge(htable, counters, sent ? 1 : 0, true);
    wroteAny_ |= sent;
    return sent;
}

void WriteSender::sendAll(int htable, const std::vector<lsm::Mutation>& mutations) {
    if (mutations.empty())
        return;
    lsm::Counters counters;
    backend_.mutate(layout_.htables[htable].name, mutations, counters);
    charge(htable, counters, mutations.size(), false);
}

void WriteSender::increment(const Upkeep& upkeep, const Place& place) {
    const HTableLayout& htable = layout_.htables[upkeep.node.htable];
    const Node& node = layout_.node(upkeep.node);
    for (const Assignment& assignment : plan_.statement->write->assignments) {
        const ColumnPlace& column = node.places[assignment.column];
        if (!contains(plan_.incrementedColumns, assignment.column) || column.kind != ColumnPlace::Kind::Cell)
            continue;
        const CellLayout& cell = node.cells[column.index];
        lsm::Counters counters;
        const int64_t amount = amountOf(operands_[*assignment.added]);
        backend_.increment(
            htable.name, {place.row, htable.families[cell.family].name, place.qualifier(node, cell), amount}, counters);
        charge(upkeep.node.htable, counters, 1, true);
    }
}

void WriteSender::charge(int htable, const lsm::Counters& counters, size_t rows, bool readsFirst) {
    costs_(htable, writeCost(counters, rows, readsFirst));
}

} // namespace rowsmith
