CREATE TABLE people (id int PRIMARY KEY, name varchar(10) NOT NULL, town varchar(10), born date, level enum('low', 'mid', 'high')) DEFAULT CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
CREATE TABLE sales (id bigint PRIMARY KEY, person int, total decimal(10,2), qty int, weight double, at datetime);
CREATE TABLE user (id bigint unsigned, end varchar(5) COLLATE utf8mb4_bin, ok tinyint(1), data varbinary(4)) DEFAULT CHARSET utf8mb4;
INSERT INTO people VALUES (1, 'Ann', 'Oslo', '2000-01-31', 'high'), (2, 'bob', NULL, NULL, 'low'), (3, 'ann ', 'Åre', '1990-05-05', 'mid'), (4, 'A_c%', 'oslo', '2004-02-29', NULL);
INSERT INTO sales VALUES (1, 1, 9.50, 3, 0.5, '2024-03-01 09:00:00'), (2, 1, 10.25, 7, 2.5, '2024-03-31 23:59:59'), (3, 2, -3.00, 0, NULL, NULL), (4, NULL, NULL, -7, -1.25, '2023-01-01 00:00:00'), (5, 2, 100.00, 2, 0.1, '2024-12-30 12:30:15');
INSERT INTO user VALUES (18446744073709551615, 'Ab', 1, x'00ff'), (7, '12x', 0, NULL);

SELECT sum(total), avg(total), avg(qty), sum(qty) / count(*), sum(weight) FROM sales
--> 116.75 | 29.187500 | 1.0000 | 1.0000 | 1.85

SELECT total / 3, qty / 2, qty DIV 2, qty MOD 3, id / qty, total / 3 * 3, weight / 2, total DIV 4, round(qty / 3, 6) FROM sales ORDER BY id
--> 3.166667 | 1.5000 | 1 | 0 | 0.3333 | 9.500000 | 0.25 | 2 | 1.000000
--> 3.416667 | 3.5000 | 3 | 1 | 0.2857 | 10.250000 | 1.25 | 2 | 2.333333
--> -1.000000 | 0.0000 | 0 | 0 | NULL | -3.000000 | NULL | 0 | 0.000000
--> NULL | -3.5000 | -3 | -1 | -0.5714 | NULL | -0.625 | NULL | -2.333333
--> 33.333333 | 1.0000 | 1 | 2 | 2.5000 | 100.000000 | 0.05 | 25 | 0.666667

SELECT 1 / 3 * 3, 2 / 3, 1.00000 / 3, 1 / 3 / 3, 1e0 / 4, '3' + 4, 5--3, 6 & 3, 6 ^ 3
--> 1.0000 | 0.6667 | 0.333333333 | 0.11111111 | 0.25 | 7 | 8 | 2 | 5

SELECT total FROM sales ORDER BY total LIMIT 1, 3
--> -3.00
--> 9.50
--> 10.25

SELECT id FROM sales ORDER BY at DESC LIMIT 3, 18446744073709551615
--> 4
--> 3

SELECT round(total, 1), truncate(total, 0), ceiling(total), round(weight), round(qty, -1), CAST(total AS SIGNED), CAST(qty AS DECIMAL(5,1)), CONVERT(total, CHAR) FROM sales ORDER BY id
--> 9.5 | 9 | 10 | 0 | 0 | 10 | 3.0 | 9.50
--> 10.3 | 10 | 11 | 2 | 10 | 10 | 7.0 | 10.25
--> -3.0 | -3 | -3 | NULL | 0 | -3 | 0.0 | -3.00
--> NULL | NULL | NULL | -1 | -10 | NULL | -7.0 | NULL
--> 100.0 | 100 | 100 | 0 | 0 | 100 | 2.0 | 100.00

SELECT id FROM people WHERE name = 'ANN' ORDER BY id
--> 1
--> 3

SELECT id FROM people WHERE town IN ("are", 'x') || BINARY town = 'oslo' ORDER BY id
--> 3
--> 4

SELECT count(DISTINCT name), count(DISTINCT town), count(DISTINCT town COLLATE utf8mb4_bin) FROM people
--> 3 | 2 | 3

SELECT a.id, b.id FROM people a JOIN people b ON a.name = b.name AND a.id < b.id
--> 1 | 3

SELECT id FROM people ORDER BY name, id DESC
--> 3
--> 1
--> 4
--> 2

SELECT name LIKE 'ANN', name LIKE 'a\_%', town LIKE 'a%', name REGEXP '^a', name NOT RLIKE 'B', name LIKE BINARY 'a%' FROM people ORDER BY id
--> 1 | 0 | 0 | 1 | 1 | 0
--> 0 | 0 | NULL | 0 | 0 | 0
--> 0 | 0 | 1 | 1 | 1 | 1
--> 0 | 1 | 0 | 1 | 1 | 0

SELECT id, level > 'low' FROM people ORDER BY level
--> 4 | NULL
--> 2 | 0
--> 3 | 1
--> 1 | 0

SELECT max(level) FROM people
--> mid

SELECT id, id - 1, end, end = 'ab', end = 12, ok + 1, hex(data) FROM user ORDER BY id
--> 7 | 6 | 12x | 0 | 1 | 1 | NULL
--> 18446744073709551615 | 18446744073709551614 | Ab | 0 | 0 | 2 | 00FF

SELECT user.end FROM `user` WHERE ok AND id = '18446744073709551615' AND data = 0x00ff
--> Ab

