CREATE TABLE items (id int AUTO_INCREMENT PRIMARY KEY, qty int unsigned DEFAULT '3', twice int, level enum('low', 'high'));
CREATE TABLE notes (id int PRIMARY KEY, item int);
INSERT INTO items VALUES (1, 4, 8, 'low'), (2, 0, 0, NULL);
INSERT INTO notes VALUES (1, 1), (2, 1), (3, 7);

INSERT INTO items SET twice = 2 * 3, level = 'HIGH', id = NULL
--> 3 | 6 | high

INSERT LOW_PRIORITY items (qty) VALUE ('7')
--> 7

UPDATE items SET qty = qty + 1, twice = qty * 2 ORDER BY id DESC LIMIT 1
--> 2 | 1 | 2

UPDATE items SET qty = qty - 1 WHERE id = 2
--! The value '-1' is negative for items.qty.

UPDATE notes n JOIN items i ON i.id = n.item SET i.twice = 0 WHERE n.id < 9
--> 1 | 0

UPDATE notes n, items i SET i.twice = 0, n.item = 0
--! line 1, column 42: An UPDATE of several tables cannot be run. Write one for each table.

DELETE n FROM notes n LEFT JOIN items i ON i.id = n.item WHERE i.id IS NULL
--> 3

DELETE i FROM notes n LEFT JOIN items i ON i.id = n.item
--> 1

INSERT INTO items (qty) VALUES (1) ON DUPLICATE KEY UPDATE qty = 2
--! line 1, column 36: ON DUPLICATE KEY and ON CONFLICT cannot be run. Write a SELECT and then an INSERT or UPDATE.

REPLACE INTO items (qty) VALUES (1)
--! line 1, column 1: REPLACE cannot be run. A statement starts with SELECT, INSERT, UPDATE, DELETE or WITH.
