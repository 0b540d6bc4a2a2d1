CREATE TABLE readings (
    taken_at  timestamp NOT NULL DEFAULT now(),
    host_id   integer NOT NULL REFERENCES hosts,
    cpu       real NOT NULL CHECK (cpu BETWEEN 0 AND 100),
    free_mb   integer NOT NULL,
    PRIMARY KEY (taken_at, host_id)
);

CREATE TABLE hosts (
    id        integer PRIMARY KEY,
    name      varchar(40) NOT NULL
);
