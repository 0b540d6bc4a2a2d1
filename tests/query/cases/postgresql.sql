CREATE TYPE level AS ENUM ('low', 'mid', 'high');
CREATE TABLE people (id int PRIMARY KEY, name varchar(10) COLLATE "C" NOT NULL, town text COLLATE "C", born date, level level);
CREATE TABLE sales (id bigint PRIMARY KEY, person int, total numeric(10,2), qty int, weight double precision, at timestamp);
CREATE TABLE things (id uuid, code char(4), ok boolean, data bytea, doc jsonb, big numeric, seen timestamptz, opens time);
INSERT INTO people VALUES (1, 'Ann', 'Oslo', '2000-01-31', 'high'), (2, 'bob', NULL, NULL, 'low'), (3, 'ann ', 'Åre', '1990-05-05', 'mid'), (4, 'A_c%', 'oslo', '2004-02-29', NULL);
INSERT INTO sales VALUES (1, 1, 9.50, 3, 0.5, '2024-03-01 09:00:00'), (2, 1, 10.25, 7, 2.5, '2024-03-31 23:59:59'), (3, 2, -3.00, 0, NULL, NULL), (4, NULL, NULL, -7, -1.25, '2023-01-01 00:00:00'), (5, 2, 100.00, 2, 0.1, '2024-12-30 12:30:15');
INSERT INTO things VALUES ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'ab', true, '\x00ff', '{"a": {"b": 2}, "s": "x", "n": null, "l": [1, 2]}', 123456789012345678901234567890.5, '2024-03-01 10:00:00+01', '09:30'), (NULL, 'ab c', false, NULL, NULL, 0.1, NULL, NULL);

SELECT sum(total), avg(total), min(total), max(total), avg(qty), sum(id), count(total) FROM sales
--> 116.75 | 29.1875 | -3.00 | 100.00 | 1 | 15 | 4

SELECT total / 3, total / 7.000, qty / 2, qty % 3, total % 4, total * total, -total, abs(total) FROM sales ORDER BY id
--> 3.1666666666666667 | 1.3571428571428571 | 1 | 0 | 1.50 | 90.2500 | -9.50 | 9.50
--> 3.4166666666666667 | 1.4642857142857143 | 3 | 1 | 2.25 | 105.0625 | -10.25 | 10.25
--> -1 | -0.42857142857142857143 | 0 | 0 | -3.00 | 9.0000 | 3.00 | 3.00
--> NULL | NULL | -3 | -1 | NULL | NULL | NULL | NULL
--> 33.3333333333333333 | 14.2857142857142857 | 1 | 2 | 0.00 | 10000.0000 | -100.00 | 100.00

SELECT 1 / 3.0, 10000 / 3.0, 0.0001 / 7, 2 / 3::numeric, 1e3, 0.1 + 0.2, 9007199254740993 + 1, -5, - -5, 7 / -2
--> 0.33333333333333333333 | 3333.3333333333333333 | 0.000014285714285714285714 | 0.66666666666666666667 | 1000 | 0.3 | 9007199254740994 | -5 | 5 | -3

SELECT sum(big), sum(big) * 2 - 1, max(big) / 3 FROM things
--> 123456789012345678901234567890.6 | 246913578024691357802469135780.2 | 41152263004115226300411522630.2

SELECT total FROM sales ORDER BY total
--> -3.00
--> 9.50
--> 10.25
--> 100.00
--> NULL

SELECT total FROM sales ORDER BY total DESC NULLS LAST LIMIT 2 OFFSET 1
--> 10.25
--> 9.50

SELECT id FROM sales WHERE total IN (9.5, 100, 10.251) OR total < -2.999 ORDER BY 1
--> 1
--> 3
--> 5

SELECT count(DISTINCT x) FROM (VALUES (1.0), (1.00), (1), (2.5)) v (x)
--> 2

SELECT s.id, p.id FROM sales s JOIN people p ON p.id * 50 = s.total
--> 5 | 2

