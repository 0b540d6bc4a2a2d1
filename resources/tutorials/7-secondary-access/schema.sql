CREATE TABLE products (
    id        bigint PRIMARY KEY,
    seller_id integer NOT NULL REFERENCES sellers,
    title     varchar(80) NOT NULL,
    price     numeric(10, 2) NOT NULL
);

CREATE TABLE shops (
    id        bigint PRIMARY KEY,
    company   varchar(80) NOT NULL,
    category  varchar(30) NOT NULL,
    province  char(2) NOT NULL CHECK (province IN ('AB', 'BC', 'MB', 'NB', 'NL', 'NS', 'ON', 'PE', 'QC', 'SK')),
    phone     varchar(20) NOT NULL
);

CREATE TABLE sellers (
    id        integer PRIMARY KEY,
    name      varchar(60) NOT NULL
);
