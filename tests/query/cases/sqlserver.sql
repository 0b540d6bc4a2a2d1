CREATE TABLE people (id int PRIMARY KEY, name nvarchar(10) NOT NULL, town nvarchar(10), born date, level varchar(5));
CREATE TABLE sales (id bigint PRIMARY KEY, person int, total decimal(10,2), qty int, weight float, at datetime2);
INSERT INTO people VALUES (1, 'Ann', 'Oslo', '2000-01-31', 'high'), (2, 'bob', NULL, NULL, 'low'), (3, 'ann ', 'Åre', '1990-05-05', 'mid'), (4, 'A_c%', 'oslo', '2004-02-29', NULL);
INSERT INTO sales VALUES (1, 1, 9.50, 3, 0.5, '2024-03-01 09:00:00'), (2, 1, 10.25, 7, 2.5, '2024-03-31 23:59:59'), (3, 2, -3.00, 0, NULL, NULL), (4, NULL, NULL, -7, -1.25, '2023-01-01 00:00:00'), (5, 2, 100.00, 2, 0.1, '2024-12-30 12:30:15');

SELECT TOP 2 [p].[name], s.total FROM [dbo].[people] AS [p] WITH (NOLOCK) JOIN shop.dbo.sales s (NOLOCK) ON s.person = p.id ORDER BY s.total DESC OPTION (RECOMPILE)
--> bob | 100.00
--> Ann | 10.25

SELECT DISTINCT TOP (@n) person FROM sales WHERE qty < @N + 5 ORDER BY person
--? 2
--> NULL
--> 1

SELECT TOP 2 WITH TIES person FROM sales ORDER BY person
--> NULL
--> 1
--> 1

SELECT id FROM sales ORDER BY id OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY
--> 2
--> 3

SELECT avg(qty), avg(total), sum(total), count_big(*) FROM sales
--> 1 | 29.187500 | 116.75 | 5

SELECT total / 3, total / qty, qty / 2, 2.0 / 3, total * 1.5, round(total, 1), round(total, 1, 1), CAST(total AS int) FROM sales WHERE id = 2
--> 3.416666 | 1.4642857142857 | 3 | 0.666666 | 15.375 | 10.30 | 10.20 | 10

SELECT label = name + N' of ' + town, len(name), isnull(town, '?'), charindex('N', name), replace(name, 'a', '*'), concat(town, id), iif(id > 1, 'y', 'n') FROM people ORDER BY id
--> Ann of Oslo | 3 | Oslo | 2 | *nn | Oslo1 | n
--> NULL | 3 | ? | 0 | bob | 2 | y
--> ann  of Åre | 3 | Åre | 2 | '*nn ' | Åre3 | y
--> A_c% of oslo | 4 | oslo | 0 | *_c% | oslo4 | y

SELECT id FROM people WHERE name = 'ANN' ORDER BY id
--> 1
--> 3

SELECT name LIKE 'ann', name LIKE '[a-b][^n]%', name LIKE 'a[_]c[%]', town LIKE 'a%' FROM people ORDER BY id
--> 1 | 0 | 0 | 0
--> 0 | 1 | 0 | NULL
--> 1 | 0 | 0 | 0
--> 0 | 1 | 1 | 0

SELECT dateadd(month, 1, born), dateadd(dd, -1, born), datediff(year, born, '2024-01-01'), datediff(week, '2024-03-02', '2024-03-03'), datepart(weekday, born), datepart(week, born), datename(month, born), eomonth(born) FROM people WHERE id = 1
--> 2000-02-29 | 2000-01-30 | 24 | 1 | 2 | 6 | January | 2000-01-31

SELECT CONVERT(date, at), CONVERT(varchar(max), total), CONVERT(decimal(5, 1), total), CAST(at AS time) FROM sales WHERE at < getdate() AND at > '20240301 10:00' ORDER BY id
--> 2024-03-31 | 10.25 | 10.3 | 23:59:59
--> 2024-12-30 | 100.00 | 100.0 | 12:30:15

WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT sum(i) FROM n
--> 6

UPDATE s SET qty = s.qty + p.id OUTPUT inserted.qty FROM sales s JOIN people p ON p.id = s.person WHERE p.name = 'BOB'
--> 3 | 2
--> 5 | 4

DELETE TOP (1) sales WHERE qty = 7
--> 2

DELETE s FROM people p JOIN sales s ON s.person = p.id WHERE p.id = 1
--> 1
--> 2

INSERT people (id, name) VALUES (9, N'é')
--> 9 | é

SELECT TOP 10 PERCENT id FROM sales
--! line 1, column 15: TOP with PERCENT cannot be run. Give a number of rows.

SELECT * FROM people p CROSS APPLY (SELECT 1 AS n) x
--! line 1, column 30: APPLY cannot be run. Write it as a join or as a subquery in the select list.

SELECT CONVERT(varchar(10), at, 120) FROM sales
--> 2024-03-01
--> 2024-03-31
--> NULL
--> 2023-01-01
--> 2024-12-30

SELECT @@ROWCOUNT
--! line 1, column 8: The server variable @@ROWCOUNT cannot be read.
