CREATE TABLE members (
    id        bigint PRIMARY KEY,
    handle    varchar(30) NOT NULL,
    joined_on date NOT NULL
);

CREATE TABLE profiles (
    member_id bigint PRIMARY KEY REFERENCES members,
    city      varchar(60),
    about     varchar(500)
);

CREATE TABLE threads (
    id        bigint PRIMARY KEY,
    member_id bigint NOT NULL REFERENCES members,
    title     varchar(140) NOT NULL,
    opened_at timestamp NOT NULL
);

CREATE TABLE posts (
    id        bigint PRIMARY KEY,
    thread_id bigint NOT NULL REFERENCES threads ON DELETE CASCADE,
    member_id bigint NOT NULL REFERENCES members,
    reply_to  bigint REFERENCES posts,
    posted_at timestamp NOT NULL,
    body      varchar(4000) NOT NULL
);

CREATE TABLE tags (
    id        integer PRIMARY KEY,
    label     varchar(30) NOT NULL
);

CREATE TABLE thread_tags (
    thread_id bigint NOT NULL REFERENCES threads ON DELETE CASCADE,
    tag_id    integer NOT NULL REFERENCES tags,
    PRIMARY KEY (thread_id, tag_id)
);