SELECT round(total, 1), round(total), trunc(total, 1), ceil(total), floor(total), round(total, -1), round(weight), sign(total) FROM sales ORDER BY id
--> 9.5 | 10 | 9.5 | 10 | 9 | 10 | 0 | 1
--> 10.3 | 10 | 10.2 | 11 | 10 | 10 | 2 | 1
--> -3.0 | -3 | -3.0 | -3 | -3 | 0 | NULL | -1
--> NULL | NULL | NULL | NULL | NULL | NULL | -1 | NULL
--> 100.0 | 100 | 100.0 | 100 | 100 | 100 | 0 | 1

SELECT total::int, weight::int, qty::numeric(5,1), total::text, weight::text, weight::numeric, total::float8, qty::boolean FROM sales ORDER BY id
--> 10 | 0 | 3.0 | 9.50 | 0.5 | 0.5 | 9.5 | 1
--> 10 | 2 | 7.0 | 10.25 | 2.5 | 2.5 | 10.25 | 1
--> -3 | NULL | 0.0 | -3.00 | NULL | NULL | -3 | 0
--> NULL | -1 | -7.0 | NULL | -1.25 | -1.25 | NULL | 1
--> 100 | 0 | 2.0 | 100.00 | 0.1 | 0.1 | 100 | 1

SELECT id / qty FROM sales
--! Division by zero.

SELECT total / 0 FROM sales
--! Division by zero.

SELECT 2147483647 + qty FROM sales
--! The value of 2147483647 + qty is out of range for integer.

SELECT name::int FROM people
--! 'Ann' is not a valid integer.

SELECT (SELECT id FROM people)
--! A subquery that stands for one value gave several rows.

SELECT id FROM people WHERE name LIKE 'a%' ORDER BY id
--> 3

SELECT id FROM people WHERE name ILIKE 'a%' AND town NOT ILIKE '_RE' ORDER BY id
--> 1
--> 4

SELECT name LIKE 'A\_c\%', name LIKE 'A!_%' ESCAPE '!', name LIKE '%n%n%', name ~ '^[a-z]+$', name !~* 'ANN' FROM people ORDER BY id
--> 0 | 0 | 1 | 0 | 0
--> 0 | 0 | 0 | 1 | 1
--> 0 | 0 | 1 | 0 | 0
--> 1 | 1 | 0 | 0 | 1

SELECT id, level FROM people ORDER BY level, id
--> 2 | low
--> 3 | mid
--> 1 | high
--> 4 | NULL

SELECT max(level), min(level), count(*) FILTER (WHERE level > 'low') FROM people
--> high | low | 2

SELECT code = 'ab', code LIKE 'ab', code LIKE 'ab%', length(code), code || '!', ok, NOT ok, ok IS TRUE, ok::text FROM things ORDER BY code
--> 1 | 0 | 1 | 2 | ab! | 1 | 0 | 1 | true
--> 0 | 0 | 1 | 4 | ab c! | 0 | 1 | 0 | false

SELECT data, length(data), opens, seen FROM things WHERE id = 'a0eebc999c0b4ef8bb6d6bb9bd380a11' AND ok AND data = '\x00ff' AND seen = '2024-03-01T09:00:00Z'
--> 0x00ff | 2 | 09:30:00 | 2024-03-01 09:00:00

SELECT doc ->> 's', doc -> 'a' ->> 'b', doc ->> 'n', doc -> 'l' ->> -1, doc ->> 'none' FROM things WHERE ok = 't'
--> x | 2 | NULL | 2 | NULL

SELECT upper(town), lower(name), length(town), initcap('the old_mill'), name || town, concat(name, '-', town, id), concat_ws(',', town, born, id) FROM people WHERE id <> 3 ORDER BY id
--> OSLO | ann | 4 | The Old_Mill | AnnOslo | Ann-Oslo1 | Oslo,2000-01-31,1
--> NULL | bob | NULL | The Old_Mill | NULL | bob-2 | 2
--> OSLO | a_c% | 4 | The Old_Mill | A_c%oslo | A_c%-oslo4 | oslo,2004-02-29,4

SELECT substring('abcdef' FROM 2 FOR 3), substr('abcdef', -1, 4), left('abcdef', -2), right('abcdef', 2), position('c' IN 'abc'), strpos('abc', 'x'), reverse('åb')
--> bcd | ab | abcd | ef | 3 | 0 | bå

