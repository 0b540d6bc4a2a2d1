CREATE TYPE level AS ENUM ('low', 'high');
CREATE TABLE a (id int PRIMARY KEY, x int, name text, level level, ok boolean);
CREATE TABLE b (id int PRIMARY KEY, a_id int NOT NULL, y int, total numeric(8,2), at timestamp);
CREATE TABLE c (b_id int, a_id int, z int, blind citext);

SELECT name FROM a WHERE id = :id AND 5 > x AND ok AND level IS NOT NULL
--? 7
--= a(id, x, name, level, ok) where id = 7 and x < 5 and ok = 1 and level is not null
--= :id integer equal id
--= that is all

SELECT id FROM b WHERE at BETWEEN :from AND :from + interval '1 day' AND total <> 1.5 AND y NOT IN (1, 2) AND NOT (id >= 9)
--? 2024-03-01T09:00:00Z
--= b(id, y, total, at) where at >= 2024-03-01 09:00:00 and at <= 2024-03-02 09:00:00 and total <> 1.5 and y <> 1 and y <> 2 and id < 9
--= :from timestamp lower at
--= that is all

SELECT id FROM a WHERE (x = 1 OR x = 2 OR x IN (3, 4)) AND name LIKE 'a\_b%'
--= a(id, x, name) where x = 1 2 3 4 and name starts with a_b
--= that is all

SELECT id FROM a WHERE name LIKE :start || '%' AND name LIKE :pattern AND name NOT LIKE 'x%' AND name ILIKE 'y%'
--? ab | c_d
--= a(id, name) where name starts with ab and name contains ab% and name starts with c and name contains c_d and name contains y%, also tests name
--= :start text other name
--= :pattern text pattern name

SELECT id FROM a WHERE name LIKE '%' || :word || '%' AND lower(name) LIKE '%a!_b%' ESCAPE '!' AND name NOT LIKE '%c%'
--? ab
--= a(id, name) where name contains %ab% and name contains %a%_b%, also tests name
--= :word text keyword name

SELECT n FROM (SELECT lower(name) AS n FROM a ORDER BY id LIMIT 5) s WHERE n LIKE '%ab%'
--= a(id, name)

SELECT id FROM a WHERE (x = 1 AND name = 'p') OR (x = 2 AND id > 5)
--= a(id, x, name) where x = 1 2, either x = 1 and name = p or x = 2 and id > 5
--= that is all

SELECT id FROM b WHERE (at, id) > (:at, :id) ORDER BY at, id LIMIT :n
--? 2024-03-01 | 5 | 20
--= b(id, at) where at >= 2024-03-01 00:00:00, either at > 2024-03-01 00:00:00 or at = 2024-03-01 00:00:00 and id > 5
--= stops after 20 of b by at by id
--= :at timestamp lower at
--= :id integer lower id
--= :n bigint limit
--= that is all

SELECT id FROM a WHERE level > 'low' AND x + 1 = 2 AND x = id ORDER BY level LIMIT 1
--= a(id, x, level), also tests id, x, level
--= stops after 1 of a and more

SELECT 1 FROM c WHERE blind = 'X' AND blind LIKE 'x%' AND blind COLLATE "C" = 'y'
--= c(blind) where blind = X and blind starts with x, also tests blind

SELECT z FROM a JOIN b ON b.a_id = a.id JOIN c ON c.a_id = b.a_id AND c.b_id = b.id WHERE a.id = 5
--= a(id) where id = 5
--= b(id, a_id) where a_id = 5
--= c(b_id, a_id, z) where a_id = 5
--= b(a_id) -> a(id)
--= c(a_id) -> a(id)
--= a(id) -> b(a_id)
--= c(b_id, a_id) -> b(id, a_id)
--= a(id) -> c(a_id)
--= b(id, a_id) -> c(b_id, a_id)
--= that is all

SELECT y FROM a LEFT JOIN b ON b.a_id = a.id AND y = 1 AND x = 2 WHERE a.id > 5 ORDER BY x DESC, y + 1 LIMIT 3 OFFSET 2
--= a(id, x) where id > 5, also tests x
--= b(a_id, y) where y = 1 and a_id > 5
--= a(id) -> b(a_id)
--= stops after 3 from 2 of a by x desc nulls first and more

SELECT y FROM a LEFT JOIN b ON b.a_id = a.id WHERE y = 1
--= a(id)
--= b(a_id, y) where y = 1
--= b(a_id) -> a(id)
--= a(id) -> b(a_id)
--= that is all

SELECT x FROM a LEFT JOIN b ON b.a_id = a.id WHERE b.id IS NULL
--= a(id, x)
--= b(id, a_id), also tests id
--= a(id) -> b(a_id)

