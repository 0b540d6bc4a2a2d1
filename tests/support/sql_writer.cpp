#include "tests/support/sql_writer.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::testing {
namespace {

using Item = SqlWriter::Item;
using Items = SqlWriter::Items;

bool comparable(const Column& one, const Column& other) {
    const auto exact = [](const Type& type) { return type.isInteger() || type.kind == TypeKind::Decimal; };
    return (one.type.kind == other.type.kind || (exact(one.type) && exact(other.type))) &&
           one.collation.name == other.collation.name;
}

Items both(Items one, const Items& other) {
    one.insert(one.end(), other.begin(), other.end());
    return one;
}

Item whole(std::string sql) {
    return {std::move(sql), {.type = {TypeKind::BigInt}}};
}

/// Joins the pieces in order. The arguments of a call could be drawn in any order.
std::string text(std::initializer_list<std::string> pieces) {
    return joined(pieces, "");
}

std::string selectList(const Items& outputs) {
    std::vector<std::string> list;
    for (const Item& output : outputs)
        list.push_back(fmt::format("{} AS o{}", output.sql, list.size()));
    return joined(list);
}

} // namespace

std::string SqlWriter::Source::sql() const {
    return " FROM " + from + (conditions.empty() ? "" : " WHERE " + joined(conditions, " AND "));
}

Items SqlWriter::columnsOf(int table, const std::string& alias) const {
    Items items;
    const std::vector<Column>& columns = database_.schema.tables[table].columns;
    for (int i = 0; i < std::ssize(columns); ++i) {
        if (columns[i].type.kind != TypeKind::Json)
            items.push_back({alias + "." + columns[i].name, columns[i], table, i});
    }
    return items;
}

Value SqlWriter::valueFor(const Item& item) {
    if (item.table >= 0 && !database_.rows[item.table].empty() && !dice_.oneIn(5)) {
        if (const Value& held = dice_.pick(database_.rows[item.table])[item.column]; !isNull(held))
            return held;
    }
    return randomValue(dice_, item.like);
}

std::string SqlWriter::constant(const Value& value, const Type& type) {
    if (!dice_.oneIn(3))
        return literalSql(value, type, database_.schema.dialect);
    parameters_.emplace_back(value, type);
    return fmt::format(":p{}", parameters_.size());
}

const Item* SqlWriter::partner(const Item& item, const Items& candidates) {
    std::vector<const Item*> fitting;
    for (const Item& candidate : candidates) {
        if (comparable(item.like, candidate.like) && candidate.sql != item.sql)
            fitting.push_back(&candidate);
    }
    return fitting.empty() ? nullptr : dice_.pick(fitting);
}

std::string SqlWriter::keyCondition(const Items& columns) {
    const int index = columns[0].table;
    const Table& table = database_.schema.tables[index];
    std::vector<int> key =
        table.foreignKeys.empty() || dice_.oneIn(2) ? table.primaryKey : dice_.pick(table.foreignKeys).columns;
    if (key.empty() || database_.rows[index].empty())
        return test(dice_.pick(columns), columns);
    key.resize(dice_.oneIn(3) ? 1 + dice_.below(key.size()) : key.size());
    const Row& row = dice_.pick(database_.rows[index]);
    std::vector<std::string> parts;
    for (const int column : key) {
        const Item& item = *std::ranges::find(columns, column, &Item::column);
        parts.push_back(item.sql + (isNull(row[column]) ? " IS NULL" : " = " + constant(row[column], item.like.type)));
    }
    return joined(parts, " AND ");
}

/// Follows a foreign key where there is one.
std::string SqlWriter::joinCondition(const Items& left, const Items& right) {
    std::vector<std::string> ways;
    const auto find = [](const Items& items, int table, int column) {
        return std::ranges::find_if(items,
                                    [&](const Item& item) { return item.table == table && item.column == column; });
    };
    for (const auto& [children, parents] : {std::pair(&left, &right), {&right, &left}}) {
        for (int table = 0; table < std::ssize(database_.rows); ++table) {
            for (const ForeignKey& key : database_.schema.tables[table].foreignKeys) {
                std::vector<std::string> parts;
                for (size_t i = 0; i < key.columns.size(); ++i) {
                    const auto child = find(*children, table, key.columns[i]);
                    const auto parent = find(*parents, key.table, key.references[i]);
                    if (child != children->end() && parent != parents->end())
                        parts.push_back(child->sql + " = " + parent->sql);
                }
                if (!parts.empty())
                    ways.push_back(joined(parts, " AND "));
            }
        }
    }
    if (!ways.empty() && !dice_.oneIn(5))
        return dice_.pick(ways);
    for (int tries = 0; tries < 8; ++tries) {
        const Item& item = dice_.pick(right);
        if (const Item* other = partner(item, left))
            return item.sql + " = " + other->sql;
    }
    return "1 = 1";
}

