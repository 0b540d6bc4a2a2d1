#pragma once

#include "tests/checks/bench.h"

namespace rowsmith {

/// A small shop at production size, with the mirror design and no workload.
inline Bench shop() {
    Bench bench(R"(
        CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, town VARCHAR(20), email VARCHAR(60) NOT NULL UNIQUE, points INT NOT NULL);
        CREATE TABLE products (id INT PRIMARY KEY, title VARCHAR(60) NOT NULL, details JSON);
        CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT NOT NULL REFERENCES customers (id), placed_at TIMESTAMP NOT NULL, total DECIMAL(10,2) NOT NULL);
        CREATE TABLE lines (order_id INT NOT NULL REFERENCES orders (id) ON DELETE CASCADE, line INT NOT NULL, product_id INT REFERENCES products (id), quantity INT NOT NULL, PRIMARY KEY (order_id, line));
        CREATE TABLE traits (product_id INT NOT NULL REFERENCES products (id), trait VARCHAR(20) NOT NULL, setting VARCHAR(20), PRIMARY KEY (product_id, trait));
    )");
    bench.rows("customers", 1e6).rows("products", 1e5).rows("orders", 1e7).rows("lines", 4e7).rows("traits", 5e5);
    return bench;
}

} // namespace rowsmith
