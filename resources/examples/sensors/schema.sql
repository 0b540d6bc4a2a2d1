CREATE TABLE sites (
    id        integer PRIMARY KEY,
    name      varchar(60) NOT NULL,
    city      varchar(60) NOT NULL
);

CREATE TABLE sensors (
    id        integer PRIMARY KEY,
    site_id   integer NOT NULL REFERENCES sites,
    kind      varchar(20) NOT NULL,
    unit      varchar(10) NOT NULL
);

CREATE TABLE readings (
    taken_at  timestamp NOT NULL DEFAULT now(),
    sensor_id integer NOT NULL REFERENCES sensors,
    value     double precision NOT NULL,
    PRIMARY KEY (taken_at, sensor_id)
);