SELECT lpad('7', 3, '0'), rpad('abcd', 2), trim('  a '), trim(LEADING 'x' FROM 'xxax'), replace('aXa', 'a', 'b'), split_part('a,b,c', ',', 2), repeat('ab', 2), translate('abc', 'ab', 'x'), md5('a'), ascii('A'), chr(66)
--> 007 | ab | a | ax | bXb | b | abab | xc | 0cc175b9c0f1b6a831c399e269772661 | 65 | B

SELECT id FROM sales WHERE at >= '2024-03-01T09:00:00' AND at < DATE '2024-04-01' ORDER BY at DESC
--> 2
--> 1

SELECT id FROM sales WHERE at BETWEEN $1 AND $2 AND total > $3 ORDER BY id
--? 2024-03-01T09:00:00Z | 2024-12-31 | 9.505
--> 2
--> 5

SELECT born + 30, born - 1, born + interval '1 month', born - DATE '2000-01-01', born + '1 year 2 hours'::interval FROM people ORDER BY id
--> 2000-03-01 | 2000-01-30 | 2000-02-29 00:00:00 | 30 | 2001-01-31 02:00:00
--> NULL | NULL | NULL | NULL | NULL
--> 1990-06-04 | 1990-05-04 | 1990-06-05 00:00:00 | -3528 | 1991-05-05 02:00:00
--> 2004-03-30 | 2004-02-28 | 2004-03-29 00:00:00 | 1520 | 2005-02-28 02:00:00

SELECT at - '2024-01-01', at - interval '90 minutes', age(at, '2020-02-29 12:00'), at::date, at::time FROM sales ORDER BY id
--> 60 days 09:00:00 | 2024-03-01 07:30:00 | 4 years 21:00:00 | 2024-03-01 | 09:00:00
--> 90 days 23:59:59 | 2024-03-31 22:29:59 | 4 years 1 mon 2 days 11:59:59 | 2024-03-31 | 23:59:59
--> NULL | NULL | NULL | NULL | NULL
--> -365 days | 2022-12-31 22:30:00 | 2 years 10 mons 12:00:00 | 2023-01-01 | 00:00:00
--> 364 days 12:30:15 | 2024-12-30 11:00:15 | 4 years 10 mons 1 day 00:30:15 | 2024-12-30 | 12:30:15

SELECT extract(year FROM at), extract(dow FROM at), extract(week FROM at), extract(epoch FROM at), extract(second FROM at), date_part('quarter', at), extract(doy FROM at) FROM sales ORDER BY id
--> 2024 | 5 | 9 | 1709283600.000000 | 0.000000 | 1 | 61
--> 2024 | 0 | 13 | 1711929599.000000 | 59.000000 | 1 | 91
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 2023 | 0 | 52 | 1672531200.000000 | 0.000000 | 1 | 1
--> 2024 | 1 | 1 | 1735561815.000000 | 15.000000 | 4 | 365

SELECT date_trunc('month', at), date_trunc('week', at), date_trunc('hour', at), date_trunc('quarter', at) FROM sales ORDER BY id
--> 2024-03-01 00:00:00 | 2024-02-26 00:00:00 | 2024-03-01 09:00:00 | 2024-01-01 00:00:00
--> 2024-03-01 00:00:00 | 2024-03-25 00:00:00 | 2024-03-31 23:00:00 | 2024-01-01 00:00:00
--> NULL | NULL | NULL | NULL
--> 2023-01-01 00:00:00 | 2022-12-26 00:00:00 | 2023-01-01 00:00:00 | 2023-01-01 00:00:00
--> 2024-12-01 00:00:00 | 2024-12-30 00:00:00 | 2024-12-30 12:00:00 | 2024-10-01 00:00:00

SELECT to_char(at, 'YYYY-MM-DD HH24:MI:SS'), to_char(at, 'FMDay, DD Mon YY HH12 am'), to_char(at, 'MONTH"Q"Q') FROM sales ORDER BY id
--> 2024-03-01 09:00:00 | Friday, 01 Mar 24 09 am | MARCH    Q1
--> 2024-03-31 23:59:59 | Sunday, 31 Mar 24 11 pm | MARCH    Q1
--> NULL | NULL | NULL
--> 2023-01-01 00:00:00 | Sunday, 01 Jan 23 12 am | JANUARY  Q1
--> 2024-12-30 12:30:15 | Monday, 30 Dec 24 12 pm | DECEMBER Q4

