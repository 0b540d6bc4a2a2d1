CREATE TABLE people (id NUMBER(9) PRIMARY KEY, name VARCHAR2(10) NOT NULL, town VARCHAR2(10), born DATE, grade VARCHAR2(5));
CREATE TABLE sales (id NUMBER PRIMARY KEY, person INTEGER, total NUMBER(10,2), qty NUMBER(4), weight BINARY_DOUBLE, at TIMESTAMP);
INSERT INTO people VALUES (1, 'Ann', 'Oslo', '2000-01-31', 'high'), (2, 'bob', NULL, NULL, 'low'), (3, 'ann ', 'Åre', '1990-05-05', 'mid'), (4, 'A_c%', 'oslo', '2004-02-29', NULL);
INSERT INTO sales VALUES (1, 1, 9.50, 3, 0.5, '2024-03-01 09:00:00'), (2, 1, 10.25, 7, 2.5, '2024-03-31 23:59:59'), (3, 2, -3.00, 0, NULL, NULL), (4, NULL, NULL, -7, -1.25, '2023-01-01 00:00:00'), (5, 2, 100.00, 2, 0.1, '2024-12-30 12:30:15');

SELECT 1 / 3, 7 / 2, 100 / 3, mod(7, 0), to_char(0.50), trunc(-2.59, 1) FROM dual
--> 0.3333333333333333333333333333333333333333 | 3.5 | 33.33333333333333333333333333333333333333 | 7 | .5 | -2.5

SELECT id, town || '!', nvl(town, '-'), nvl2(town, 1, 0), decode(town, 'Oslo', 'capital', NULL, 'none', 'other'), substr(name, 0, 2), substr(name, 9), length(trim(substr(name, 4))) FROM people ORDER BY town
--> 1 | Oslo! | Oslo | 1 | capital | An | NULL | NULL
--> 4 | oslo! | oslo | 1 | other | A_ | NULL | 1
--> 3 | Åre! | Åre | 1 | other | an | NULL | NULL
--> 2 | ! | - | 0 | none | bo | NULL | NULL

SELECT count(*) FROM people WHERE town = '' OR town <> '' OR '' IS NOT NULL
--> 0

SELECT nvl(:town, 'empty') FROM dual
--? 
--> empty

SELECT name FROM (SELECT * FROM people ORDER BY born DESC) WHERE ROWNUM <= 2
--> bob
--> A_c%

SELECT id FROM (SELECT a.*, ROWNUM rn FROM (SELECT id FROM sales ORDER BY total) a WHERE ROWNUM < :last) WHERE rn > :first
--? 4 | 1
--> 1
--> 2

SELECT count(*) FROM people WHERE id > 1 AND ROWNUM = 1
--> 1

SELECT id FROM people WHERE ROWNUM <= 2 ORDER BY id
--> 1
--> 2

SELECT born + 1 / 24, born - DATE '2000-01-01', add_months(born, 1), trunc(born, 'YYYY'), trunc(born + 0.7), trunc(born, 'DAY'), months_between(born, DATE '1999-11-30'), to_char(born, 'FMDD MONTH YYYY') FROM people WHERE born = to_date('31/01/2000', 'DD/MM/YYYY') AND born < SYSDATE
--> 2000-01-31 01:00:00 | 30 | 2000-02-29 00:00:00 | 2000-01-01 00:00:00 | 2000-01-31 00:00:00 | 2000-01-30 00:00:00 | 2 | 31 JANUARY 2000

SELECT at - TIMESTAMP '2024-02-29 08:00:00', at + INTERVAL '2' DAY, at + numtodsinterval(90, 'MINUTE'), extract(MONTH FROM at) FROM sales WHERE id = :1 FOR UPDATE OF total WAIT 3
--? 1
--> 1 day 01:00:00 | 2024-03-03 09:00:00 | 2024-03-01 10:30:00 | 3

SELECT id FROM people MINUS SELECT person FROM sales ORDER BY 1 FETCH FIRST 1 ROW ONLY
--> 3

SELECT listagg(name, ', ') WITHIN GROUP (ORDER BY id DESC), avg(id) FROM scott.people WHERE id ^= 3
--> A_c%, bob, Ann | 2.33333333333333333333333333333333333333

UPDATE people SET town = '' WHERE id = 1 RETURNING name INTO :name
--> 1 | NULL

UPDATE people SET name = '' WHERE id = 1
--! people.name cannot be NULL.

SELECT p.id, s.id FROM people p, sales s WHERE s.person(+) = p.id AND s.qty(+) > 2 AND p.id < 3 ORDER BY 1, 2
--> 1 | 1
--> 1 | 2
--> 2 | NULL

SELECT id FROM people START WITH id = 1 CONNECT BY PRIOR id = id
--! line 1, column 23: CONNECT BY cannot be run. Write it as a recursive WITH.

INSERT INTO sales (id) VALUES (sales_seq.NEXTVAL)
--! line 1, column 32: id is not known to be filled from a sequence. Say so under Sizes in production, or with edit change-column --generated.
