CREATE TABLE doctor (
    id            integer PRIMARY KEY,
    name          varchar(60) NOT NULL,
    age           smallint NOT NULL CHECK (age BETWEEN 25 AND 75),
    sex           char(1) NOT NULL CHECK (sex IN ('F', 'M', 'X')),
    born_in       integer NOT NULL REFERENCES city
);

CREATE TABLE hospital (
    id            integer PRIMARY KEY,
    name          varchar(80) NOT NULL
);

CREATE TABLE city (
    id            integer PRIMARY KEY,
    name          varchar(60) NOT NULL
);

CREATE TABLE hospital_city (
    hospital_id   integer NOT NULL REFERENCES hospital,
    city_id       integer NOT NULL REFERENCES city,
    PRIMARY KEY (hospital_id, city_id)
);

CREATE TABLE department (
    id            integer PRIMARY KEY,
    name          varchar(60) NOT NULL
);

CREATE TABLE doctor_department (
    doctor_id     integer NOT NULL REFERENCES doctor,
    department_id integer NOT NULL REFERENCES department,
    PRIMARY KEY (doctor_id, department_id)
);

CREATE TABLE hospital_department (
    hospital_id   integer NOT NULL REFERENCES hospital,
    department_id integer NOT NULL REFERENCES department,
    PRIMARY KEY (hospital_id, department_id)
);
