CREATE TABLE customers (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name      varchar(80) NOT NULL,
    email     varchar(120) NOT NULL,
    city      varchar(60)
);

CREATE TABLE authors (
    id        integer PRIMARY KEY,
    name      varchar(80) NOT NULL,
    country   varchar(40)
);

CREATE TABLE books (
    id        integer PRIMARY KEY,
    author_id integer NOT NULL REFERENCES authors,
    title     varchar(160) NOT NULL,
    price     numeric(8, 2) NOT NULL
);

CREATE TABLE orders (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    customer_id bigint NOT NULL REFERENCES customers,
    placed_at   timestamp NOT NULL,
    total       numeric(10, 2) NOT NULL
);

CREATE TABLE order_lines (
    order_id  bigint NOT NULL REFERENCES orders ON DELETE CASCADE,
    line      smallint NOT NULL,
    book_id   integer NOT NULL REFERENCES books,
    quantity  smallint NOT NULL,
    PRIMARY KEY (order_id, line)
);

CREATE TABLE reviews (
    book_id     integer NOT NULL REFERENCES books,
    customer_id bigint NOT NULL REFERENCES customers,
    stars       smallint NOT NULL,
    body        varchar(2000),
    PRIMARY KEY (book_id, customer_id)
);
