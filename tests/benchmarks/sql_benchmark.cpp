// Times the binder and the evaluator. docs/sql.md has the figures.

#include "engine/sql/evaluator.h"
#include "model/import/import.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

using namespace rowsmith;

namespace {

constexpr auto script = R"(
CREATE TABLE customers (id int PRIMARY KEY, name varchar(40), code decimal(12,0), born date);
CREATE TABLE orders (id int PRIMARY KEY, customer_id int, customer_name varchar(40), total decimal(10,2), placed datetime);)";

constexpr std::array everyday{
    "SELECT * FROM customers WHERE id = :id",
    "SELECT o.id, o.total, c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.id = :id AND o.placed "
    ">= :since ORDER BY o.placed DESC LIMIT 20",
    "SELECT customer_id, count(*), sum(total) FROM orders WHERE placed BETWEEN :a AND :b GROUP BY customer_id",
    "UPDATE orders SET total = total + :amount WHERE id = :id",
    "INSERT INTO orders (id, customer_id, customer_name, total, placed) VALUES (:id, :c, :name, :total, :placed)"};

constexpr std::array<std::pair<const char*, const char*>, 13> large{{
    {"join", "SELECT count(*) FROM orders o JOIN customers c ON c.id = o.customer_id"},
    {"left join", "SELECT count(o.id) FROM customers c LEFT JOIN orders o ON c.id = o.customer_id"},
    {"full join", "SELECT count(o.id) FROM customers c FULL JOIN orders o ON c.id = o.customer_id"},
    {"case-blind join", "SELECT count(*) FROM orders o JOIN customers c ON c.name = o.customer_name"},
    {"integer with decimal", "SELECT count(o.id) FROM customers c LEFT JOIN orders o ON c.code = o.customer_id"},
    {"join of a grouping", "SELECT sum(n) FROM customers c LEFT JOIN (SELECT customer_id, count(*) n FROM orders GROUP "
                           "BY 1) o ON c.id = o.customer_id"},
    {"NOT EXISTS", "SELECT count(*) FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id)"},
    {"correlated value", "SELECT sum((SELECT max(total) FROM orders WHERE customer_id = c.id)) FROM customers c"},
    {"correlated IN", "SELECT count(*) FROM customers c WHERE id IN (SELECT id FROM orders WHERE customer_id = c.id)"},
    {"recursion", "WITH RECURSIVE r AS (SELECT 1 AS id UNION SELECT o.id + 2 FROM r JOIN orders o ON o.id = r.id) "
                  "SELECT count(*) FROM r"},
    {"decimal sums", "SELECT customer_id, sum(total * 1.25) FROM orders GROUP BY customer_id"},
    {"decimal sort", "SELECT id FROM orders ORDER BY total"},
    {"case-blind sort", "SELECT id FROM orders ORDER BY customer_name"},
}};

/// The best of several runs, in milliseconds.
double timed(int runs, const std::function<void()>& work) {
    std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count();
}

std::vector<Row> rowsOf(int table, int64_t count) {
    std::vector<Row> rows;
    for (int64_t id = 0; id < count; ++id) {
        const int64_t customer = table == 0 ? id : id * 7919 % count / 2;
        const std::string name = fmt::format("Customer number {}", customer);
        rows.push_back(table == 0 ? Row{id, name, std::to_string(id), "1990-05-05"}
                                  : Row{id, customer, name, fmt::format("{}.{:02}", id * 31 % 9973, id % 100),
                                        "2024-03-01 09:00:00"});
    }
    return rows;
}

} // namespace

int main(int argc, char** argv) {
    const int64_t count = argc > 1 ? std::stoll(argv[1]) : 100'000;
    const Schema schema = importText(script, {Dialect::MySql}).schema;
    const std::array tables{rowsOf(0, count), rowsOf(1, count)};
    const auto fill = [&](Evaluator& evaluator, const BoundStatement& statement, int64_t most) {
        for (int use = 0; use < std::ssize(statement.uses); ++use) {
            for (const Row& row : std::span(tables.at(statement.uses[use].table)).first(most))
                evaluator.add(use, row);
        }
    };
    const auto show = [](std::string_view what, double ms) { fmt::print("{:45} {:9.3f} ms\n", what, ms); };

    show("bind 200 statements", timed(20, [&] {
             for (size_t i = 0; i < 200; ++i)
                 bindStatement(schema, everyday.at(i % everyday.size()));
         }));
    const BoundStatement join = bindStatement(schema, everyday[1]);
    const auto run = [&](Evaluator& evaluator) {
        evaluator.setParameters(Row{int64_t{0}, "2024-01-01"});
        evaluator.operands();
        fill(evaluator, join, 10);
        evaluator.result();
    };
    show("make an evaluator and run a small join", timed(200, [&] {
             Evaluator evaluator(schema, join);
             run(evaluator);
         }));
    Evaluator kept(schema, join);
    show("run it again", timed(200, [&] {
             kept.clear();
             run(kept);
         }));
    const BoundStatement all = bindStatement(schema, "SELECT * FROM orders");
    show(fmt::format("add {} rows of five columns", count), timed(3, [&] {
             Evaluator evaluator(schema, all);
             fill(evaluator, all, count);
         }));
    for (const auto& [name, sql] : large) {
        const BoundStatement statement = bindStatement(schema, sql);
        Evaluator evaluator(schema, statement);
        fill(evaluator, statement, count);
        show(name, timed(1, [&] { evaluator.result(); }));
    }
}
