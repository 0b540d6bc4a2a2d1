CREATE TABLE `Odd "name` (id int unsigned AUTO_INCREMENT PRIMARY KEY, s varchar(20) COLLATE utf8mb4_bin UNIQUE, c char(3) CHARSET latin1,
    b blob, n decimal(30,10) CHECK (n <> 1), f double, at timestamp(2) NULL, ok bool, e enum('sad', 'it''s ok'), bits bit(9), big bigint unsigned);
SET time_zone = '+02:00';
INSERT INTO `Odd "name` VALUES
    (1, 'a\\b\t''é😀', 'é', x'00ff', 12345678901234567890.0123456789, 0.1, '2024-01-31 09:00:00.25', true, 'it''s ok', 257, 18446744073709551615),
    (2, '', NULL, '', NULL, NULL, NULL, false, NULL, NULL, NULL);
CREATE TABLE customers (id int PRIMARY KEY, boss int REFERENCES customers (id), code varchar(9) UNIQUE NOT NULL, land int, KEY (land));
CREATE TABLE orders (customer int REFERENCES customers (id), n int, seller varchar(9) REFERENCES customers (code), PRIMARY KEY (customer, n));
CREATE VIEW v AS SELECT 1;
INSERT INTO customers SELECT seq, nullif(seq DIV 10, 0), concat('c''', seq), seq % 50 FROM seq_1_to_3000;
INSERT INTO orders SELECT 1 + seq DIV 8, seq % 8, concat('C''', 1 + seq % 100) FROM seq_0_to_23999;
ANALYZE TABLE customers, orders;
