CREATE TABLE users (
    id          bigint PRIMARY KEY,
    handle      varchar(30) NOT NULL
);

CREATE TABLE follows (
    follower_id bigint NOT NULL REFERENCES users,
    followed_id bigint NOT NULL REFERENCES users,
    since       date NOT NULL,
    PRIMARY KEY (follower_id, followed_id)
);
