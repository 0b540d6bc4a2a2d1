#include "app/export/java/methods.h"

#include "app/export/java/write_code.h"
#include "engine/sql/evaluator.h"
#include "model/temporal.h"
#include "model/wording.h"
#include "rules/query/flat_form.h"

#include <QString>
#include <fmt/core.h>

#include <charconv>

namespace rowsmith::javagen {
namespace {

constexpr std::string_view indent = "        ";

class MethodWriter {
public:
    MethodWriter(const Declarations& declarations, const Analysis& analysis, int index, Names& members)
        : declarations_(declarations), analysis_(analysis), source_(analysis.scenario->workload->statements[index]),
          plan_(analysis.plans[index]), statement_(*plan_.statement), members_(members) {
        for (const Parameter& parameter : statement_.parameters)
            parameters_.push_back(variables_.variable(parameter.name));
    }

    Method write() {
        const auto form = flatForm(analysis_.schema(), source_.sql, statement_);
        const OperandText operandText = [this](const Operand& operand, const Type& type) {
            return expression(operand, type);
        };
        if (plan_.write && !form)
            throw Unsupported("it writes rows that SQL must first work out");
        if (plan_.write)
            return method("int", writeBody(declarations_, analysis_, plan_, operandText, variables_));
        if (plan_.read.accesses.empty())
            throw Unsupported("it reads no table");
        const ReadCode read(declarations_, analysis_, statement_, operandText, variables_);
        const std::string body =
            fmt::format("{}Query query = new Query();\n{}", indent, read.lines(plan_.read, indent));
        return form ? answering(*form, read, body) : fetching(read, body);
    }

private:
    /// The one parameter that the operand is, or is the negative of.
    std::string parameterExpression(const Operand& operand, const Type& type) const {
        const bool negative = operand.text.starts_with('-');
        const std::string_view bare = std::string_view(operand.text).substr(negative ? 1 : 0);
        const size_t mark = operand.sql.find('?');
        int number = 0;
        if (mark != std::string::npos)
            std::from_chars(operand.sql.data() + mark + 1, operand.sql.data() + operand.sql.size(), number);
        const int index = operand.parameter.value_or(number - 1);
        const bool named = index >= 0 && index < std::ssize(parameters_) && !bare.empty() &&
                           (bare == "?" || bare.substr(1) == statement_.parameters[index].name);
        if (!operand.parameter && !named)
            throw Unsupported(fmt::format("it computes {}", operand.text));
        const Type& own = statement_.parameters[index].type;
        if (typeOf(own.kind) != typeOf(type.kind) && !(own.isNumber() && type.isNumber()))
            throw Unsupported(
                fmt::format("it takes {} both as a {} and as a {}", operand.text, typeName(own), typeName(type)));
        const bool emptyIsNull = analysis_.schema().dialect == Dialect::Oracle && own.kind == TypeKind::Text;
        if (emptyIsNull)
            return fmt::format("(\"\".equals({0}) ? null : {0})", parameters_[index]);
        return negative && !operand.parameter ? fmt::format("negated({})", parameters_[index]) : parameters_[index];
    }

    Value valueAt(const Operand& operand, int64_t now) const {
        const BoundStatement alone{.operands = {operand}};
        Evaluator evaluator(analysis_.schema(), alone);
        evaluator.setParameters({}, now);
        return evaluator.operands().front();
    }

