CREATE TABLE riders (
    id         bigint PRIMARY KEY,
    name       varchar(60) NOT NULL,
    email      varchar(80) NOT NULL
);

CREATE TABLE stations (
    id         integer PRIMARY KEY,
    name       varchar(60) NOT NULL,
    docks      smallint NOT NULL
);

CREATE TABLE bikes (
    id         integer PRIMARY KEY,
    station_id integer REFERENCES stations,
    model      varchar(30) NOT NULL
);

CREATE TABLE trips (
    id         bigint PRIMARY KEY,
    rider_id   bigint NOT NULL REFERENCES riders,
    bike_id    integer NOT NULL REFERENCES bikes,
    station_id integer NOT NULL REFERENCES stations,
    started_at timestamp NOT NULL,
    minutes    integer
);
