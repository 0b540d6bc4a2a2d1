#include "app/export/java/methods.h"

#include "app/export/java/select_code.h"
#include "app/export/java/write_code.h"
#include "model/wording.h"

#include <QString>
#include <fmt/core.h>

namespace rowsmith::javagen {
namespace {

constexpr std::string_view indent = "        ";

/// A ? or a $1 has only its number, so it is named after its part in the statement.
std::string wantedName(const Schema& schema, const BoundStatement& statement, const Parameter& parameter) {
    using Role = Parameter::Role;
    if (parameter.name.find_first_not_of("0123456789") != std::string::npos)
        return parameter.name;
    if (parameter.role == Role::Limit || parameter.role == Role::Offset)
        return parameter.role == Role::Limit ? "limit" : "offset";
    if (!parameter.column)
        return parameter.name;
    const int use = parameter.column->use;
    const Table& table = schema.tables[use < 0 ? statement.write->table : statement.uses[use].table];
    const char* end = parameter.role == Role::Lower ? " from" : parameter.role == Role::Upper ? " to" : "";
    return table.column(parameter.column->column).name + end;
}

class MethodWriter {
public:
    MethodWriter(const Declarations& declarations, const Analysis& analysis, const Statement& source, const Plan& plan,
                 Names& members)
        : declarations_(declarations), analysis_(analysis), source_(source), plan_(plan),
          statement_(plan.write ? *plan.write->statement : *plan.statement), members_(members),
          parsed_(query::parseStatement(source.sql, analysis.schema().dialect)),
          expressions_(analysis.schema(), statement_, parsed_, parameters_) {
        for (const Parameter& parameter : statement_.parameters)
            parameters_.push_back(variables_.variable(wantedName(analysis.schema(), statement_, parameter)));
    }

    Method write() {
        if (plan_.write)
            return method("int", writeBody(declarations_, analysis_, plan_, expressions_, variables_));
        if (plan_.read.accesses.empty())
            throw Unsupported("it reads no table");
        const ReadCode read(declarations_, analysis_, statement_,
                            std::bind_front(&ExpressionCode::operand, &expressions_), variables_);
        expressions_.nameUses(read.uses());
        const std::string body =
            fmt::format("{}Query query = new Query();\n{}", indent, read.lines(plan_.read, indent));
        try {
            return answering(selectCode(analysis_.schema(), statement_, read, expressions_), body);
        } catch (const Unsupported& reason) {
            return fetching(read, body, reason.what());
        }
    }

private:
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

    Method fetching(const ReadCode& read, std::string body, std::string_view why) {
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
        result.gap = fmt::format("its method only fetches the rows that it needs, as {}", why);
        return result;
    }

    Method answering(const SelectCode& select, std::string body) {
        for (const std::string& line : select.lines)
            body += fmt::format("{}{};\n", indent, line);
        Names fieldNames;
        std::string fields;
        std::string assignments;
        for (size_t i = 0; i < select.results.size(); ++i) {
            const std::string_view type = typeOf(select.results[i].kind);
            const std::string field = fieldNames.variable(statement_.results[i].name);
            fields += fmt::format("        public final {} {};\n", type, field);
            assignments += fmt::format("            {} = ({}) row[{}];\n", field, type, i);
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
    query::ParsedStatement parsed_;
    ExpressionCode expressions_;
};

} // namespace

Method methodFor(const Declarations& declarations, const Analysis& analysis, const Statement& statement,
                 const Plan& plan, Names& members) {
    if (const std::string& error = plan.error; !error.empty())
        return {.gap = "it has no method, as it cannot run: " + error.substr(0, error.find_last_not_of('.') + 1)};
    try {
        return MethodWriter(declarations, analysis, statement, plan, members).write();
    } catch (const Unsupported& reason) {
        return {.gap = fmt::format("it has no method, as {}", reason.what())};
    }
}

} // namespace rowsmith::javagen