SELECT to_date('05.03.2024', 'DD.MM.YYYY'), to_timestamp('2024 Mar 5 7:08 PM', 'YYYY Mon DD HH:MI AM'), make_date(2024, 2, 29), to_timestamp(86400.5)
--> 2024-03-05 | 2024-03-05 19:08:00 | 2024-02-29 | 1970-01-02 00:00:00.5

SELECT interval '1.5 days', 3 * interval '10 hours', interval '1 month' / 4, interval 'P1Y2M3DT4H5M', interval '2' hour, -interval '1 day 02:00', interval '24 hours' = interval '1 day'
--> 1 day 12:00:00 | 30:00:00 | 7 days 12:00:00 | 1 year 2 mons 3 days 04:05:00 | 02:00:00 | -1 days -02:00:00 | 1

SELECT sum(at - '2024-01-01'), max(at - '2024-01-01'), extract(epoch FROM max(at) - min(at)) FROM sales WHERE at - '2024-01-01' > interval '9 days'
--> 514 days 45:30:14 | 364 days 12:30:15 | 26278215.000000

SELECT seen AT TIME ZONE 'Asia/Tokyo', seen::text, opens + interval '15 hours' FROM things WHERE ok
--> 2024-03-01 18:00:00 | 2024-03-01 09:00:00+00 | 00:30:00

SELECT count(*) FROM sales WHERE at < now() - interval '1 day' AND at::date < CURRENT_DATE
--> 4

SELECT coalesce(total, 0), nullif(qty, 0), greatest(total, qty, 5), least(weight, NULL), CASE WHEN qty > 2 THEN total ELSE qty END, CASE person WHEN 1 THEN 'one' WHEN 2 THEN 'two' END FROM sales ORDER BY id
--> 9.50 | 3 | 9.50 | 0.5 | 9.50 | one
--> 10.25 | 7 | 10.25 | 2.5 | 10.25 | one
--> -3.00 | NULL | 5.00 | NULL | 0.00 | two
--> 0.00 | -7 | 5.00 | -1.25 | -7.00 | NULL
--> 100.00 | 2 | 100.00 | 0.1 | 2.00 | two

SELECT id FROM people WHERE id NOT IN (SELECT person FROM sales)

SELECT id, id > ALL (SELECT person FROM sales), id >= ALL (SELECT person FROM sales WHERE person > 0), id <> ANY (SELECT person FROM sales WHERE id < 3), id < ALL (SELECT 1 WHERE false) FROM people ORDER BY id
--> 1 | 0 | 0 | 0 | 1
--> 2 | 0 | 1 | 1 | 1
--> 3 | NULL | 1 | 1 | 1
--> 4 | NULL | 1 | 1 | 1

SELECT id FROM people WHERE id = ANY (ARRAY[1, 2, 4]) AND name <> ALL ('{bob,"x y"}') ORDER BY id
--> 1
--> 4

SELECT id FROM sales WHERE (person, qty) IN ((1, 3), (2, 2)) OR (total, id) <= (-3, 3) OR (person, total) IS NULL ORDER BY id
--> 1
--> 3
--> 4
--> 5

SELECT id FROM sales WHERE (person, total) IN (SELECT person, max(total) FROM sales GROUP BY person) ORDER BY id
--> 2
--> 5

SELECT id FROM sales WHERE person IS DISTINCT FROM 1 ORDER BY id
--> 3
--> 4
--> 5

SELECT * FROM (SELECT id, name FROM people) p FULL JOIN (SELECT id + 2 AS id, qty FROM sales) s USING (id) ORDER BY id
--> 1 | Ann | NULL
--> 2 | bob | NULL
--> 3 | 'ann ' | 3
--> 4 | A_c% | 7
--> 5 | NULL | 0
--> 6 | NULL | -7
--> 7 | NULL | 2

