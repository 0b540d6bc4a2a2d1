CREATE TABLE user (id int PRIMARY KEY, name varchar(10), "order" int, "Größe" int);
CREATE TABLE orders (id int PRIMARY KEY, user int, total decimal(10,2), placed timestamp, offset int);
CREATE VIEW big_orders AS SELECT * FROM orders;
INSERT INTO user VALUES (1, 'Ann', 2, 5), (2, NULL, 1, 6);
INSERT INTO orders VALUES (1, 1, 9.5, '2024-03-01 09:00:00', 0);

SELECT name, [order], `Größe` FROM user ORDER BY name
--> NULL | 1 | 6
--> Ann | 2 | 5

SELECT TOP 1 user.order, ifnull(name, 'x') + '!', strftime('%Y', placed), year(placed), offset FROM user JOIN orders ON orders.user = user.id LIMIT 0, 1
--> 2 | Ann! | 2024 | 2024 | 0

SELECT id FROM orders WHERE placed = '2024-03-01T10:00:00+01:00' AND id IN :ids AND id = ANY (:ids)
--? 1
--> 1

SELECT id FROM orders WHERE total > :least
--? plenty
--! parameter least: 'plenty' is not a valid decimal.

SELECT id FROM orders LIMIT :n
--? -1
--! parameter n: '-1' is not a valid number of rows.

SELECT id FROM orders WHERE placed > '2024-02-30'
--! line 1, column 38: '2024-02-30' is not a valid timestamp.

SELECT id FROM ordres
--! line 1, column 16: There is no table ordres. Did you mean orders?

SELECT * FROM big_orders
--! line 1, column 15: big_orders is a view, which cannot be run. Put its SELECT in a WITH clause.

SELECT 'größe',
       "Größe", totl FROM orders, user
--! line 2, column 17: There is no column totl here. Did you mean total?

SELECT id FROM orders, user
--! line 1, column 8: The column id is ambiguous. Write orders.id or user.id.

SELECT orders.id FROM orders o
--! line 1, column 8: The table orders is called o here.

SELECT o.plcaed FROM orders o
--! line 1, column 8: o has no column plcaed. Did you mean placed?

SELECT 1 FROM orders JOIN orders ON true
--! line 1, column 27: The name orders stands twice in FROM. Give one an alias.

SELECT 1 FROM orders a JOIN orders b ON a.id = c.id JOIN orders c ON true
--! line 1, column 48: There is no table c here. Did you mean a or b?

SELECT 'é', FROM orders
--! line 1, column 13: Syntax error at FROM.

SELECT id FROM orders WHERE
--! line 1, column 28: The statement ends too early.

SELECT 'open
--! line 1, column 8: This quote or comment is never closed.

SELECT 1; SELECT 2
--! line 1, column 11: Another statement starts here. Give one at a time.

DROP TABLE orders
--! line 1, column 1: DROP cannot be run. A statement starts with SELECT, INSERT, UPDATE, DELETE or WITH.

SELECT lenght(name) FROM user
--! line 1, column 8: The function lenght cannot be run. Did you mean length or lengthb?

SELECT round() FROM user
--! line 1, column 8: The function round does not take 0 arguments.

SELECT id FROM orders WHERE sum(total) > 1
--! line 1, column 29: The function sum cannot stand in WHERE.

SELECT sum(count(*)) FROM orders
--! line 1, column 12: The function count cannot stand in another aggregate.

SELECT id FROM orders WHERE rank() OVER () = 1
--! line 1, column 29: The function rank cannot stand in WHERE.

SELECT total, count(*) FROM orders GROUP BY placed
--> 9.50 | 1

SELECT id FROM orders ORDER BY 2
--! line 1, column 32: The select list has no column 2.

SELECT id FROM orders UNION SELECT id, name FROM user
--! line 1, column 36: The sides of UNION differ in their number of columns.

SELECT id FROM orders WHERE id IN (SELECT id, name FROM user)
--! line 1, column 43: This subquery must have 1 column, not 2.

SELECT id FROM orders WHERE placed = id
--! line 1, column 38: The types timestamp and integer do not go together. Add a CAST.

SELECT * FROM orders o, LATERAL (SELECT o.id) x
--! line 1, column 41: LATERAL cannot be run. Write it as a join or as a subquery in the select list.

SELECT * FROM generate_series(1, 3)
--! line 1, column 15: The function generate_series cannot be run as a table.

SELECT count(*) FROM orders GROUP BY ROLLUP (id)
--! line 1, column 38: ROLLUP, CUBE and GROUPING SETS cannot be run. Write them as a UNION ALL of groupings.

SELECT id FROM orders WHERE id @> 1
--! line 1, column 29: The operator @> cannot be run.

WITH RECURSIVE r (n) AS (SELECT n FROM r) SELECT * FROM r
--! line 1, column 40: r may read itself only in the FROM of a UNION's later branches.
