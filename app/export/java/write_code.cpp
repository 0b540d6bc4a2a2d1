#include "app/export/java/write_code.h"

#include "model/index_list.h"
#include "model/layout/row_key.h"
#include "rules/plan/write_planner.h"

#include <fmt/core.h>

namespace rowsmith::javagen {
namespace {

/// One mutation, made without a look at the row's values, needs no lock for its own sake.
bool standsAlone(const WritePlan& plan) {
    const auto usesOldValue = [&](const Assignment& each) {
        return !each.value && !contains(plan.incrementedColumns, each.column);
    };
    const bool oneRow = plan.blind || plan.statement->kind == StatementKind::Insert;
    return oneRow && plan.lookups.empty() && plan.upkeep.size() == 1 &&
           std::ranges::none_of(plan.statement->write->assignments, usesOldValue);
}

/// Whether any write of the workload relies on rows of this one's table staying as they are.
bool needsLocks(const Analysis& analysis, const WritePlan& plan) {
    const int table = plan.effects.front().table;
    return std::ranges::any_of(analysis.plans, [&](const Plan& other) {
        return other.write && !standsAlone(*other.write) &&
               (std::ranges::count(other.write->effects, table, &Effect::table) > 0 ||
                std::ranges::count(other.write->lookups, table, &Lookup::table) > 0);
    });
}

class WriteCoder {
public:
    WriteCoder(const Declarations& declarations, const Analysis& analysis, const WritePlan& plan,
               const OperandText& operandText, Names& variables)
        : declarations_(declarations), analysis_(analysis), plan_(plan), statement_(*plan.statement),
          operandText_(operandText), variables_(variables) {}

    std::string code(const ReadPlan& read) {
        line("Write write = new Write();");
        if (needsLocks(analysis_, plan_))
            line("write.locks = true;");
        addEffects();
        addValues();
        if (plan_.blind) {
            for (const Predicate& key : statement_.uses.front().predicates)
                line(
                    fmt::format("write.names({}, {});", nameOf(key.column), valueOf(key.operands.front(), key.column)));
        } else if (statement_.kind != StatementKind::Insert) {
            line("write.targets = query(query -> {");
            addRead(statement_, read, operandText_);
        }
        for (const Lookup& lookup : plan_.lookups) {
            line(fmt::format("write.lookup({}, {}, (query, key) -> {{", declarations_.source(lookup.table),
                             columnsOf(lookup.table, lookup.columns)));
            addRead(*lookup.query, lookup.plan, [&](const Operand& operand, const Type&) {
                return fmt::format("key[{}]", &operand - lookup.query->operands.data());
            });
        }
        for (const Upkeep& upkeep : plan_.upkeep)
            addUpkeep(upkeep);
        line("return write.run();");
        return std::move(text_);
    }

private:
    void line(const std::string& code) { text_ += "        " + code + '\n'; }

    const Column& columnOf(int column) const {
        return analysis_.schema().tables[statement_.write->table].column(column);
    }
    std::string nameOf(int column) const { return stringLiteral(columnOf(column).name); }
    std::string valueOf(int operand, int column) const {
        return operandText_(statement_.operands[operand], columnOf(column).type);
    }
    std::string columnsOf(int table, const std::vector<int>& columns) const {
        return nameArray(analysis_.schema().tables[table].columnNames(columns));
    }

    void addRead(const BoundStatement& statement, const ReadPlan& plan, const OperandText& operandText) {
        Names inner = variables_;
        text_ += ReadCode(declarations_, analysis_, statement, operandText, inner).lines(plan, "            ");
        line("});");
    }

    void addEffects() {
        static constexpr std::array verbs{"", "INSERT", "UPDATE", "DELETE"};
        for (const Effect& effect : plan_.effects) {
            const Table& table = analysis_.schema().tables[effect.table];
            const char* verb = verbs.at(static_cast<size_t>(effect.kind));
            effects_.push_back(variables_.variable(fmt::format("{} {}", verb, table.name)));
            line(fmt::format("Effect {} = write.effect(Verb.{}, {}{});", effects_.back(), verb,
                             declarations_.source(effect.table), moreQuoted(table.columnNames(effect.columns))));
        }
        for (size_t index = 0; index < effects_.size(); ++index) {
            const Effect& effect = plan_.effects[index];
            for (const auto& [child, key] : effect.cascades) {
                line(fmt::format("{}.cascadesTo({}, {}, {}, {});", effects_[index], effects_[child],
                                 columnsOf(effect.table, key->references),
                                 columnsOf(plan_.effects[child].table, key->columns),
                                 effect.kind == StatementKind::Update && key->onUpdate == ReferentialAction::Cascade));
            }
        }
    }

    void addValues() {
        for (const auto& [column, value, added] : statement_.write->assignments) {
            if (value)
                line(fmt::format("write.set({}, {});", nameOf(column), valueOf(*value, column)));
            else if (added)
                line(fmt::format("write.add({}, {}, {});", nameOf(column), valueOf(*added, column),
                                 contains(plan_.incrementedColumns, column)));
            else
                throw Unsupported(fmt::format("it computes {} by an expression", columnOf(column).name));
        }
        for (const int column : plan_.generatedColumns)
            line(fmt::format("write.set({}, nextId({}));", nameOf(column),
                             stringLiteral(sequenceRow(analysis_.schema(), {statement_.write->table, column}))));
    }

    void addUpkeep(const Upkeep& upkeep) {
        static constexpr std::array works{"CELLS", "REBUILD", "DELETE_ROW"};
        const Node& node = analysis_.layout.node(upkeep.node);
        std::string code = fmt::format("write.keep({}, {}, Work.{})", effects_[upkeep.effect],
                                       declarations_.node(upkeep.node), works.at(static_cast<size_t>(upkeep.kind)));
        if (upkeep.scope != upkeep.node.node)
            code += fmt::format(".from({})",
                                stringLiteral(analysis_.layout.node({upkeep.node.htable, upkeep.scope}).alias));
        if (upkeep.impliedAncestors > 0)
            code += fmt::format(".implying({})", upkeep.impliedAncestors);
        // The row's lock does the work of an Unchanged guard.
        if (const bool absent = upkeep.guard == Upkeep::Guard::Absent;
            absent || upkeep.guard == Upkeep::Guard::Exists) {
            const CellLayout& cell =
                *std::ranges::find_if(node.cells, absent ? &CellLayout::neverEmpty : &CellLayout::alwaysPresent);
            const bool ownKey = containsAll(keyedColumns(node), analysis_.layout.table(node).identity());
            const char* guard = !absent                                         ? "EXISTS"
                                : !ownKey                                       ? "UNIQUE"
                                : holdsAllStoredColumns(analysis_.layout, node) ? "WHOLE_ROW"
                                                                                : "KEY";
            code += fmt::format(".guarded(Guard.{}, {})", guard,
                                cell.column < 0 ? "null" : stringLiteral(cell.codec.column->name));
        }
        line(code + ';');
    }

    const Declarations& declarations_;
    const Analysis& analysis_;
    const WritePlan& plan_;
    const BoundStatement& statement_;
    const OperandText& operandText_;
    Names& variables_;
    std::vector<std::string> effects_;
    std::string text_;
};

} // namespace

std::string writeBody(const Declarations& declarations, const Analysis& analysis, const Plan& plan,
                      const OperandText& operandText, Names& variables) {
    return WriteCoder(declarations, analysis, *plan.write, operandText, variables).code(plan.read);
}

} // namespace rowsmith::javagen