std::string SqlWriter::test(const Item& item, const Items& all) {
    const std::string negation = dice_.oneIn(4) ? " NOT" : "";
    const std::string comparison = dice_.word({" = ", " = ", " <> ", " < ", " <= ", " > ", " >= "});
    const Item& second = dice_.pick(all);
    switch (dice_.below(12)) {
    case 0:
    case 1:
        return item.sql + dice_.word({" IS NULL", " IS NOT NULL"});
    case 2:
        return text({item.sql, negation, " IN (", constantFor(item), ", ", constantFor(item),
                     dice_.oneIn(5) ? ", NULL)" : ")"});
    case 3:
        return text({item.sql, negation, " BETWEEN ", constantFor(item), " AND ", constantFor(item)});
    case 4:
        if (const Item* other = partner(item, all))
            return item.sql + comparison + other->sql;
        break;
    case 5:
        return text(
            {"(", item.sql, ", ", second.sql, ")", comparison, "(", constantFor(item), ", ", constantFor(second), ")"});
    case 6:
        return text({"(", item.sql, " = ", constantFor(item), " OR ", item.sql, " = ", constantFor(item), ")"});
    case 7:
        return text({constantFor(item), comparison, item.sql});
    case 8:
        if (item.like.type.isInteger())
            return text({"COALESCE(", item.sql, ", 1)", comparison, constantFor(item)});
        break;
    default:
        if (item.like.type.kind == TypeKind::Text && item.spelled && dice_.oneIn(2))
            return text({dice_.oneIn(5) ? "lower(" + item.sql + ")" : item.sql, negation, " LIKE ",
                         constant(dice_.word({"a%", "A%", "ab%", "%b", "a_", "ab %", "1%", "é%", "a_c", "%", "%b%",
                                              "%ab%", "%abc%", "%a%c", "%é%"}),
                                  item.like.type)});
    }
    return item.sql + comparison + constantFor(item);
}

std::string SqlWriter::subqueryTest(const Items& visible, int depth) {
    const std::string negation = dice_.oneIn(3) ? "NOT " : "";
    const int form = dice_.below(6);
    const Source inner = source(form < 2 || dice_.oneIn(3) ? visible : Items(), depth - 1);
    const Item& item = dice_.pick(visible);
    const Item* other = partner(item, inner.items);
    if (form < 2 || !other)
        return text({negation, "EXISTS (SELECT ", dice_.word({"1", "*", "1", "COUNT(*)"}), inner.sql(), ")"});
    const std::string rest = other->sql + inner.sql();
    if (form == 2 && item.like.type.isNumber())
        return text({item.sql, dice_.word({" = ", " = ", " > ", " <> "}), "(SELECT ", dice_.word({"MIN", "MAX"}), "(",
                     other->sql, ")", inner.sql(), ")"});
    if (form == 3 && !in(Dialect::Sqlite) && dice_.oneIn(2))
        return text(
            {item.sql, dice_.word({" > ", " <= ", " <> ", " = "}), dice_.word({"ANY", "ALL"}), " (SELECT ", rest, ")"});
    std::string ending;
    if (dice_.oneIn(5))
        ending = " GROUP BY " + other->sql + " HAVING COUNT(*) > 1";
    else if (dice_.oneIn(4) && !in(Dialect::MySql))
        ending = " ORDER BY 1 LIMIT 2";
    return text({item.sql, " ", negation, "IN (SELECT ", rest, ending, ")"});
}

