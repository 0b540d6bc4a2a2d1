CREATE TABLE parcels (
    id        integer PRIMARY KEY,
    city      varchar(40) NOT NULL,
    state     varchar(10) NOT NULL CHECK (state IN ('packed', 'on the way', 'delivered'))
);
