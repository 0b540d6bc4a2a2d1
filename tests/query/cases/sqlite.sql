CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT COLLATE NOCASE NOT NULL, town TEXT, born DATE, level TEXT COLLATE RTRIM);
CREATE TABLE sales (id INTEGER PRIMARY KEY, person INT, total DECIMAL(10,2), qty INT, weight REAL, at DATETIME);
INSERT INTO people VALUES (1, 'Ann', 'Oslo', '2000-01-31', 'high'), (2, 'bob', NULL, NULL, 'low'), (3, 'ann ', 'Åre', '1990-05-05', 'mid'), (4, 'A_c%', 'oslo', '2004-02-29', NULL);
INSERT INTO sales VALUES (1, 1, 9.50, 3, 0.5, '2024-03-01 09:00:00'), (2, 1, 10.25, 7, 2.5, '2024-03-31 23:59:59'), (3, 2, -3.00, 0, NULL, NULL), (4, NULL, NULL, -7, -1.25, '2023-01-01 00:00:00'), (5, 2, 100.00, 2, 0.1, '2024-12-30 12:30:15');

SELECT total, total / 3, total * 1.1, qty / 2, qty / 2.0, qty % 2, id / qty, -total, total || '' FROM sales ORDER BY total
--> NULL | NULL | NULL | -3 | -3.5 | -1 | 0 | NULL | NULL
--> -3.00 | -1 | -3.3000000000000003 | 0 | 0 | 0 | NULL | 3.00 | -3
--> 9.50 | 3.1666666666666665 | 10.450000000000001 | 1 | 1.5 | 1 | 0 | -9.50 | 9.5
--> 10.25 | 3.4166666666666665 | 11.275 | 3 | 3.5 | 1 | 0 | -10.25 | 10.25
--> 100.00 | 33 | 110.00000000000001 | 1 | 1 | 0 | 2 | -100.00 | 100

SELECT sum(total), avg(total), total(qty), max(total), avg(qty), sum(qty) / count(*) FROM sales
--> 116.75 | 29.1875 | 5 | 100.00 | 1 | 1

SELECT 0.1 + 0.2, 1e2, 0x10, 7 / 2, '3' + 4, 'a' * 2, 1 == 1, 2 IS NOT 3, 9223372036854775807 + 1
--> 0.30000000000000004 | 100 | 16 | 3 | 7 | 0 | 1 | 1 | 9.223372036854776e+18

SELECT id FROM sales WHERE total = 9.5 OR total > '99' OR qty < -6.5 OR weight = 2.5 ORDER BY id
--> 1
--> 2
--> 4
--> 5

SELECT round(total, 1), abs(total), typeof(total), CAST(total AS INTEGER), CAST(qty AS TEXT), CAST('12x' AS NUMERIC), coalesce(total, 0), coalesce(weight, qty), coalesce(person, 'none'), max(qty, 1), iif(qty > 2, 0.5, 1) FROM sales ORDER BY id
--> 9.5 | 9.5 | real | 9 | 3 | 12 | 9.50 | 0.5 | 1 | 3 | 0.5
--> 10.3 | 10.25 | real | 10 | 7 | 12 | 10.25 | 2.5 | 1 | 7 | 0.5
--> -3 | 3 | integer | -3 | 0 | 12 | -3.00 | 0 | 2 | 1 | 1
--> NULL | NULL | null | NULL | -7 | 12 | 0.00 | -1.25 | none | 1 | 1
--> 100 | 100 | integer | 100 | 2 | 12 | 100.00 | 0.1 | 2 | 2 | 1

SELECT id, name = 'ANN', 'ANN' = name, name || '' = 'ANN', town = 'oslo', town = 'oslo' COLLATE NOCASE, level = 'low  ', town LIKE 'o%', town LIKE 'å%', name GLOB 'A*', name LIKE 'a\_%' ESCAPE '\' FROM people ORDER BY name
--> 4 | 0 | 0 | 0 | 1 | 1 | NULL | 1 | 0 | 1 | 1
--> 1 | 1 | 1 | 0 | 0 | 1 | 0 | 1 | 0 | 1 | 0
--> 3 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0
--> 2 | 0 | 0 | 0 | NULL | NULL | 1 | NULL | NULL | 0 | 0

SELECT upper(town), length(town), substr(name, -2), instr(name, 'n'), replace(name, 'n', ''), trim(name), printf('%03d', id), hex(id), ifnull(town, 'none') FROM people ORDER BY id
--> OSLO | 4 | nn | 2 | A | Ann | 001 | 31 | Oslo
--> NULL | NULL | ob | 0 | bob | bob | 002 | 32 | none
--> ÅRE | 3 | 'n ' | 2 | 'a ' | ann | 003 | 33 | Åre
--> OSLO | 4 | c% | 0 | A_c% | A_c% | 004 | 34 | oslo

SELECT date(at, '+1 month'), datetime(at, 'start of day'), strftime('%Y/%j', at), julianday(at), time(at), unixepoch(at) FROM sales ORDER BY id
--> 2024-04-01 | 2024-03-01 00:00:00 | 2024/061 | 2460370.875 | 09:00:00 | 1709283600
--> 2024-05-01 | 2024-03-31 00:00:00 | 2024/091 | 2460401.499988426 | 23:59:59 | 1711929599
--> NULL | NULL | NULL | NULL | NULL | NULL
--> 2023-02-01 | 2023-01-01 00:00:00 | 2023/001 | 2459945.5 | 00:00:00 | 1672531200
--> 2025-01-30 | 2024-12-30 00:00:00 | 2024/365 | 2460675.0210069446 | 12:30:15 | 1735561815

SELECT id FROM sales WHERE at >= date('2024-03-01') AND at < datetime('now') ORDER BY id
--> 1
--> 2
--> 5

SELECT [id], `qty` * 2 AS twice FROM sales NOT INDEXED WHERE twice > 4 AND id NOT IN () ORDER BY id LIMIT -1 OFFSET 1
--> 2 | 14

SELECT * FROM (SELECT qty, id FROM sales) JOIN (SELECT id, town FROM people) USING (id) ORDER BY id
--> 3 | 1 | Oslo
--> 7 | 2 | NULL
--> 0 | 3 | Åre
--> -7 | 4 | oslo

SELECT a.id, c.id FROM people a, people b LEFT JOIN sales c ON c.person = a.id AND c.id = b.id WHERE b.id = 2 ORDER BY 1
--> 1 | 2
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL

SELECT person, id, max(total) FROM sales WHERE person NOTNULL GROUP BY person ORDER BY person
--> 1 | 2 | 10.25
--> 2 | 5 | 100.00

SELECT (SELECT id FROM people ORDER BY id DESC), group_concat(id, '+') FROM people
--> 4 | 1+2+3+4

WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 0.5 FROM n LIMIT 3) SELECT i FROM n
--> 1
--> 1.5
--> 2

SELECT id FROM people WHERE name = :name OR id = $id OR town = @town ORDER BY id
--? BOB | 1 | oslo
--> 1
--> 2
--> 4

SELECT json_extract('{"a": [1, 2.5]}', '$.a[1]'), '{"a": "x"}' ->> 'a'
--> 2.5 | x