    std::string expression(const Operand& operand, const Type& type) const {
        if (operand.constant)
            return literal(*operand.constant, type);
        if (operand.parameter || operand.sql.find('?') != std::string::npos)
            return parameterExpression(operand, type);
        // What is the same at two instants is a constant, and what is each instant itself is the present time.
        constexpr std::array instants{int64_t{1'000'000'000} * microsPerSecond,
                                      int64_t{1'700'000'007} * microsPerSecond};
        const Value one = valueAt(operand, instants[0]);
        const Value other = valueAt(operand, instants[1]);
        if (one == other)
            return literal(one, type);
        if (type.kind == TypeKind::Timestamp && one == Value(formatTemporal(instants[0], type.kind)) &&
            other == Value(formatTemporal(instants[1], type.kind)))
            return "Instant.now().truncatedTo(ChronoUnit.MICROS)";
        throw Unsupported(fmt::format("it computes {}", operand.text));
    }

    Method method(const std::string& result, const std::string& body, const std::string& remark = {}) {
        std::vector<std::string> parameters;
        parameters.reserve(parameters_.size());
        for (size_t i = 0; i < parameters_.size(); ++i)
            parameters.push_back(fmt::format("{} {}", typeOf(statement_.parameters[i].type.kind), parameters_[i]));
        const std::string name = members_.variable(source_.name);
        const std::string sql =
            QString::fromStdString(commentText(source_.sql)).replace('\n', "\n     * ").toStdString();
        return {
            name,
            fmt::format(
                "    /**\n{}     * <pre>{}</pre>\n     */\n    public {} {}({}) throws IOException {{\n{}    }}\n\n",
                remark, sql, result, name, joined(parameters), body)};
    }

    Method fetching(const ReadCode& read, std::string body) {
        body += fmt::format("{}query.fetch(-1);\n", indent);
        std::vector<std::string> lists;
        std::vector<std::string> aliases;
        for (int use = 0; use < std::ssize(statement_.uses); ++use) {
            lists.push_back(fmt::format("query.fetched({})", read.use(use)));
            aliases.push_back(commentText(statement_.uses[use].alias));
        }
        body += fmt::format("{}return List.of({});\n", indent, joined(lists));
        Method result = method("List<List<Map<String, Object>>>", body,
                               fmt::format("     * Only fetches the rows that can matter, a list for each of {}. "
                                           "Running this on them is left to you:\n",
                                           listed(aliases, aliases.size())));
        result.gap = "its method only fetches the rows that it needs, as the rest takes more SQL than the class has";
        return result;
    }

    std::string finishing(const FlatForm& form, const ReadCode& read) const {
        std::string text;
        const auto line = [&](const std::string& code) { text += fmt::format("{}{};\n", indent, code); };
        for (int use = 0; use < std::ssize(statement_.uses); ++use) {
            std::string joins = form.leftJoined[use] ? ".leftJoined()" : "";
            for (const Link& link : statement_.links) {
                for (size_t i = 0; link.to == use && link.from < use && i < link.toColumns.size(); ++i)
                    joins += fmt::format(".on({}, {})", stringLiteral(columnOf({use, link.toColumns[i]}).name),
                                         read.term({link.from, link.fromColumns[i]}));
            }
            if (!joins.empty())
                line(read.use(use) + joins);
        }
        if (form.groups) {
            std::vector<std::string> terms;
            for (const ColumnRef column : *form.groups)
                terms.push_back(read.term(column));
            line(fmt::format("query.groupBy({})", joined(terms)));
        }
        for (const OrderTerm& term : statement_.order)
            line(fmt::format("query.orderBy({}, {}, {})", read.term(term.column), term.descending, term.nullsFirst));
        if (form.distinct)
            line("query.distinct = true");
        if (form.limit)
            line(fmt::format("query.limit = {}", expression(*form.limit, {TypeKind::BigInt})));
        if (statement_.offset)
            line(fmt::format("query.offset = {}",
                             expression(statement_.operands[*statement_.offset], {TypeKind::BigInt})));
        return text;
    }

    const Column& columnOf(ColumnRef column) const {
        return analysis_.schema().tables[statement_.uses[column.use].table].column(column.column);
    }

    Method answering(const FlatForm& form, const ReadCode& read, std::string body) {
        static constexpr std::array functions{"value", "count", "countDistinct", "sum", "min", "max"};
        body += finishing(form, read);
        Names fieldNames;
        std::string fields;
        std::string assignments;
        for (size_t i = 0; i < form.outputs.size(); ++i) {
            const auto& [function, column] = form.outputs[i];
            const ResultColumn& result = statement_.results[i];
            const bool plain = function == FlatForm::Function::None;
            const Type type = plain || (!result.type && column) ? columnOf(*column).type
                                                                : result.type.value_or(Type{TypeKind::BigInt});
            const std::string term = column ? read.term(*column) : "";
            body += plain ? fmt::format("{}query.select({});\n", indent, term)
                          : fmt::format("{}query.select({}, {}({}));\n", indent,
                                        columnText({.name = result.name, .type = type, .collation = result.collation}),
                                        functions.at(static_cast<size_t>(function)), term);
            const std::string field = fieldNames.variable(result.name);
            fields += fmt::format("        public final {} {};\n", typeOf(type.kind), field);
            assignments += fmt::format("            {} = ({}) row[{}];\n", field, typeOf(type.kind), i);
        }
        const std::string rowType = members_.type(source_.name + " row");
        Method result = method(fmt::format("List<{}>", rowType),
                               fmt::format("{}{}return query.answer({}::new);\n", body, indent, rowType));
        result.code += fmt::format(
            "    public static final class {0} {{\n{1}\n        {0}(Object[] row) {{\n{2}        }}\n    }}\n\n",
            rowType, fields, assignments);
        return result;
    }

    const Declarations& declarations_;
    const Analysis& analysis_;
    const Statement& source_;
    const Plan& plan_;
    const BoundStatement& statement_;
    Names& members_;
    Names variables_;
    std::vector<std::string> parameters_;
};

} // namespace

Method methodFor(const Declarations& declarations, const Analysis& analysis, int statement, Names& members) {
    if (const std::string& error = analysis.plans[statement].error; !error.empty())
        return {.gap = "it has no method, as it cannot run: " + error.substr(0, error.find_last_not_of('.') + 1)};
    try {
        return MethodWriter(declarations, analysis, statement, members).write();
    } catch (const Unsupported& reason) {
        return {.gap = fmt::format("it has no method, as {}", reason.what())};
    }
}

} // namespace rowsmith::javagen