SELECT x FROM a LEFT JOIN b ON b.a_id = a.id WHERE y = 1 OR y IS NULL
--= a(id, x)
--= b(a_id, y), also tests y
--= a(id) -> b(a_id)

SELECT x FROM a FULL JOIN b ON b.a_id = a.id AND y = 1
--= a(id, x), also tests id
--= b(a_id, y), also tests a_id, y

SELECT 1 FROM a, b WHERE (a.id = a_id AND x = 1 AND y < 2) OR (a.id = a_id AND x = 2 AND y > 3)
--= a(id, x) where x = 1 2, either x = 1 or x = 2, also tests id, x
--= b(a_id, y), either y < 2 or y > 3, also tests a_id, y
--= b(a_id) -> a(id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE id = 5 AND EXISTS (SELECT * FROM b WHERE a_id = a.id AND y = 1)
--= a(id, x) where id = 5
--= b(a_id, y) where y = 1 and a_id = 5
--= b(a_id) -> a(id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE NOT EXISTS (SELECT * FROM b WHERE a_id = a.id AND x = 1)
--= a(id, x), also tests id, x
--= b(a_id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE id IN (SELECT a_id FROM b WHERE y = 1)
--= a(id, x)
--= b(a_id, y) where y = 1
--= b(a_id) -> a(id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE x = 1 OR id IN (SELECT a_id FROM b)
--= a(id, x), also tests id, x
--= b(a_id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE id NOT IN (SELECT a_id FROM b) AND id NOT IN (SELECT a_id FROM c)
--= a(id, x), also tests id
--= b(a_id)
--= c(a_id)
--= a(id) -> b(a_id)

SELECT x FROM a WHERE id > 3 AND id IN (SELECT a_id FROM b ORDER BY at LIMIT 5)
--= a(id, x) where id > 3
--= b(a_id, at)
--= b(a_id) -> a(id)

SELECT y FROM b WHERE a_id = 1 AND id = (SELECT max(id) FROM b m WHERE m.a_id = b.a_id)
--= b(id, a_id, y) where a_id = 1
--= m(id, a_id) where a_id = 1
--= m(id, a_id) -> b(id, a_id)
--= b(a_id) -> m(a_id)

SELECT (SELECT count(*) FROM b WHERE a_id = a.id) FROM a WHERE id = 5
--= a(id) where id = 5
--= b(a_id) where a_id = 5
--= a(id) -> b(a_id)
--= that is all

WITH w AS (SELECT * FROM b) SELECT p.y FROM w p JOIN w q ON q.y = p.id WHERE p.a_id = 1
--= b(id, a_id, y) where a_id = 1
--= b(y)
--= b(y) -> b(id)
--= b(id) -> b(y)
--= that is all

SELECT n FROM a JOIN (SELECT a_id, count(*) AS n, max(y) AS top FROM b GROUP BY a_id) s ON s.a_id = a.id WHERE a.id = 5 AND top = 1
--= a(id) where id = 5
--= b(a_id, y) where a_id = 5
--= b(a_id) -> a(id)
--= a(id) -> b(a_id)

SELECT 1 FROM (SELECT id, rank() OVER (ORDER BY y) FROM b) r WHERE id = 5
--= b(id, y), also tests id

SELECT y FROM (SELECT y, a_id FROM b UNION ALL SELECT z, a_id FROM c) u WHERE a_id = 5
--= b(a_id, y)
--= c(a_id, z)

SELECT max(at) FROM b WHERE a_id = 1
--= b(a_id, at) where a_id = 1
--= stops at the extreme of b by at desc
--= that is all

SELECT DISTINCT y FROM b LIMIT 5
--= b(y)
--= that is all

SELECT * FROM (SELECT y FROM b ORDER BY at) s WHERE ROWNUM <= 5
--= b(y, at)
--= stops after 5 of b by at
--= that is all

UPDATE b SET y = y - :n, total = total + 1.5, at = '2024-03-01T09:00:00Z', a_id = a_id * 2 WHERE id = :id
--? 3 | 7
--= b(id, a_id, y, total) where id = 7
--= :n integer added y
--= :id integer equal id
--= sets y += -3
--= sets total += 1.5
--= sets at = 2024-03-01 09:00:00
--= sets a_id
--= that is all

INSERT INTO b (id, a_id, total) VALUES (:id, 1, :total)
--? 7 | 1.005
--= :id integer assigned id
--= :total decimal(8,2) assigned total
--= sets id = 7
--= sets a_id = 1
--= sets total = 1.01
--= that is all

DELETE FROM c WHERE z IS NULL
--= c(z, _row_id) where z is null
--= that is all