SELECT concat(name, town), concat_ws('-', id, town), length(town), char_length(town), locate('N', name), substring(name, -2), ucase(town), ifnull(town, id), if(born, 'y', 'n'), isnull(born) FROM people ORDER BY id
--> AnnOslo | 1-Oslo | 4 | 4 | 2 | nn | OSLO | Oslo | y | 0
--> NULL | 2 | NULL | NULL | 0 | ob | NULL | 2 | n | 1
--> ann Åre | 3-Åre | 4 | 3 | 2 | 'n ' | ÅRE | Åre | y | 0
--> A_c%oslo | 4-oslo | 4 | 4 | 0 | c% | OSLO | oslo | y | 0

SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -1), find_in_set('B', 'a,b'), trim(BOTH 'ab' FROM 'ababca'), lpad('x', 3, '-'), left('abc', 5), substr('abc', 0), instr('abc', 'C'), 'a' = 'A '
--> a.b | c | 2 | ca | --x | abc | '' | 3 | 1

SELECT date_add(born, INTERVAL 1 MONTH), born - INTERVAL id + 1 DAY, born + INTERVAL '3' HOUR, datediff('2024-01-01', born), timestampdiff(YEAR, born, '2024-02-28'), last_day(born), adddate(born, 2) FROM people ORDER BY id
--> 2000-02-29 | 2000-01-29 | 2000-01-31 03:00:00 | 8736 | 24 | 2000-01-31 | 2000-02-02
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 1990-06-05 | 1990-05-01 | 1990-05-05 03:00:00 | 12294 | 33 | 1990-05-31 | 1990-05-07
--> 2004-03-29 | 2004-02-24 | 2004-02-29 03:00:00 | 7246 | 19 | 2004-02-29 | 2004-03-02

SELECT year(at), month(at), day(at), hour(at), second(at), dayofweek(at), weekday(at), week(at), weekofyear(at), date(at), time(at), monthname(at), unix_timestamp(at), extract(MINUTE FROM at), to_days(at) FROM sales ORDER BY id
--> 2024 | 3 | 1 | 9 | 0 | 6 | 4 | 8 | 9 | 2024-03-01 | 09:00:00 | March | 1709283600 | 0 | 739311
--> 2024 | 3 | 31 | 23 | 59 | 1 | 6 | 13 | 13 | 2024-03-31 | 23:59:59 | March | 1711929599 | 59 | 739341
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 2023 | 1 | 1 | 0 | 0 | 1 | 6 | 1 | 52 | 2023-01-01 | 00:00:00 | January | 1672531200 | 0 | 738886
--> 2024 | 12 | 30 | 12 | 15 | 2 | 0 | 52 | 1 | 2024-12-30 | 12:30:15 | December | 1735561815 | 30 | 739615

SELECT date_format(at, '%Y-%m-%d %T'), date_format(at, '%W %e %b %y, %l:%i %p') FROM sales ORDER BY id
--> 2024-03-01 09:00:00 | Friday 1 Mar 24, 9:00 AM
--> 2024-03-31 23:59:59 | Sunday 31 Mar 24, 11:59 PM
--> NULL | NULL
--> 2023-01-01 00:00:00 | Sunday 1 Jan 23, 12:00 AM
--> 2024-12-30 12:30:15 | Monday 30 Dec 24, 12:30 PM

SELECT str_to_date('5/3/2024 7:08', '%d/%m/%Y %H:%i'), str_to_date('x', '%Y'), from_unixtime(86400)
--> 2024-03-05 07:08:00 | NULL | 1970-01-02 00:00:00

SELECT id FROM people WHERE born > '2000-01-30 12:00:00' AND born < '20040301' AND born < CURRENT_DATE() ORDER BY id
--> 1
--> 4

SELECT id FROM sales WHERE at > ? AND qty >= ? ORDER BY id LIMIT ?
--? 2024-03-01 09:00:00 | 2.5 | 5
--> 2

SELECT group_concat(name ORDER BY id DESC SEPARATOR '; '), group_concat(id, ':', level ORDER BY level) FROM people
--> A_c%; ann ; bob; Ann | 2:low,3:mid,1:high

SELECT SQL_NO_CACHE p.id, total AS 'the total' FROM people p FORCE INDEX (PRIMARY) STRAIGHT_JOIN sales s WHERE s.person <=> p.id && qty > 2 ORDER BY `the total` LOCK IN SHARE MODE
--> 1 | 9.50
--> 1 | 10.25

SELECT id, qty * 2 AS twice FROM sales HAVING twice > 4 ORDER BY id
--> 1 | 6
--> 2 | 14

SELECT person, count(*) n FROM sales GROUP BY 1 HAVING n > 1 ORDER BY NULL, person
--> 1 | 2
--> 2 | 2

SELECT greatest(total, qty), coalesce(total, 'none'), round(std(qty) OVER (), 3) FROM sales ORDER BY id
--> 9.50 | 9.50 | 4.604
--> 10.25 | 10.25 | 4.604
--> 0.00 | -3.00 | 4.604
--> NULL | none | 4.604
--> 100.00 | 100.00 | 4.604

SELECT id FROM people WHERE MATCH(name) AGAINST ('ann')
--! line 1, column 41: MATCH ... AGAINST cannot be run. Write LIKE '%word%', which a search index can answer.

SELECT 1 FROM DUAL WHERE NOT EXISTS (SELECT * FROM people WHERE id = 9)
--> 1
