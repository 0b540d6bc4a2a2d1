CREATE TYPE level AS ENUM ('low', 'high');
CREATE TABLE items (id serial PRIMARY KEY, name varchar(4) NOT NULL, price numeric(5,2) DEFAULT 1.005, qty smallint NOT NULL DEFAULT -1, level level DEFAULT 'low'::level, worth numeric GENERATED ALWAYS AS (price * qty) STORED, added date);
CREATE TABLE notes (item int, body text);
INSERT INTO items (id, name, price, qty) VALUES (1, 'pen', 2.50, 4), (2, 'ink', 10, 0);
INSERT INTO notes VALUES (1, 'a'), (1, 'b'), (3, 'c');

INSERT INTO items (name) VALUES ('cap   ') RETURNING id
--> 'cap ' | 1.01 | -1 | low | -1.01

INSERT INTO items VALUES (DEFAULT, $1, $2, 2.5)
--? cup | 0.125
--> cup | 0.13 | 3 | low | 0.39

INSERT INTO items (id, name, price, added) VALUES (nextval('items_id_seq'), 'a', DEFAULT, '2024-03-01 09:00'), (DEFAULT, 'b', -0.004, NULL)
--> a | 1.01 | -1 | low | 2024-03-01 | -1.01
--> b | 0.00 | -1 | low | NULL | 0

INSERT INTO notes SELECT id, upper(name) || price FROM items WHERE qty > 0
--> 1 | PEN2.50

WITH gone AS (SELECT id FROM items WHERE qty = 0) INSERT INTO notes (item) SELECT id FROM gone
--> 2

INSERT INTO items (price) VALUES (1)
--! line 1, column 13: The column name needs a value: it is NOT NULL and has no default.

INSERT INTO items (name) VALUES ('too long')
--! The value 'too long' is too long for items.name.

INSERT INTO items (name, price) VALUES ('a', 999.995)
--! The value '999.995' is out of range for items.price.

INSERT INTO items (name, qty) VALUES ('a', 40000)
--! The value '40000' is out of range for items.qty.

INSERT INTO items (name, level) VALUES ('a', 'mid')
--! The value 'mid' is not among the labels for items.level.

INSERT INTO items (name, qty) VALUES ('a')
--! line 1, column 39: This row has 1 value for 2 columns.

INSERT INTO items (name, worth) VALUES ('a', 1)
--! line 1, column 13: The column worth is computed and cannot be written.

INSERT INTO items (name) VALUES ('a') ON CONFLICT DO NOTHING
--! line 1, column 39: ON DUPLICATE KEY and ON CONFLICT cannot be run. Write a SELECT and then an INSERT or UPDATE.

UPDATE items SET price = price / 3, name = name || qty WHERE id = 1
--> 1 | 0.83 | pen4 | 3.32

UPDATE items i SET (level, added) = (DEFAULT, '2024-03-01') FROM notes n WHERE n.item = i.id
--> 1 | low | 2024-03-01

UPDATE items SET qty = (SELECT count(*) FROM notes WHERE item = items.id)
--> 1 | 2 | 5
--> 2 | 0 | 0

UPDATE items SET name = NULL
--! items.name cannot be NULL.

UPDATE items SET nmae = 'a'
--! line 1, column 18: items has no column nmae. Did you mean name?

UPDATE items SET qty = max(qty)
--! line 1, column 24: The function max cannot stand in SET.

DELETE FROM notes WHERE NOT EXISTS (SELECT 1 FROM items WHERE id = item)
--> 3

DELETE FROM items USING notes WHERE item = id
--> 1
