#include "app/export/java/write_code.h"

#include "model/index_list.h"
#include "model/layout/row_key.h"
#include "rules/plan/write_planner.h"

#include <fmt/core.h>

#include <map>

namespace rowsmith::javagen {
namespace {

/// One mutation, made without a look at the row's values, needs no lock for its own sake.
bool standsAlone(const WritePlan& plan) {
    const auto usesOldValue = [&](const Assignment& each) {
        return !each.value && !contains(plan.incrementedColumns, each.column);
    };
    const bool oneRow = plan.blind || plan.statement->kind == StatementKind::Insert;
    const bool indexes =
        std::ranges::any_of(plan.outsideUpkeep, [](const OutsideUpkeep& each) { return each.searchIndex >= 0; });
    return oneRow && plan.lookups.empty() && !indexes && plan.upkeep.size() + plan.outsideUpkeep.size() == 1 &&
           std::ranges::none_of(plan.statement->write->assignments, usesOldValue);
}

/// Whether any write of the workload relies on rows of this one's table staying as they are.
bool needsLocks(const Analysis& analysis, const WritePlan& plan) {
    const int table = plan.effects.front().table;
    return !standsAlone(plan) || std::ranges::any_of(analysis.plans, [&](const Plan& other) {
        return other.write && !standsAlone(*other.write) &&
               (std::ranges::count(other.write->effects, table, &Effect::table) > 0 ||
                std::ranges::count(other.write->lookups, table, &Lookup::table) > 0);
    });
}

class WriteCoder {
public:
    WriteCoder(const Declarations& declarations, const Analysis& analysis, const WritePlan& plan,
               ExpressionCode& expressions, Names& variables)
        : declarations_(declarations), analysis_(analysis), plan_(plan), statement_(*plan.statement),
          expressions_(expressions), variables_(variables) {}

    std::string code(const ReadPlan& read) {
        const query::Select& select = expressions_.parsed().select;
        const bool inserts = statement_.kind == StatementKind::Insert;
        if (statement_.uses.size() != (inserts ? 0 : 1) || (inserts && statement_.write->insertedRows != 1) ||
            select.limit || !select.with.empty())
            throw Unsupported("it writes rows that SQL must first work out");
        line("Write write = new Write();");
        if (needsLocks(analysis_, plan_))
            line("write.locks = true;");
        addEffects();
        addValues();
        if (plan_.blind) {
            for (const Predicate& key : statement_.uses.front().predicates)
                line(
                    fmt::format("write.names({}, {});", nameOf(key.column), valueOf(key.operands.front(), key.column)));
        } else if (!inserts) {
            line("write.targets = query(query -> {");
            expressions_.nameUses(addRead(statement_, read, std::bind_front(&ExpressionCode::operand, &expressions_)));
            if (select.where && !expressions_.isDescribed())
                line(fmt::format("    query.where = {};", expressions_.condition(*select.where)));
            addComputedValues();
            line("});");
        }
        for (const Lookup& lookup : plan_.lookups) {
            line(fmt::format("write.lookup({}, {}, (query, key) -> {{", declarations_.source(lookup.table),
                             columnsOf(lookup.table, lookup.columns)));
            addRead(*lookup.query, lookup.plan, [&](const Operand& operand, const Type&) {
                return fmt::format("key[{}]", &operand - lookup.query->operands.data());
            });
            line("});");
        }
        for (const Upkeep& upkeep : plan_.upkeep)
            addUpkeep(upkeep);
        addSearchUpkeep();
        addSqlUpkeep();
        line("return write.run();");
        return std::move(text_);
    }

private:
    void line(const std::string& code) { text_ += "        " + code + '\n'; }

    bool isRelational() const { return analysis_.layout.relational.contains(statement_.write->table); }

    const Column& columnOf(int column) const {
        return analysis_.schema().tables[statement_.write->table].column(column);
    }
    std::string nameOf(int column) const { return stringLiteral(columnOf(column).name); }
    std::string valueOf(int operand, int column) const {
        return expressions_.operand(statement_.operands[operand], columnOf(column).type);
    }
    std::string columnsOf(int table, const std::vector<int>& columns) const {
        return nameArray(analysis_.schema().tables[table].columnNames(columns));
    }