std::string SqlWriter::condition(const Items& own, const Items& outer, int depth) {
    const Items all = both(own, outer);
    switch (dice_.below(12)) {
    case 0:
    case 1:
        return text({"(", condition(own, outer, depth), " OR ", condition(own, outer, 0), ")"});
    case 2:
        return text({"(", condition(own, outer, 0), " AND ", condition(own, outer, 0), ")"});
    case 3:
        return "NOT (" + condition(own, outer, depth) + ")";
    case 4:
    case 5:
    case 6:
        if (depth > 0)
            return subqueryTest(all, depth);
        break;
    default:
        break;
    }
    return test(dice_.pick(dice_.oneIn(6) ? all : own), all);
}

Item SqlWriter::expression(const Items& items, int depth) {
    const Item& item = dice_.pick(items);
    const Type& type = item.like.type;
    const int form = dice_.below(20);
    if (form == 0)
        return whole("CASE WHEN " + condition(items, {}, depth) + " THEN 1 ELSE 0 END");
    if (form == 1 && depth > 0)
        return whole("(SELECT COUNT(*)" + source(items, depth - 1).sql() + ")");
    if (form < 5 && type.isNumber())
        return {"(" + item.sql + dice_.word({" + 1", " * 2", " - 3"}) + ")", item.like};
    if (form == 5 && type.isNumber())
        return {"COALESCE(" + item.sql + ", 0)", item.like};
    if (form == 6 && type.kind == TypeKind::Text && item.spelled)
        return whole("LENGTH(" + item.sql + ")");
    return item;
}

Item SqlWriter::aggregate(const Items& items) {
    Item item = dice_.pick(items);
    const Type& type = item.like.type;
    if (type.isNumber() && !dice_.oneIn(4))
        return {dice_.word({"SUM(", "MIN(", "MAX("}) + item.sql + ")", item.like};
    if (type.isTemporal() || (type.kind == TypeKind::Text && !item.like.collation.folds()))
        return {dice_.word({"MIN(", "MAX("}) + item.sql + ")", item.like};
    return whole(dice_.oneIn(2) ? "COUNT(*)" : dice_.word({"COUNT(", "COUNT(DISTINCT "}) + item.sql + ")");
}

SqlWriter::Source SqlWriter::relation(int depth) {
    const std::string alias = fmt::format("r{}", aliases_++);
    if (depth <= 0 || !dice_.oneIn(4)) {
        const int table = dice_.below(database_.rows.size());
        return {database_.schema.tables[table].name + " " + alias, columnsOf(table, alias)};
    }
    const bool again = !commonTables_.empty() && dice_.oneIn(3);
    const int earlier = again ? dice_.below(commonTables_.size()) : 0;
    const Select inner = again ? commonTables_[earlier] : select(depth - 1);
    Source result{"(" + inner.sql + ") " + alias, inner.outputs};
    if (again || dice_.oneIn(3)) {
        result.from = fmt::format("w{} {}", again ? earlier : commonTables_.size(), alias);
        if (!again)
            commonTables_.push_back(inner);
    }
    for (size_t i = 0; i < result.items.size(); ++i)
        result.items[i].sql = fmt::format("{}.o{}", alias, i);
    return result;
}

SqlWriter::Source SqlWriter::source(const Items& outer, int depth) {
    Source result = relation(depth);
    const bool plainTable = result.from.starts_with('t');
    if (!outer.empty())
        result.conditions.push_back(joinCondition(outer, result.items));
    else if (plainTable && dice_.oneIn(3))
        result.conditions.push_back(keyCondition(result.items));
    for (int joins = dice_.pick(std::array{0, 0, 0, 1, 1, 2}); joins > 0; --joins) {
        Source next = relation(depth);
        if (dice_.oneIn(10)) {
            const Source third = relation(0);
            next.from = text({"(", next.from, dice_.word({" JOIN ", " LEFT JOIN "}), third.from, " ON ",
                              joinCondition(next.items, third.items), ")"});
            next.items = both(next.items, third.items);
        }
        std::string on = joinCondition(result.items, next.items);
        const bool equates = on != "1 = 1";
        result.items = both(result.items, next.items);
        if (joins == 1 && dice_.oneIn(6)) {
            result.from += ", " + next.from;
            result.conditions.push_back(on);
            continue;
        }
        if (dice_.oneIn(3))
            on += " AND " + condition(result.items, {}, depth - 1);
        result.from += text({dice_.word({" JOIN ", " JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " LEFT JOIN ",
                                         " RIGHT JOIN ", in(Dialect::MySql) || !equates ? " JOIN " : " FULL JOIN "}),
                             next.from, " ON ", on});
    }
    for (int count = dice_.pick(std::array{0, 0, 1, 1, 1, 2}); count > 0; --count)
        result.conditions.push_back(condition(result.items, outer, depth));
    return result;
}

