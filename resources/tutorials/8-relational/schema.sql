CREATE TABLE professors (
    id           integer PRIMARY KEY,
    name         varchar(60) NOT NULL,
    email        varchar(80) NOT NULL UNIQUE,
    faculty      varchar(40) NOT NULL,
    budget       numeric(12, 2) NOT NULL
);

CREATE TABLE publications (
    id           bigint PRIMARY KEY,
    professor_id integer NOT NULL REFERENCES professors,
    title        varchar(200) NOT NULL,
    year         smallint NOT NULL CHECK (year BETWEEN 1970 AND 2026),
    abstract     varchar(4000) NOT NULL
);
