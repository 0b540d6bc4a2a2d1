#include "tests/sample/random_schema.h"

#include "engine/sample/random.h"
#include "model/index_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rowsmith {
namespace {

class SchemaMaker {
public:
    explicit SchemaMaker(uint64_t seed) : random_(seed) {}

    Schema make(int count) {
        for (int i = 0; i < count; ++i) {
            Table& table = schema_.tables.emplace_back(Table{.name = fmt::format("t{}", i)});
            if (!oneIn(5))
                table.rows = random_.pick(std::array{0.0, 1.0, 7.0, 60.0, 60.0, 900.0, 900.0, 1e4, 1e6, 1e9});
            if (i > 0 && oneIn(2))
                table.primaryKey = addForeignKey(table, below(i), false);
            if (!table.primaryKey.empty() && oneIn(3)) {
                for (const int column : addForeignKey(table, below(i), false))
                    addOnce(table.primaryKey, column);
            }
            for (int n = below(3) + (table.primaryKey.empty() && !oneIn(6) ? 1 : 0);
                 n > 0 && table.primaryKey.size() < 4; --n)
                table.primaryKey.push_back(addColumn(table, false));
            for (int n = 1 + below(5); n > 0; --n)
                addColumn(table, oneIn(2));
        }
        for (Table& table : schema_.tables) {
            for (int n = below(3); n > 0; --n)
                addForeignKey(table, below(count), oneIn(2));
            for (int n = below(3); n > 0; --n) {
                Index& index = table.indexes.emplace_back(Index{.unique = true});
                for (int parts = 1 + below(3); parts > 0; --parts)
                    addOnce(index.columns, below(static_cast<int>(table.columns.size())));
            }
        }
        return schema_;
    }

private:
    int below(int end) { return static_cast<int>(random_.below(end)); }
    bool oneIn(int times) { return below(times) == 0; }

    int addColumn(Table& table, bool nullable) {
        static constexpr std::array names{"id",         "name", "email", "city", "status",     "price",
                                          "created_at", "note", "phone", "url",  "first_name", "street",
                                          "zip",        "qty",  "tax",   "login"};
        Column column{.name = fmt::format("{}{}", random_.pick(names), table.columns.size()), .nullable = nullable};
        Type& type = column.type;
        type.kind = oneIn(3) ? TypeKind::Integer : oneIn(3) ? TypeKind::Text : static_cast<TypeKind>(below(13));
        if (type.kind == TypeKind::Text || type.kind == TypeKind::Binary)
            type.length = random_.pick(std::array{0, 0, 1, 2, 3, 8, 20, 60});
        if (type.kind == TypeKind::Text && oneIn(2))
            column.collation = {.letterCase = Collation::Case::Blind, .accentBlind = true, .padSpace = true};
        if (type.kind == TypeKind::Text && type.length == 0 && oneIn(4))
            type.labels = {"low", "high", "it's"};
        if (type.kind == TypeKind::Decimal && !oneIn(4)) {
            type.precision = 1 + below(24);
            type.scale = below(type.precision + 1);
        }
        if (type.isInteger() && oneIn(4)) {
            const int low = below(5000) - 2500;
            table.checks.push_back(
                {.sql = oneIn(2) ? fmt::format("{0} > {1} AND {2} >= {0}", column.name, low, low + 1 + below(900))
                                 : fmt::format("{} IN ({}, 3, 70)", column.name, low)});
        }
        if (oneIn(4))
            column.facts = {.distinct = 1 + below(300),
                            .nullShare = random_.fraction(),
                            .width = below(70),
                            .topShare = random_.fraction()};
        table.columns.push_back(std::move(column));
        return static_cast<int>(table.columns.size()) - 1;
    }

    /// A column that the table already has under the parent column's name is used again, so foreign keys overlap.
    std::vector<int> addForeignKey(Table& table, int target, bool nullable) {
        const Table parent = schema_.tables[target];
        ForeignKey key{.table = target, .references = parent.primaryKey};
        for (const int reference : parent.primaryKey) {
            Column column = parent.columns[reference];
            if (column.comment.empty())
                column.comment = parent.name + column.name;
            const auto twin = std::ranges::find(table.columns, column.comment, &Column::comment);
            const int position = static_cast<int>(twin - table.columns.begin());
            if (twin != table.columns.end() && std::ranges::count(key.columns, position) == 0 && !oneIn(3)) {
                key.columns.push_back(position);
                continue;
            }
            column.name = fmt::format("ref{}", table.columns.size());
            column.nullable = nullable;
            column.facts = {};
            if (column.type.isInteger() && oneIn(8))
                column.type =
                    oneIn(2) ? Type{TypeKind::SmallInt} : Type{.kind = TypeKind::Decimal, .precision = 5, .scale = 2};
            key.columns.push_back(static_cast<int>(table.columns.size()));
            table.columns.push_back(std::move(column));
        }
        table.foreignKeys.push_back(key);
        return key.columns;
    }

    Random random_;
    Schema schema_;
};

} // namespace

Schema randomSchema(uint64_t seed, int tables) {
    return SchemaMaker(seed).make(tables);
}

} // namespace rowsmith