SqlWriter::Select SqlWriter::block(int depth) {
    const Source rows = source({}, depth);
    Items outputs;
    std::string grouping;
    const bool groups = dice_.oneIn(4);
    const bool distinct = !groups && dice_.oneIn(6);
    for (int count = groups ? dice_.below(3) : 1 + dice_.below(4); count > 0; --count) {
        outputs.push_back(groups ? dice_.pick(rows.items) : expression(rows.items, depth));
        outputs.back().spelled &= !(groups || distinct) || !outputs.back().like.collation.folds();
        grouping += !groups ? "" : (grouping.empty() ? " GROUP BY " : ", ") + outputs.back().sql;
    }
    if (groups) {
        outputs.push_back(aggregate(rows.items));
        grouping += dice_.oneIn(5) ? " HAVING COUNT(*) > 1" : "";
    } else if (depth > 0 && dice_.oneIn(10)) {
        outputs.push_back(whole(text({dice_.word({"RANK()", "COUNT(*)", "DENSE_RANK()"}), " OVER (",
                                      dice_.oneIn(2) ? "PARTITION BY " + dice_.pick(rows.items).sql : "", " ORDER BY ",
                                      dice_.pick(rows.items).sql, ")"})));
    }
    return {(distinct ? "SELECT DISTINCT " : "SELECT ") + selectList(outputs) + rows.sql() + grouping, outputs};
}

void SqlWriter::addBranch(Select& select, int depth) {
    const Source rows = source({}, depth - 1);
    Items outputs;
    for (const Item& output : select.outputs) {
        const Item* other = partner(output, rows.items);
        if (!other)
            return;
        outputs.push_back(*other);
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
        Item& output = select.outputs[i];
        output.spelled = !output.like.collation.folds();
        if (outputs[i].like.type.kind == TypeKind::Decimal)
            output.like = outputs[i].like;
        output.table = -1;
    }
    select.sql += text({dice_.word({" UNION", " UNION ALL", " UNION ALL", " EXCEPT", " INTERSECT"}), " SELECT ",
                        selectList(outputs), rows.sql()});
}

SqlWriter::Select SqlWriter::select(int depth) {
    Select result = block(depth);
    if (depth > 0 && dice_.oneIn(6))
        addBranch(result, depth);
    if (dice_.oneIn(2))
        return result;
    result.ordered = true;
    const int first = dice_.below(result.outputs.size());
    for (size_t i = 0; i < result.outputs.size(); ++i)
        result.sql += fmt::format("{}o{}{}", i == 0 ? " ORDER BY " : ", ", (first + i) % result.outputs.size(),
                                  dice_.oneIn(3) ? " DESC" : "");
    if (dice_.oneIn(2)) {
        result.sql += " LIMIT " + constant(int64_t{1 + dice_.below(4)}, {TypeKind::Integer});
        result.sql += dice_.oneIn(4) ? " OFFSET 1" : "";
        for (Item& output : result.outputs)
            output.spelled &= !output.like.collation.folds();
    }
    return result;
}

RandomStatement SqlWriter::finish(const std::string& sql, bool ordered) {
    std::vector<std::string> tables;
    tables.reserve(commonTables_.size());
    for (const Select& table : commonTables_)
        tables.push_back(fmt::format("w{} AS ({})", tables.size(), table.sql));
    RandomStatement statement{.sql = (tables.empty() ? "" : "WITH " + joined(tables) + " ") + sql, .ordered = ordered};
    statement.plainSql = statement.sql;
    for (size_t i = parameters_.size(); i > 0; --i) {
        const auto& [value, type] = parameters_[i - 1];
        const std::string name = fmt::format("p{}", i);
        if (const size_t at = statement.plainSql.find(":" + name); at != std::string::npos) {
            statement.parameters[name] = value;
            for (size_t next = at; next != std::string::npos; next = statement.plainSql.find(":" + name))
                statement.plainSql.replace(next, name.size() + 1, literalSql(value, type, database_.schema.dialect));
        }
    }
    return statement;
}

} // namespace rowsmith::testing