SELECT * FROM (SELECT qty, id FROM sales) s NATURAL RIGHT JOIN (SELECT name, id * 2 AS id FROM people) p ORDER BY id
--> 2 | 7 | Ann
--> 4 | -7 | bob
--> 6 | NULL | 'ann '
--> 8 | NULL | A_c%

SELECT p.id, s.id FROM people p, sales s WHERE p.id = s.person AND s.qty > 2 ORDER BY 2 FOR UPDATE OF p NOWAIT
--> 1 | 1
--> 1 | 2

SELECT person AS who, sum(qty) AS n FROM sales GROUP BY who HAVING sum(total) >= ALL (SELECT total FROM sales WHERE id < 3) ORDER BY n DESC
--> 1 | 10
--> 2 | 2

SELECT string_agg(name, '/' ORDER BY born DESC), string_agg(DISTINCT lower(town), ',') FILTER (WHERE id <> 3), bool_and(id > 1), bool_or(id > 1) FROM people
--> 'bob/A_c%/Ann/ann ' | oslo | 0 | 1

SELECT round(stddev(qty)::numeric, 6), round(var_pop(total)::numeric, 6) FROM sales
--> 5.147815 | 1699.167969

SELECT DISTINCT ON (person) person, total FROM sales ORDER BY person, total DESC LIMIT 2
--> 1 | 10.25
--> 2 | 100.00

SELECT person FROM sales ORDER BY person FETCH FIRST 3 ROWS WITH TIES
--> 1
--> 1
--> 2
--> 2

SELECT id, sum(total) OVER (ORDER BY id ROWS 1 PRECEDING), rank() OVER w, lag(total, 1, 0) OVER (ORDER BY id), avg(total) OVER (PARTITION BY person), max(total) OVER (), count(*) OVER (ORDER BY qty RANGE BETWEEN 2 PRECEDING AND CURRENT ROW) FROM sales WINDOW w AS (ORDER BY total DESC) ORDER BY id
--> 1 | 9.50 | 4 | 0.00 | 9.875 | 100.00 | 2
--> 2 | 19.75 | 3 | 9.50 | 9.875 | 100.00 | 1
--> 3 | 7.25 | 5 | 10.25 | 48.5 | 100.00 | 1
--> 4 | -3.00 | 1 | -3.00 | NULL | 100.00 | 1
--> 5 | 100.00 | 2 | NULL | 48.5 | 100.00 | 2

SELECT qty FROM sales UNION SELECT total FROM sales UNION SELECT 3.0 EXCEPT SELECT NULL ORDER BY 1
--> -7.00
--> -3.00
--> 0.00
--> 2.00
--> 3.00
--> 7.00
--> 9.50
--> 10.25
--> 100.00

(SELECT id FROM sales ORDER BY total LIMIT 2) UNION ALL (SELECT id FROM people INTERSECT SELECT person FROM sales) ORDER BY id DESC
--> 3
--> 2
--> 1
--> 1

SELECT person FROM sales EXCEPT ALL SELECT id FROM people ORDER BY 1
--> 1
--> 2
--> NULL

WITH RECURSIVE days (day, sum) AS (SELECT DATE '2024-02-28', 0.5 UNION ALL SELECT day + 1, sum * 1.5 FROM days WHERE day < '2024-03-01') SELECT * FROM days ORDER BY day
--> 2024-02-28 | 0.5
--> 2024-02-29 | 0.75
--> 2024-03-01 | 1.125

WITH big AS (SELECT * FROM sales WHERE total > 10), twice AS (SELECT a.id, b.id AS other FROM big a, big b) SELECT count(*), sum(other) FROM twice
--> 4 | 14

SELECT public.people.name, "town" FROM public.people WHERE id = 1;
--> Ann | Oslo

SELECT id, (SELECT s.id FROM sales s ORDER BY abs(s.qty - p.id * 2), s.id LIMIT 1) AS nearest FROM people p ORDER BY id
--> 1 | 5
--> 2 | 1
--> 3 | 2
--> 4 | 2

SELECT name, count(*) FROM people GROUP BY town
--! line 1, column 8: This column must be in GROUP BY or inside an aggregate.

SELECT count(*) FROM people GROUP BY 1
--! line 1, column 38: GROUP BY cannot be run on an aggregate or on an outer query's column.