    /// Returns the variables of its uses.
    std::vector<std::string> addRead(const BoundStatement& statement, const ReadPlan& plan,
                                     const OperandText& operandText) {
        Names inner = variables_;
        const ReadCode read(declarations_, analysis_, statement, operandText, inner);
        text_ += read.lines(plan, "            ");
        return read.uses();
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
            else if (plan_.blind || statement_.kind == StatementKind::Insert)
                throw Unsupported(fmt::format("it computes {} by an expression", columnOf(column).name));
        }
        for (const int column : isRelational() ? std::vector<int>() : plan_.generatedColumns)
            line(fmt::format("write.set({}, nextId({}));", nameOf(column),
                             stringLiteral(sequenceRow(analysis_.schema(), {statement_.write->table, column}))));
    }

    void addComputedValues() {
        const Schema& schema = analysis_.schema();
        const query::ParsedStatement& parsed = expressions_.parsed();
        std::vector<int> earlier;
        for (const auto& [column, value, added] : statement_.write->assignments) {
            const size_t position = earlier.size();
            // In MySQL, later assignments see the new value.
            const auto readsEarlier = [&](const query::Expr& each) {
                const auto read = expressions_.findColumn(each);
                return schema.dialect == Dialect::MySql && read && contains(earlier, read->column);
            };
            if (!value && !added) {
                const Type& type = columnOf(column).type;
                const query::Expr* expr =
                    position < parsed.columns.size() ? &parsed.select.items[position].value : nullptr;
                const Typed computed = expr ? expressions_.value(*expr, type) : Typed{};
                // Databases round a double each in their own way, and SQLite keeps a fraction in an integer column.
                const bool fits =
                    !computed.type || (sameFamily(*computed.type, type) &&
                                       (computed.type->kind <= type.kind ||
                                        (computed.type->kind != TypeKind::Double &&
                                         (computed.type->isInteger() || schema.dialect != Dialect::Sqlite))));
                if (!expr || !fits || findWithin(*expr, readsEarlier))
                    throw Unsupported(fmt::format("it computes {} by an expression", columnOf(column).name));
                line(fmt::format("    write.set({}, {});", nameOf(column), computed.code));
            }
            earlier.push_back(column);
        }
    }

    void addSearchUpkeep() {
        std::map<int, std::string> effects;
        for (const OutsideUpkeep& upkeep : plan_.outsideUpkeep) {
            if (upkeep.searchIndex >= 0)
                effects[upkeep.searchIndex] += ", " + effects_[upkeep.effect];
        }
        for (const auto& [index, names] : effects)
            line(fmt::format("write.with(new SolrUpkeep({}{}));", declarations_.searchIndex(index), names));
    }

    void addSqlUpkeep() {
        std::string calls;
        const char* nextCall = "\n                ";
        for (const OutsideUpkeep& upkeep : plan_.outsideUpkeep) {
            if (upkeep.searchIndex >= 0)
                continue;
            const Effect& effect = plan_.effects[upkeep.effect];
            const Table& table = analysis_.schema().tables[effect.table];
            const bool inserts = effect.kind == StatementKind::Insert;
            if (table.hasSurrogate() && (!inserts || !standsAlone(plan_)))
                throw Unsupported(fmt::format("it looks for rows of {} in SQL, where they have no key", table.name));
            std::vector<int> written;
            for (int column = 0; column < std::ssize(table.columns); ++column) {
                if (table.columns[column].computedSql.empty() &&
                    (inserts ? !contains(plan_.generatedColumns, column) : contains(effect.columns, column)))
                    written.push_back(column);
            }
            calls += fmt::format("{}.sends({}, {}{})", nextCall, effects_[upkeep.effect],
                                 declarations_.relation(effect.table), moreQuoted(table.columnNames(written)));
        }
        int numbered = 0;
        for (const int column : isRelational() ? plan_.generatedColumns : std::vector<int>()) {
            if (column == std::ssize(analysis_.schema().tables[statement_.write->table].columns))
                line(fmt::format("write.set({}, 0L);", nameOf(column)));
            else if (++numbered == 1)
                calls += fmt::format("{}.numbering({})", nextCall, nameOf(column));
            else
                throw Unsupported("the SQL database numbers more than one of its columns");
        }
        if (!calls.empty())
            line("write.with(new SqlWrite(write))" + calls + ';');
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
    ExpressionCode& expressions_;
    Names& variables_;
    std::vector<std::string> effects_;
    std::string text_;
};

} // namespace

std::string writeBody(const Declarations& declarations, const Analysis& analysis, const Plan& plan,
                      ExpressionCode& expressions, Names& variables) {
    return WriteCoder(declarations, analysis, *plan.write, expressions, variables).code(plan.read);
}

} // namespace rowsmith::javagen
