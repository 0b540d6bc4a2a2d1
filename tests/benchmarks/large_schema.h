#pragma once

#include "model/import/import.h"
#include "tests/support/dice.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

namespace rowsmith {

/// Tables t0, t1, ... of about twelve columns.
inline std::string scriptOf(int tables, testing::Dice& dice) {
    std::string ddl;
    for (int table = 0; table < tables; ++table) {
        ddl += fmt::format("CREATE TABLE t{} (id BIGSERIAL PRIMARY KEY", table);
        for (int key = table == 0 ? 0 : dice.below(3); key > 0; --key)
            ddl += fmt::format(", parent{} BIGINT {} REFERENCES t{} (id)", key, dice.word({"", "NOT NULL"}),
                               dice.below(table));
        for (int column = 0; column < 10; ++column)
            ddl += fmt::format(", c{} {} {}", column, dice.word({"INT", "VARCHAR(40)", "TIMESTAMP", "DECIMAL(10,2)"}),
                               dice.word({"", "NOT NULL"}));
        ddl += ");\n";
    }
    return ddl;
}

/// The tables of scriptOf, with from a thousand to a hundred million rows.
inline Schema schemaOf(int tables) {
    testing::Dice dice(1);
    Schema schema = importText(scriptOf(tables, dice), {}).schema;
    for (Table& table : schema.tables)
        table.rows = std::pow(10.0, 3 + dice.below(6));
    return schema;
}

inline double millisecondsOf(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace rowsmith
