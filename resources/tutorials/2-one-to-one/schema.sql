CREATE TABLE person (
    id          bigint PRIMARY KEY,
    name        varchar(60) NOT NULL,
    born_on     date NOT NULL
);

CREATE TABLE passport (
    person_id   bigint PRIMARY KEY REFERENCES person,
    code        char(9) NOT NULL,
    expires_on  date NOT NULL
);

-- Countries divide an address differently, so each part is a row.
CREATE TABLE address (
    person_id   bigint NOT NULL REFERENCES person,
    part        varchar(12) NOT NULL
                CHECK (part IN ('street', 'city', 'postcode', 'province', 'prefecture', 'ward', 'county', 'po_box')),
    value       varchar(40) NOT NULL,
    PRIMARY KEY (person_id, part)
);

CREATE TABLE employee (
    id          integer PRIMARY KEY,
    name        varchar(60) NOT NULL
);

-- A spare workstation belongs to nobody.
CREATE TABLE workstation (
    id          integer PRIMARY KEY,
    employee_id integer UNIQUE REFERENCES employee,
    ip_address  varchar(15) NOT NULL
);
