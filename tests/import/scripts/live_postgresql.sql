CREATE TYPE mood AS ENUM ('sad', 'it''s ok');
CREATE TABLE "Odd ""name" (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, s text COLLATE "C" UNIQUE, c char(3), b bytea,
    m money, n numeric(30,10) CHECK (n <> 1), f float8, at timestamptz, ok bool, e mood, tags int[], j jsonb, u uuid);
INSERT INTO "Odd ""name" (s, c, b, m, n, f, at, ok, e, tags, j, u) VALUES
    (E'a\\b\t''é😀', 'x', '\x00ff', -1234.5, 12345678901234567890.0123456789, 0.1, '2024-01-31 09:00:00.25+02', true,
     'it''s ok', '{1,2}', '{"a": 1}', '00000000-0000-0000-0000-0000000000AB'),
    ('', NULL, '', NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL);
CREATE TABLE customers (id int PRIMARY KEY, boss int REFERENCES customers, code text UNIQUE NOT NULL, land int);
CREATE TABLE orders (customer int REFERENCES customers, n int, seller text REFERENCES customers (code),
    PRIMARY KEY (customer, n)) PARTITION BY HASH (customer);
CREATE TABLE orders_0 PARTITION OF orders FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE orders_1 PARTITION OF orders FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE VIEW v AS SELECT 1;
INSERT INTO customers SELECT i, nullif(i / 10, 0), 'c''' || i, i % 50 FROM generate_series(1, 3000) i;
INSERT INTO orders SELECT 1 + i / 8, i % 8, 'c''' || 1 + i % 100 FROM generate_series(0, 23999) i;
ANALYZE;
